"""Encodes a character as a GLB, with one node for each limb and a clip named walk."""

import json
import math
import struct
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from characters import Limb
from mesh import Mesh, Vec3, polar_to_cartesian
from palette import PALETTE

STRIDE_SECONDS = 0.7
KEYFRAME_COUNT = 12
ACCESSOR_TYPES = {1: "SCALAR", 3: "VEC3", 4: "VEC4"}
SWING_DEGREES = {"leg_left": 32, "leg_right": -32, "arm_left": -38, "arm_right": 38}


def _decode_srgb(color: str) -> list[float]:
    channels = [int(color[i : i + 2], 16) / 255 for i in (1, 3, 5)]
    return [round(c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4, 5) for c in channels] + [1]


def _compute_area_normal(a: Vec3, b: Vec3, c: Vec3) -> list[float]:
    u, v = [b[i] - a[i] for i in range(3)], [c[i] - a[i] for i in range(3)]
    return [u[(i + 1) % 3] * v[(i + 2) % 3] - u[(i + 2) % 3] * v[(i + 1) % 3] for i in range(3)]


class _GltfWriter:
    def __init__(self) -> None:
        self.buffer = b""
        self.document: dict[str, list[Any]] = defaultdict(list)

    def add_accessor(self, rows: Sequence[Sequence[float]], format_code: str = "f") -> int:
        row_bytes = b"".join(struct.pack(f"<{len(row)}{format_code}", *row) for row in rows)
        columns = list(zip(*struct.iter_unpack(f"<{len(rows[0])}{format_code}", row_bytes)))
        self.document["bufferViews"].append({"buffer": 0, "byteOffset": len(self.buffer), "byteLength": len(row_bytes)})
        self.buffer += row_bytes + bytes(-len(row_bytes) % 4)
        element_type = {"componentType": {"f": 5126, "H": 5123}[format_code], "type": ACCESSOR_TYPES[len(columns)]}
        bounds = {"count": len(rows), "min": list(map(min, columns)), "max": list(map(max, columns))}
        self.document["accessors"].append({"bufferView": len(self.document["accessors"])} | element_type | bounds)
        return len(self.document["accessors"]) - 1

    def add_mesh(self, mesh: Mesh, material_names: list[str]) -> int:
        primitives = []
        for submesh in mesh.submeshes:
            normal_sums: dict[tuple[Vec3, int], list[float]] = {}
            vertex_keys = []
            for face_index, exact_face in enumerate(submesh.faces):
                face = list(dict.fromkeys((round(x, 4), round(y, 4), round(z, 4)) for x, y, z in exact_face))
                for triangle in zip([face[0]] * len(face), face[1:], face[2:]):
                    for point in triangle:
                        key = point, 0 if submesh.smooth else face_index
                        normal_sums[key] = [
                            a + b for a, b in zip(normal_sums.get(key, [0, 0, 0]), _compute_area_normal(*triangle))
                        ]
                        vertex_keys.append(key)
            index_by_key = {key: i for i, key in enumerate(normal_sums)}
            normals = [[round(x / (math.hypot(*total) or 1), 5) for x in total] for total in normal_sums.values()]
            attributes = {
                "POSITION": self.add_accessor([key[0] for key in normal_sums]),
                "NORMAL": self.add_accessor(normals),
            }
            indices = self.add_accessor([[index_by_key[key]] for key in vertex_keys], "H")
            material = material_names.index(submesh.material)
            primitives.append({"attributes": attributes, "indices": indices, "material": material})
        self.document["meshes"].append({"primitives": primitives})
        return len(self.document["meshes"]) - 1

    def build_walk_animation(self, limbs: list[Limb]) -> dict[str, Any]:
        times = self.add_accessor([[STRIDE_SECONDS * i / KEYFRAME_COUNT] for i in range(KEYFRAME_COUNT + 1)])
        swing_factors = [math.sin(2 * math.pi * i / KEYFRAME_COUNT) for i in range(KEYFRAME_COUNT + 1)]
        tracks = [(len(limbs), "translation", [[0, 0.04 * swing**2, 0] for swing in swing_factors])]
        for node, limb in enumerate(limbs):
            half_angles = [
                polar_to_cartesian(1, SWING_DEGREES.get(limb.name, 0) * swing / 2) for swing in swing_factors
            ]
            tracks.append((node, "rotation", [[sin, 0, 0, cos] for cos, sin in half_angles]))
        return {
            "name": "walk",
            "samplers": [{"input": times, "output": self.add_accessor(values)} for _, _, values in tracks],
            "channels": [{"sampler": i, "target": {"node": n, "path": path}} for i, (n, path, _) in enumerate(tracks)],
        }


def encode_glb(limbs: list[Limb]) -> bytes:
    writer = _GltfWriter()
    material_names = sorted({submesh.material for limb in limbs for submesh in limb.mesh.submeshes})
    nodes = [
        {"name": limb.name, "translation": limb.pivot, "mesh": writer.add_mesh(limb.mesh, material_names)}
        for limb in limbs
    ]
    document = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [len(limbs)]}],
        "nodes": [*nodes, {"name": "root", "children": list(range(len(limbs)))}],
        "materials": [
            {"name": n, "pbrMetallicRoughness": {"baseColorFactor": _decode_srgb(PALETTE[n])}} for n in material_names
        ],
        "animations": [writer.build_walk_animation(limbs)],
        "buffers": [{"byteLength": len(writer.buffer)}],
    }
    text = json.dumps(document | writer.document, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text
    chunks += struct.pack("<I4s", len(writer.buffer), b"BIN") + writer.buffer
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks
