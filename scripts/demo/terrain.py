"""Ground and water tiles. Each tile is one cell wide, with the top surface at y = 0."""

import math
from collections.abc import Callable

from mesh import Mesh, Vec3, polar_to_cartesian
from shapes import make_box, make_chamfered_ring, make_disc, make_lathe, make_loft, make_polygon, make_sphere_cluster

WATER_LEVEL = -0.2


def _make_turf_ring(outset: float, y: float, scallop_depth: float) -> list[Vec3]:
    """Returns the cell's perimeter, expanded by `outset`, with two scallops of `scallop_depth` per side."""
    side = [(i / 12 - 0.5, y - scallop_depth * abs(math.sin(math.pi * i / 6)), 0.5 + outset) for i in range(13)]
    side.append((0.5 + 0.7 * outset, y, 0.5 + 0.7 * outset))
    half_ring = side + [(z, py, -x) for x, py, z in side]
    return half_ring + [(-x, py, -z) for x, py, z in half_ring]


def _make_soil(top_y: float) -> Mesh:
    soil = make_loft(
        "earth", [make_chamfered_ring(0.5, -0.62, 0.5, 0.03), make_chamfered_ring(0.5, top_y, 0.5, 0.03)], False
    )
    base_ring = make_chamfered_ring(0.42, -1.02, 0.42, 0.03)
    soil += make_loft(
        "clay",
        [base_ring, make_chamfered_ring(0.5, -0.92, 0.5, 0.03), make_chamfered_ring(0.5, -0.62, 0.5, 0.03)],
        False,
    )
    return soil + make_polygon("clay", base_ring[::-1])


def make_grass() -> Mesh:
    """The turf's rim starts at the cell boundary and stays below y = 0, so adjacent tiles occlude the rim."""
    rim_profile = [(0.0, -0.17, 0.13), (0.03, -0.135, 0.13), (0.045, -0.07, 0.0), (0.03, -0.025, 0.0), (0.0, 0.0, 0.0)]
    rings = [_make_turf_ring(*ring) for ring in rim_profile]
    # The top is a fan to the rim's vertices: a quad would leave T-junctions, whose cracks edge detection outlines.
    tile = make_loft("grass", [rings[-1], [(0, 0, 0)] * len(rings[-1])], False)
    tile += make_loft("grass_edge", rings[:2]) + make_loft("grass_edge", rings[1:])
    pebbles = Mesh()
    pebble_specs = (("tan", -0.2, -0.46, 0.08), ("clay", 0.24, -0.42, 0.05), ("earth", 0.16, -0.77, 0.09))
    for material, x, y, size in pebble_specs:
        pebbles += make_disc(material, size, 10).scale(1.2, 1, 0.7).rotate(x=90).translate(x, y, 0.503)
    return tile + _make_soil(-0.15) + pebbles.repeat_radially(4)


def make_crag() -> Mesh:
    """A flat-shaded rock for the underside of the island."""
    profile = [(0, -1.35), (0.3, -1.15), (0.58, -0.6), (0.66, -0.15), (0.5, 0.1), (0, 0.1)]
    rock = make_lathe("rock", profile, 7, False)
    return rock.map_vertices(lambda p: (p[0] + 0.06 * p[1] ** 2, p[1] * (1 + 0.3 * p[0] - 0.2 * p[2]), p[2]))


def _make_sand_strip(map_position: Callable[[float, float], Vec3]) -> Mesh:
    """A decal for a grass tile. `map_position` takes the fraction of the length and the lateral offset."""
    widths = [0.37 + 0.025 * math.sin(math.pi * i / 6) for i in range(13)]
    rows = [[map_position(i / 12, side * width) for side in (-1, 1)] for i, width in enumerate(widths)]
    strip = make_loft("sand", rows, smooth=False, closed=False).translate(0, 0.004, 0)
    for length_fraction, lateral_offset, radius in ((0.22, -0.12, 0.13), (0.55, 0.15, 0.1), (0.76, -0.1, 0.07)):
        strip += (
            make_disc("flagstone", radius)
            .translate(*map_position(length_fraction, lateral_offset))
            .translate(0, 0.008, 0)
        )
    return strip


def make_path() -> Mesh:
    """Connects the -X side to the +X side."""
    return _make_sand_strip(lambda length_fraction, lateral_offset: (length_fraction - 0.5, 0, lateral_offset))


def make_bend() -> Mesh:
    """Connects the +Z side to the +X side."""

    def map_position(length_fraction: float, lateral_offset: float) -> Vec3:
        x, z = polar_to_cartesian(0.5 - lateral_offset, 90 * length_fraction)
        return 0.5 - x, 0, 0.5 - z

    return _make_sand_strip(map_position)


def make_water() -> Mesh:
    tile = make_polygon("water", make_chamfered_ring(0.5, WATER_LEVEL, 0.5, 0)) + _make_soil(WATER_LEVEL)
    for x, z, length in ((-0.15, -0.22, 0.2), (0.18, 0.2, 0.14)):
        tile += make_disc("ripple", 1).scale(length, 1, 0.045).translate(x, WATER_LEVEL + 0.006, z)
    return tile


def make_waterfall(height: float) -> Mesh:
    """A curved strip that descends by `height` from the +Z side of a water tile, with foam at its base."""

    def make_strip(material: str, x: float, width: float, length: float, surface_offset: float) -> Mesh:
        arc = [polar_to_cartesian(0.2 + surface_offset, 22.5 * i) for i in range(5)]
        profile = [(0.2 + surface_offset, 0.2 - length), *arc]
        rows = [[(x + side * width / 2, WATER_LEVEL - 0.2 + y, 0.5 + z) for side in (-1, 1)] for z, y in profile]
        return make_loft(material, rows, closed=False)

    mesh = make_strip("water", 0, 1, height, 0)
    side_profile = [
        (0.5, WATER_LEVEL - 0.2 + y, 0.5 + z) for z, y in (polar_to_cartesian(0.2, 90 - 22.5 * i) for i in range(5))
    ]
    mesh += make_polygon(
        "water", [*side_profile, (0.5, WATER_LEVEL - height, 0.7), (0.5, WATER_LEVEL - height, 0.5)]
    ).add_mirror_copy()
    for x, width, height_fraction in ((-0.3, 0.09, 0.55), (0.02, 0.06, 0.3), (0.28, 0.11, 0.7)):
        mesh += make_strip("ripple", x, width, height * height_fraction, 0.008)
        mesh += (
            make_disc("ripple", 1, 8)
            .scale(width / 2, 1, 0.09)
            .rotate(x=90)
            .translate(x, -0.36 - height * height_fraction, 0.708)
        )
    foam = [(-0.38, 0, 0, 0.19), (-0.12, 0.03, 0.06, 0.22), (0.16, 0, 0.08, 0.17), (0.38, 0.02, 0, 0.2)]
    return mesh + make_sphere_cluster("foam", foam, 14).translate(0, WATER_LEVEL - height, 0.74)


def make_stairs() -> Mesh:
    """Rises by one level toward -Z."""
    return sum(
        (make_box("stone", 0.9, 1 - 0.25 * i, 0.32).translate(0, 0.004, 0.3 * i - 0.35) for i in range(4)), Mesh()
    )


def make_cloud() -> Mesh:
    spheres = [
        (0, 0.2, 0, 0.62),
        (-0.7, 0.05, 0.1, 0.44),
        (0.72, 0.08, 0.05, 0.48),
        (-1.18, -0.04, 0, 0.27),
        (1.25, -0.03, 0, 0.28),
    ]
    # Scaling down the lower halves along Y flattens the base.
    return make_sphere_cluster("cloud", spheres, 20).map_vertices(
        lambda p: (p[0], p[1] if p[1] > -0.1 else 0.45 * p[1] - 0.055, p[2])
    )
