"""Benchmark scenes made from the demo's models, with settings that the peer renderers support."""

import json
import math
import random
from pathlib import Path
from typing import Any

DEMO_DIRECTORY = Path(__file__).resolve().parents[2] / "assets" / "demo"
BASELINE_SETTINGS: dict[str, Any] = {
    "background": "#a8d0e8",
    "quality": {"antialias": "off"},
    "light": {"shadows": False},
    "edge": {"declutter": 0},
    "materials": {"default": {"shading": "steps"}},
}
PLANTS = {"T": "tree.obj", "A": "pine.obj", "b": "bush.obj", "m": "mushroom.obj"}


def write_hills(directory: Path, tile_count: int, seed: int) -> Path:
    """Writes a block heightfield of about `tile_count` tiles, with a plant on 10% of the cells."""
    rng = random.Random(seed)
    map_size = round(math.sqrt(tile_count / 2.1))
    phase = rng.uniform(0, 6)
    column_waves = [math.sin(x * 0.09 + phase) for x in range(map_size)]
    heights = [[round(1 + 1.2 * wave * math.cos(z * 0.07)) for wave in column_waves] for z in range(map_size)]

    def choose_symbol(level: int, height: int) -> str:
        if level <= height:
            return "#"
        return rng.choice(list(PLANTS)) if level == height + 1 and rng.random() < 0.1 else " "

    center = map_size / 2

    def make_camera(distance: float) -> dict[str, Any]:
        position = [center + 0.45 * distance, 3 + 0.7 * distance, center + 0.6 * distance]
        return {"position": position, "target": [center, 3, center]}

    layers = [{"level": y, "rows": ["".join(choose_symbol(y, h) for h in row) for row in heights]} for y in range(4)]
    pieces = {key: {"model": str(DEMO_DIRECTORY / name), "position": [0, -0.5, 0]} for key, name in PLANTS.items()}
    scene = BASELINE_SETTINGS | {
        "tiles": pieces | {"#": {"model": "builtin:cube"}},
        "map": {"layers": layers},
        "cameras": {"game": make_camera(18), "overview": make_camera(1.2 * map_size)},
    }
    path = directory / f"hills-{tile_count}.json"
    path.write_text(json.dumps(scene))
    return path
