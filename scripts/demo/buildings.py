"""The cottage, the windmill, walls, the bridge and the fence. Fronts face +Z."""

from mesh import Mesh, polar_to_cartesian
from shapes import make_arch, make_box, make_disc, make_lathe, make_polygon, make_prism, make_sphere, make_torus


def _make_window() -> Mesh:
    bars = make_box("frame", 0.035, 0.4, 0.11) + make_box("frame", 0.3, 0.035, 0.11).translate(0, 0.17, 0)
    return make_arch("timber", 0.42, 0.52, 0.09).translate(0, -0.06, 0) + make_arch("pane", 0.3, 0.4, 0.1) + bars


def _make_door() -> Mesh:
    knob = make_sphere("gold", 0.045, 8).translate(0.13, 0.36, 0.08)
    return make_arch("timber", 0.64, 0.87, 0.12) + make_arch("paint", 0.48, 0.78, 0).translate(0, 0, 0.063) + knob


def make_cottage() -> Mesh:
    house = make_prism("plaster", [(-0.92, 0), (0.92, 0), (0.92, 1.12), (0, 1.98), (-0.92, 1.12)], 1.6)
    house += make_box("stone", 1.94, 0.16, 1.68)
    for z in (-0.78, 0.78):
        house += make_box("timber", 0.13, 1.12, 0.13).translate(0.89, 0, z).add_mirror_copy()
    for row in range(4):
        for column in range(5):
            shingle = make_box("roof_light" if (row + 2 * column) % 3 == 0 else "roof", 0.5, 0.11, 0.4)
            shingle = shingle.rotate(z=10).translate(0.24 + 0.38 * row, 0, 0.4 * column - 0.8)
            house += shingle.rotate(z=-43).translate(0, 1.98, 0).add_mirror_copy()
    house += make_prism("roof_light", [polar_to_cartesian(0.15, 30 * i) for i in range(12)], 2.16).translate(0, 2.03, 0)
    house += (
        make_box("timber", 1.56, 0.17, 2.06)
        .translate(0.74, -0.1, 0)
        .rotate(z=-43)
        .translate(0, 1.98, 0)
        .add_mirror_copy()
    )
    house += (make_box("stone", 0.34, 0.8, 0.34) + make_box("brick", 0.44, 0.14, 0.44).translate(0, 0.78, 0)).translate(
        0.55, 1.5, -0.3
    )
    house += (
        (make_torus("timber", 0.17, 0.04) + make_disc("glow", 0.17).translate(0, 0.01, 0))
        .rotate(x=90)
        .translate(0, 1.36, 0.81)
    )
    house += _make_door().translate(-0.36, 0, 0.82) + _make_window().translate(0.42, 0.42, 0.8)
    return house + _make_window().rotate(y=90).translate(0.92, 0.4, 0).add_mirror_copy()


def make_windmill() -> Mesh:
    tower = make_lathe("plaster", [(0.78, 0.3), (0.58, 2.05)], 24)
    tower += make_lathe("stone", [(0.87, 0), (0.84, 0.34)], 24) + make_disc("stone", 0.84, 24).translate(0, 0.34, 0)
    tower += make_lathe("paint", [(0, 1.98), (0.78, 1.98)], 24)
    tower += make_lathe("paint", [(0.78, 1.98), (0.8, 2.07), (0.58, 2.35), (0.28, 2.72), (0.04, 3.15)], 24)
    tower += make_sphere("gold", 0.1).translate(0, 3.18, 0) + _make_door().scale_uniformly(0.9).rotate(x=-5).translate(
        0, 0, 0.84
    )
    tower += _make_window().scale_uniformly(0.85).rotate(x=-6).translate(0, 1.05, 0.68).rotate(y=62).add_mirror_copy()
    sail = make_box("timber", 0.08, 1.4, 0.13)
    for panel in range(3):
        sail += make_box("plaster" if panel == 1 else "roof", 0.42, 0.33, 0.06).translate(0.24, 0.38 + 0.33 * panel, 0)
    sails = sum((sail.rotate(z=32 + 90 * i) for i in range(4)), make_sphere("gold", 0.14).translate(0, 0, 0.04))
    axle = make_lathe("timber", [(0.09, 0), (0.09, 0.6)], 8).rotate(x=90).translate(0, 2.2, 0.35)
    return tower + axle + sails.rotate(x=-6).translate(0, 2.2, 0.95)


def make_wall() -> Mesh:
    """The stones are flat decals, so that no edge lines are drawn over an X-ray."""
    corners = enumerate(((1, 1), (-1, 1), (-1, -1), (1, -1)))
    outline = [
        (0.17 * sx + x, 0.1 * sy + y, 0.183)
        for i, (sx, sy) in corners
        for x, y in (polar_to_cartesian(0.05, 90 * i + 45 * step) for step in range(3))
    ]
    stones = Mesh()
    for x, row in ((-0.25, 0), (0.25, 0), (0, 1), (0.5, 1), (-0.25, 2), (0.25, 2)):
        stones += make_polygon("brick_light", outline).translate(x, 0.19 + 0.36 * row, 0)
    coping = make_box("brick_light", 1, 0.1, 0.36).translate(0, 1.1, 0)
    return make_box("brick", 1, 1.1, 0.36) + stones + stones.mirror_x().rotate(y=180) + coping


def make_pillar() -> Mesh:
    shaft = make_box("stone", 0.48, 1.06, 0.48).translate(0, 0.26, 0)
    return make_box("stone", 0.62, 0.26, 0.62) + shaft + make_box("stone", 0.64, 0.17, 0.64).translate(0, 1.32, 0)


def make_bridge() -> Mesh:
    """Spans one cell along X."""
    deck = Mesh()
    for i in range(-2, 3):
        deck += (
            make_box("tan" if i % 2 else "wood", 0.296, 0.08, 0.9)
            .translate(0, 1.6, 0)
            .rotate(z=10 * i)
            .translate(0, -1.48, 0)
        )
    post = make_box("timber", 0.1, 0.5, 0.1) + make_sphere("gold", 0.07, 8).translate(0, 0.54, 0)
    rail = post.translate(0.62, 0, 0) + make_box("timber", 0.64, 0.07, 0.06).rotate(z=-9).translate(0.305, 0.4, 0)
    return deck + rail.add_mirror_copy().translate(0, 0, 0.44).repeat_radially(2)


def make_fence() -> Mesh:
    picket = make_prism("plaster", [(-0.08, 0), (0.08, 0), (0.08, 0.42), (0, 0.52), (-0.08, 0.42)], 0.05)
    return sum(
        (picket.translate(i / 3, 0, 0) for i in (-1, 0, 1)), make_box("wood", 1, 0.09, 0.05).translate(0, 0.22, -0.05)
    )
