"""Times one large map in celview's native format and in each Tiled format."""

import base64
import json
import random
import struct
import zlib
from pathlib import Path

from measure import Command, measure_launch, print_table
from scenes import BASELINE_SETTINGS, DEMO_DIRECTORY

MAP_SIZE = 1024
MODELS = {".": "grass.obj", "~": "water.obj", "T": "tree.obj", "A": "pine.obj"}


def time_maps(celview: Path, directory: Path) -> None:
    rng = random.Random(1)
    layers = [rng.choices(cells, k=MAP_SIZE * MAP_SIZE) for cells in ("....~", "        TA")]
    layer_gids = [[" .~TA".index(symbol) for symbol in layer] for layer in layers]
    center = MAP_SIZE / 2
    scene = BASELINE_SETTINGS | {
        "tiles": {symbol: {"model": str(DEMO_DIRECTORY / name)} for symbol, name in MODELS.items()},
        "cameras": {"game": {"position": [center + 8, 12, center + 11], "target": [center, 0, center]}},
    }
    map_attributes = {
        "orientation": "orthogonal",
        "width": MAP_SIZE,
        "height": MAP_SIZE,
        "tilewidth": 8,
        "tileheight": 8,
    }
    tile_classes = [{"id": tile_id, "type": symbol} for tile_id, symbol in enumerate(MODELS)]

    def format_tmx(encoding: str, layer_texts: list[str]) -> str:
        attributes = " ".join(f'{key}="{value}"' for key, value in map_attributes.items())
        tiles = "".join(f'<tile id="{tile["id"]}" type="{tile["type"]}"/>' for tile in tile_classes)
        data = "".join(f"<layer><data {encoding}>{text}</data></layer>" for text in layer_texts)
        return f'<map {attributes}><tileset firstgid="1">{tiles}</tileset>{data}</map>'

    compressed_layers = [
        base64.b64encode(zlib.compress(struct.pack(f"<{len(layer)}I", *layer))).decode() for layer in layer_gids
    ]
    tmj_content = {
        "tilesets": [{"tiles": tile_classes}],
        "layers": [{"type": "tilelayer", "data": layer} for layer in layer_gids],
    }
    files = {
        "csv.tmx": format_tmx('encoding="csv"', [",".join(map(str, layer)) for layer in layer_gids]),
        "zlib.tmx": format_tmx('encoding="base64" compression="zlib"', compressed_layers),
        "csv.tmj": json.dumps(map_attributes | tmj_content),
    }
    rows = [
        {"rows": ["".join(layer[row * MAP_SIZE : (row + 1) * MAP_SIZE]) for row in range(MAP_SIZE)]} for layer in layers
    ]
    table_rows = []
    for name in ("native", *files):
        if name in files:
            (directory / name).write_text(files[name])
        file = directory / "map.json"
        source: dict[str, object] = {"tiled": name} if name in files else {"layers": rows}
        file.write_text(json.dumps(scene | {"map": source}))
        commands: list[Command] = [[celview, "render", file, "-o", directory / "out.png"], [celview, "check", file]]
        table_rows.append([name, *(f"{measure_launch(command, 7).seconds:.3f}" for command in commands)])
    print_table("A 1024x1024 map of two layers", ["Format", "Launch to PNG, s", "check, s"], table_rows)
