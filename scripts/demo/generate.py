#!/usr/bin/env python3
"""Writes the demo's models to assets/demo. The scene, demo.json, is not generated."""

from pathlib import Path

import buildings
import characters
import plants
import props
import terrain
from glb import encode_glb
from mesh import Mesh
from wavefront import MTL_FILE_NAME, serialize_mtl, serialize_obj

OUTPUT_DIRECTORY = Path(__file__).resolve().parents[2] / "assets" / "demo"


def build_models() -> dict[str, dict[str, Mesh]]:
    """Returns the named groups of each OBJ file, by file stem."""
    static_meshes = {
        "grass": terrain.make_grass(),
        "crag": terrain.make_crag(),
        "path": terrain.make_path(),
        "bend": terrain.make_bend(),
        "water": terrain.make_water(),
        "cascade": terrain.make_waterfall(1),
        "waterfall": terrain.make_waterfall(1.9),
        "stairs": terrain.make_stairs(),
        "cloud": terrain.make_cloud(),
        "tree": plants.make_tree("leaf"),
        "cherry": plants.make_tree("blossom"),
        "pine": plants.make_pine(),
        "bush": plants.make_bush(),
        "tuft": plants.make_tuft(),
        "flower": plants.make_flower(),
        "mushroom": plants.make_mushroom(),
        "lily": plants.make_lily(),
        "cottage": buildings.make_cottage(),
        "windmill": buildings.make_windmill(),
        "wall": buildings.make_wall(),
        "pillar": buildings.make_pillar(),
        "bridge": buildings.make_bridge(),
        "fence": buildings.make_fence(),
        "lantern": props.make_lantern(),
        "post": props.make_post(),
        "spiked_ball": props.make_spiked_ball(),
        "bullet": props.make_bullet(),
        "cannon": props.make_cannon(),
    }
    character_models = {"rabbit": characters.assemble_rest_pose(characters.make_rabbit())}
    return {name: {name: mesh} for name, mesh in static_meshes.items()} | character_models


def main() -> None:
    OUTPUT_DIRECTORY.mkdir(parents=True, exist_ok=True)
    (OUTPUT_DIRECTORY / MTL_FILE_NAME).write_text(serialize_mtl(), newline="\n")
    (OUTPUT_DIRECTORY / "hero.glb").write_bytes(encode_glb(characters.make_hero()))
    for name, groups in build_models().items():
        (OUTPUT_DIRECTORY / f"{name}.obj").write_text(serialize_obj(groups), newline="\n")


if __name__ == "__main__":
    main()
