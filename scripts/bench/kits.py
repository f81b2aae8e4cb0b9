"""Generates a scene from a kit that the renderer was not tuned for, with the peer scenes' look and camera names."""

import json
import random
from pathlib import Path

MAP_SIZE = 64
Placement = tuple[int, str, int]
"""(level, model name, yaw in degrees)"""


def choose_town_pieces(rng: random.Random, x: int, z: int) -> list[Placement]:
    if x % 4 not in (1, 2) or z % 4 not in (1, 2):
        return [(0, "road", 0), *([(0, rng.choice(["lantern", "lantern", "cart"]), 0)] if rng.random() < 0.06 else [])]
    if rng.random() > 0.7:
        return [(0, "road", 0), (0, rng.choice(["tree", "treeHighRound", "stallRed", "hedge", "wallBlock"]), 0)]
    walls_by_level = [
        ["wallWindowShutters", "wall", "wallWindowGlass", "wallDoor"],
        ["wallWood", "wallWoodWindowSmall"] * 2,
    ]
    level_count = rng.choice([1, 2])
    walls = [
        (level, wall, 90 * side) for level in range(level_count) for side, wall in enumerate(walls_by_level[level])
    ]
    return [(0, "road", 0), *walls, (level_count, rng.choice(["roofPoint", "roofHighPoint", "roofGable"]), 0)]


def write_town(kit_directory: Path, room_scene: Path, seed: int) -> Path:
    """The peer renderers support one piece per symbol, so each piece of a cell is on a separate layer."""
    rng = random.Random(seed)
    symbols: dict[tuple[str, int], str] = {}
    layers: dict[tuple[int, int], list[list[str]]] = {}
    for z in range(MAP_SIZE):
        for x in range(MAP_SIZE):
            for slot, (level, model, yaw) in enumerate(choose_town_pieces(rng, x, z)):
                rows = layers.setdefault((level, slot), [[" "] * MAP_SIZE for _ in range(MAP_SIZE)])
                rows[z][x] = symbols.setdefault((model, yaw), chr(0x100 + len(symbols)))

    center = (MAP_SIZE - 1) / 2
    scene = json.loads(room_scene.read_text())
    model_directory = kit_directory / "kenney-fantasy-town" / "obj"
    scene["tiles"] = {
        s: {"model": str(model_directory / f"{name}.obj"), "rotation": yaw} for (name, yaw), s in symbols.items()
    }
    scene["map"] = {
        "cell": [1, 1, 1],
        "layers": [
            {"level": level, "rows": ["".join(row) for row in rows]} for (level, _), rows in sorted(layers.items())
        ],
    }
    for i, scene_object in enumerate(scene["objects"].values()):
        scene_object |= {"position": [24 + 1.4 * i, 0, 28 + i % 3 * 4], "scale": 0.4}
    scene["cameras"] = {
        camera: {
            "position": [center + 0.6 * distance, height, center + 0.8 * distance],
            "target": [center, 0, center],
            "fov": 45,
        }
        for camera, distance, height in (
            ("game", 13, 13),
            ("low", 8, 3.5),
            ("overview", 0.85 * MAP_SIZE, 0.8 * MAP_SIZE),
        )
    }
    path = room_scene.with_name("town.json")
    path.write_text(json.dumps(scene))
    return path
