"""Times the rejection of input that exceeds each limit, and the scaling of launch cost within the limits."""

import base64
import json
import struct
import subprocess
import time
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from measure import measure_launch, print_table
from scenes import BASELINE_SETTINGS


def encode_png(size: int, rows: bytes) -> bytes:
    def encode_chunk(tag: bytes, data: bytes) -> bytes:
        return struct.pack(">I", len(data)) + tag + data + struct.pack(">I", zlib.crc32(tag + data))

    header = encode_chunk(b"IHDR", struct.pack(">IIBBBBB", size, size, 8, 0, 0, 0, 0))
    return b"\x89PNG\r\n\x1a\n" + header + encode_chunk(b"IDAT", zlib.compress(rows)) + encode_chunk(b"IEND", b"")


def time_limit_errors(celview: Path, directory: Path) -> None:
    cube = {"model": "builtin:cube"}
    mesh = {"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}], "nodes": [{"mesh": 0}]}
    positions = {"accessors": [{"componentType": 5126, "count": 150_000_003, "type": "VEC3"}]}
    (directory / "wide.png").write_bytes(encode_png(16385, b""))
    with open(directory / "long.obj", "wb") as sparse_file:
        sparse_file.truncate(2**30 + 1)
    generator_by_file_name: dict[str, Callable[[], str]] = {
        "deep.json": lambda: "[" * 10**6,
        "cells.json": lambda: json.dumps({"tiles": {"#": cube}, "map": {"layers": [{"rows": ["#" * 8001] * 8000}]}}),
        "cells.tmx": lambda: (
            '<map orientation="orthogonal" tilewidth="1" tileheight="1" width="8001" height="8000">'
            f'<layer><data encoding="csv">{"1," * 8001 * 8000}</data></layer></map>'
        ),
        "triangles.obj": lambda: "v 0 0 0\nv 1 0 0\nv 0 1 0\n" + "f 1 2 3\n" * 50_000_001,
        "triangles.gltf": lambda: json.dumps({"asset": {"version": "2.0"}} | mesh | positions),
        "texture.json": lambda: json.dumps({"objects": {"a": cube}, "materials": {"default": {"texture": "wide.png"}}}),
    }
    rows = []
    for name in (*generator_by_file_name, "long.obj"):
        if name in generator_by_file_name:
            (directory / name).write_text(generator_by_file_name[name]())
        start = time.perf_counter()
        command = ["prlimit", f"--as={3 << 30}", str(celview), "render", name, "-o", "out.png"]
        message = subprocess.run(command, cwd=directory, capture_output=True, text=True).stderr
        rows.append([name, f"{time.perf_counter() - start:.2f}", "yes" if "limit" in message else f"NO: {message}"])
        (directory / name).unlink()
    print_table("Limit errors, with 3 GiB of address space", ["Input", "Seconds", "Names the limit"], rows)


def time_scaling(celview: Path, directory: Path) -> None:
    def make_cubes(count: int, get_extra_keys: Callable[[int], dict[str, Any]] = lambda _: {}) -> dict[str, Any]:
        size = round(count**0.5)
        positions = ([2 * (i % size), 0, 2 * (i // size)] for i in range(count))
        return {
            "objects": {
                f"o{i}": {"model": "builtin:cube", "position": p} | get_extra_keys(i) for i, p in enumerate(positions)
            }
        }

    def make_materials(
        count: int, get_material: Callable[[int], Any] = lambda i: {"color": [i % 9 / 9, 1, 1]}
    ) -> dict[str, Any]:
        return make_cubes(count, lambda i: {"material": f"m{i}"}) | {
            "materials": {f"m{i}": get_material(i) for i in range(count)}
        }

    def make_textures(count: int) -> dict[str, Any]:
        for i in range(count):
            (directory / f"{i}.png").write_bytes(
                encode_png(256, bytes([0, *((i + x * x) % 256 for x in range(256))]) * 256)
            )
        return make_materials(count, lambda i: {"texture": f"{i}.png"})

    def make_triangles(count: int) -> dict[str, Any]:
        size = round((count / 2) ** 0.5) + 1
        points = (f"v {i % size} {i * 7 % 3 / 9} {i // size}\n" for i in range(size * size))
        quad_origins = (i + 1 for i in range(size * (size - 1)) if (i + 1) % size)
        faces = (f"f {i} {i + size} {i + size + 1} {i + 1}\n" for i in quad_origins)
        (directory / "grid.obj").write_text("".join([*points, "s 1\n", *faces]))
        return {"objects": {"it": {"model": "grid.obj"}}}

    def make_nodes(count: int) -> dict[str, Any]:
        quads = [(i % 23, i // 23) for i in range(23 * 23)]
        offsets = ((0, 0), (0, 1), (1, 0), (1, 0), (0, 1), (1, 1))
        data = b"".join(struct.pack("<3f", (x + u) / 24, 0, (z + v) / 24) for x, z in quads for u, v in offsets)
        model = {
            "asset": {"version": "2.0"},
            "buffers": [
                {
                    "byteLength": len(data),
                    "uri": "data:application/octet-stream;base64," + base64.b64encode(data).decode(),
                }
            ],
            "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": len(data) // 12, "type": "VEC3"}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "nodes": [{"mesh": 0, "translation": [i % 100, 0, i // 100]} for i in range(count)],
        }
        (directory / "nodes.gltf").write_text(json.dumps(model))
        return {"objects": {"it": {"model": "nodes.gltf"}}}

    def make_layers(count: int) -> dict[str, Any]:
        single_cell_layers = [{"rows": [""] * (i // 150) + [" " * (i % 150) + "#"]} for i in range(count)]
        return {"tiles": {"#": {"model": "builtin:cube"}}, "map": {"layers": single_cell_layers}}

    def make_distant_chunks(count: int) -> dict[str, Any]:
        chunks = [{"x": 10_000 * i, "y": 10_000 * i, "width": 1, "height": 1, "data": [1]} for i in range(count)]
        tile = {"id": 0, "properties": [{"name": "model", "value": "builtin:cube"}]}
        tile_size = {"tilewidth": 8, "tileheight": 8}
        tiled_map = tile_size | {
            "orientation": "orthogonal",
            "infinite": True,
            "layers": [{"type": "tilelayer", "chunks": chunks}],
            "tilesets": [tile_size | {"firstgid": 1, "name": "t", "tilecount": 1, "columns": 0, "tiles": [tile]}],
        }
        (directory / "distant.tmj").write_text(json.dumps(tiled_map))
        return {"map": {"tiled": "distant.tmj"}}

    rows = []
    cases: list[tuple[str, Callable[[int], dict[str, Any]], int]] = [
        ("objects", make_cubes, 5000),
        ("materials", make_materials, 1000),
        ("textures", make_textures, 100),
        ("triangles", make_triangles, 200_000),
        ("glTF nodes of one mesh", make_nodes, 1000),
        ("layers on one level", make_layers, 2000),
        ("distant Tiled chunks", make_distant_chunks, 2000),
    ]
    for name, make_scene, base_count in cases:
        rows.append([f"{base_count:,} {name}"])
        for count in (base_count, 10 * base_count):
            (directory / "many.json").write_text(json.dumps(BASELINE_SETTINGS | make_scene(count)))
            measurement = measure_launch([celview, "render", directory / "many.json", "-o", directory / "out.png"], 1)
            rows[-1] += [f"{measurement.seconds:.2f}", f"{measurement.peak_mb:.0f}"]
    print_table("Launch to PNG, by input size", ["Input", "s", "MB", "10x input, s", "MB"], rows)
