"""Serializes meshes as compact OBJ text, and the palette as MTL."""

from collections.abc import Mapping

from mesh import Mesh, Vec3
from palette import PALETTE

MTL_FILE_NAME = "demo.mtl"
HEADER = "# Written by scripts/demo/generate.py."


def _format_vector(values: Vec3) -> str:
    # Rounding twice keeps a last-bit difference in sin or cos from deciding a tie; adding zero removes "-0".
    return " ".join(f"{round(round(value, 9), 3) + 0.0:g}" for value in values)


def serialize_mtl() -> str:
    lines = [HEADER]
    for name, color in PALETTE.items():
        red, green, blue = bytes.fromhex(color[1:])
        lines += [f"newmtl {name}", "Kd " + _format_vector((red / 255, green / 255, blue / 255))]
    return "\n".join(lines) + "\n"


def serialize_obj(groups: Mapping[str, Mesh]) -> str:
    """Emits one `o` for each group, and one smoothing group for each smooth submesh."""
    lines = [HEADER, f"mtllib {MTL_FILE_NAME}"]
    index_by_vertex: dict[str, int] = {}
    for name, mesh in groups.items():
        lines.append(f"o {name}")
        current_statements: dict[str, str] = {}
        for group_index, submesh in enumerate(sorted(mesh.submeshes, key=lambda p: list(PALETTE).index(p.material)), 1):
            for key, value in (("usemtl", submesh.material), ("s", str(group_index) if submesh.smooth else "off")):
                if current_statements.get(key) != value:
                    current_statements[key] = value
                    lines.append(f"{key} {value}")
            # Merge coincident vertices, such as those at a sphere's poles.
            faces = [dict.fromkeys(map(_format_vector, face)) for face in submesh.faces]
            faces = [face for face in faces if len(face) >= 3]
            for vertex in (vertex for face in faces for vertex in face):
                if vertex not in index_by_vertex:
                    index_by_vertex[vertex] = len(index_by_vertex) + 1
                    lines.append(f"v {vertex}")
            lines += ["f " + " ".join(str(index_by_vertex[vertex]) for vertex in face) for face in faces]
    return "\n".join(lines) + "\n"
