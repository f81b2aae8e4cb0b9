"""Trees and small plants, with their bases at the origin."""

from mesh import Mesh
from shapes import make_disc, make_ellipsoid, make_lathe, make_sphere, make_sphere_cluster


def make_tree(foliage_material: str) -> Mesh:
    trunk = make_lathe("timber", [(0.28, 0), (0.17, 0.14), (0.13, 0.5), (0.16, 1.2)], 10)
    branch = make_lathe("timber", [(0.08, 0), (0.06, 0.6)], 8).rotate(z=-42).translate(0.03, 0.55, 0)
    crown = [
        (0, 1.75, 0, 0.68),
        (-0.55, 1.35, 0.1, 0.47),
        (0.58, 1.42, 0.05, 0.48),
        (0.05, 1.33, 0.5, 0.43),
        (0, 1.38, -0.5, 0.48),
    ]
    highlights = Mesh()
    for index, (x, y, z, radius) in enumerate(crown):
        for pitch, yaw in ((38, -35), (58, -52), (56, -18), (50, 130)):
            highlight = (
                make_disc(f"{foliage_material}_light", 0.06, 8).scale(1, 1, 0.75).translate(0, radius + 0.002, 0)
            )
            highlights += highlight.rotate(x=pitch, y=yaw + 9 * index).translate(x, y, z)
    return trunk + branch + make_sphere_cluster(foliage_material, crown, 30) + highlights


def make_pine() -> Mesh:
    tier = make_lathe(
        "pine", [(0, 0), (0.52, 0), (0.64, 0.05), (0.65, 0.14), (0.36, 0.52), (0.07, 0.98), (0, 1.02)], 16
    )
    trunk = make_lathe("timber", [(0.2, 0), (0.13, 0.12), (0.12, 0.5)], 8)
    return (
        trunk
        + tier.translate(0, 0.4, 0)
        + tier.scale_uniformly(0.8).translate(0, 0.92, 0)
        + tier.scale_uniformly(0.6).translate(0, 1.42, 0)
    )


def make_bush() -> Mesh:
    leaves = make_sphere_cluster("leaf", [(0, 0.2, 0, 0.33), (-0.3, 0.12, 0.08, 0.22), (0.3, 0.13, 0.06, 0.23)], 14)
    return leaves + make_sphere_cluster(
        "berry", [(-0.08, 0.38, 0.26, 0.05), (0.14, 0.27, 0.29, 0.05), (0.36, 0.26, 0.22, 0.05)], 8
    )


def make_tuft() -> Mesh:
    blade = make_lathe("grass_edge", [(0.025, 0), (0.04, 0.08), (0, 0.22)], 5)
    return blade + blade.scale_uniformly(0.8).rotate(z=-32).translate(0.04, 0, 0).add_mirror_copy()


def make_flower() -> Mesh:
    head = make_ellipsoid("petal", 0.06, 0.025, 0.07, 8).translate(0, 0, 0.095).repeat_radially(5)
    head += make_ellipsoid("gold", 0.055, 0.04, 0.055, 8).translate(0, 0.015, 0)
    leaves = make_ellipsoid("pine", 0.085, 0.02, 0.04, 6).rotate(z=30).translate(0.08, 0.06, 0).add_mirror_copy()
    return make_lathe("pine", [(0.018, 0), (0.018, 0.26)], 5) + leaves + head.rotate(x=35).translate(0, 0.27, 0.01)


def make_mushroom() -> Mesh:
    stalk = make_lathe("plaster", [(0.1, 0), (0.125, 0.08), (0.085, 0.32)], 10)
    cap = make_sphere("red", 0.28, 16)
    for pitch, yaw, radius in (
        (15, 200, 0.06),
        (52, 0, 0.065),
        (58, 75, 0.05),
        (55, 145, 0.06),
        (60, 220, 0.05),
        (54, 290, 0.06),
    ):
        cap += make_lathe("petal", [(radius, 0.276), (0, 0.286)], 10).rotate(x=pitch, y=yaw)
    return stalk + cap.map_vertices(lambda p: (p[0], p[1] * (0.85 if p[1] > 0 else 0.25), p[2])).translate(0, 0.3, 0)


def make_lily() -> Mesh:
    pad = make_disc("leaf", 0.2, 14) + make_disc("leaf", 0.12).translate(0.28, 0, 0.2)
    return pad + make_ellipsoid("petal_pink", 0.035, 0.08, 0.035, 6).rotate(x=45).translate(
        0, 0.06, 0.05
    ).repeat_radially(5)
