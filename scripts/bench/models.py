"""Times large and animated models, and compares launch times with Debian's F3D."""

import json
import math
import struct
from array import array
from pathlib import Path

from measure import Command, measure_command, measure_interleaved, print_table
from scenes import BASELINE_SETTINGS

GRID_SIZE = 708  # Vertices per dimension of a grid with a million triangles.


def write_terrains(directory: Path) -> list[Path]:
    points = [
        (x, round(9 * math.sin(x / 30) * math.cos(z / 40), 4), z) for z in range(GRID_SIZE) for x in range(GRID_SIZE)
    ]
    quad_origins = [z * GRID_SIZE + x for z in range(GRID_SIZE - 1) for x in range(GRID_SIZE - 1)]
    faces = [
        face for i in quad_origins for face in ((i, i + GRID_SIZE, i + 1), (i + 1, i + GRID_SIZE, i + GRID_SIZE + 1))
    ]
    lines = [f"v {x} {y} {z}" for x, y, z in points] + [f"f {a + 1} {b + 1} {c + 1}" for a, b, c in faces]
    (directory / "million.obj").write_text("\n".join(lines) + "\n")

    buffer_views = [
        array("f", [x for p in points for x in p]).tobytes(),
        array("I", [i for f in faces for i in f]).tobytes(),
    ]
    data = b"".join(buffer_views)
    bounds = {"min": [0, -9, 0], "max": [GRID_SIZE - 1, 9, GRID_SIZE - 1]}
    document = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1}]}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": len(points)} | bounds,
            {"bufferView": 1, "componentType": 5125, "type": "SCALAR", "count": 3 * len(faces)},
        ],
        "bufferViews": [
            {"buffer": 0, "byteOffset": i * len(buffer_views[0]), "byteLength": len(buffer_views[i])} for i in (0, 1)
        ],
        "buffers": [{"byteLength": len(data)}],
    }
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    body = struct.pack("<I4s", len(text), b"JSON") + text + struct.pack("<I4s", len(data), b"BIN") + data
    (directory / "million.glb").write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(body)) + body)
    return [directory / "million.obj", directory / "million.glb"]


def time_models(celview: Path, corpus: Path, directory: Path) -> None:
    knight = next(corpus.rglob("Knight.glb"))
    png, look = directory / "out.png", directory / "plain.json"
    look.write_text(json.dumps(BASELINE_SETTINGS))
    rows = []
    for model in [knight, corpus / "kits/kaykit-dungeon/obj/wall.obj", *write_terrains(directory)]:
        render: Command = [celview, "render", model, "--look", look, "-o", png]
        f3d_command: Command = ["f3d", model, "--resolution=1920,1080", f"--output={png}"]
        celview_seconds, f3d_seconds = (
            measurement.seconds for measurement in measure_interleaved([render, f3d_command], 3)
        )
        rows.append(
            [model.name, f"{celview_seconds:.2f}", f"{f3d_seconds:.2f}", f"{f3d_seconds / celview_seconds:.1f}"]
        )
    print_table("A model, launch to PNG", ["Model", "celview, s", "F3D, s", "Speedup"], rows)

    frame_times_ms = []
    for clips in ([""], ["Walking_A", "Running_A", "Idle", "Cheer"]):
        objects = {
            str(i): {"model": str(knight), "position": [i % 10 * 3, 0, i // 10 * 3], "clip": clips[i % len(clips)]}
            for i in range(100)
        }
        (directory / "crowd.json").write_text(json.dumps(BASELINE_SETTINGS | {"objects": objects}))
        frame_times_ms.append(
            measure_command([celview, "bench", directory / "crowd.json", "--json", "--frames", "8"]).report["median_ms"]
        )
    print(
        f"\n100 knights take {frame_times_ms[0]:.0f} ms per frame in the rest pose, "
        f"and {frame_times_ms[1]:.0f} ms playing four clips."
    )
