"""The two characters, as rigid limbs. Each character faces +Z with its feet at y = 0; +X is its left."""

from dataclasses import dataclass

from mesh import Mesh, Vec3
from shapes import make_ellipsoid, make_lathe, make_sphere, make_torus

HIP_POSITION: Vec3 = (0.12, 0.33, 0)
SHOULDER_POSITION: Vec3 = (0.2, 0.66, 0)
HEAD_POSITION: Vec3 = (0, 1.08, 0)


@dataclass(frozen=True)
class Limb:
    """A mesh in joint space, and the joint's position in the rest pose."""

    name: str
    pivot: Vec3
    mesh: Mesh


def assemble_rest_pose(limbs: list[Limb]) -> dict[str, Mesh]:
    return {limb.name: limb.mesh.translate(*limb.pivot) for limb in limbs}


def _attach_to_head(feature: Mesh, yaw: float, pitch: float) -> Mesh:
    """Moves a +Z-facing `feature` onto the head, at `yaw` and `pitch` degrees from the center of the face."""
    return feature.translate(0, 0, 0.385).rotate(x=-pitch, y=yaw).scale(1.15, 0.95, 1)


def _make_head(fur_material: str) -> Mesh:
    eye = make_ellipsoid("eye", 0.048, 0.078, 0.025, 10) + make_sphere("glint", 0.021, 6).translate(-0.01, 0.03, 0.016)
    face = _attach_to_head(eye, 25, 8) + _attach_to_head(make_ellipsoid("blush", 0.055, 0.036, 0.016, 8), 43, -8)
    return make_sphere(fur_material, 0.39, 28).scale(1.15, 0.95, 1) + face.add_mirror_copy()


def _make_character(
    fur_material: str, shirt_material: str, boot_material: str, head: Mesh, accessories: Mesh
) -> list[Limb]:
    torso = make_lathe(shirt_material, [(0, 0.26), (0.2, 0.27), (0.265, 0.34), (0.25, 0.5), (0.16, 0.78)], 16)
    body = torso + head.translate(*HEAD_POSITION) + accessories
    arm = make_ellipsoid(shirt_material, 0.078, 0.15, 0.078, 10).translate(0, -0.1, 0) + make_sphere(
        fur_material, 0.082, 10
    ).translate(0, -0.25, 0)
    leg = make_lathe(fur_material, [(0.07, -0.26), (0.085, 0.04)], 10) + make_ellipsoid(
        boot_material, 0.1, 0.08, 0.145
    ).translate(0, 0.08 - HIP_POSITION[1], 0.04)
    limbs = [Limb("body", (0, HIP_POSITION[1], 0), body.translate(0, -HIP_POSITION[1], 0))]
    for name, (x, y, z), mesh in (("arm", SHOULDER_POSITION, arm.rotate(z=44)), ("leg", HIP_POSITION, leg)):
        limbs += [Limb(f"{name}_left", (x, y, z), mesh), Limb(f"{name}_right", (-x, y, z), mesh.mirror_x())]
    return limbs


def make_hero() -> list[Limb]:
    """A fox in a blue tunic and a red scarf."""
    ear = make_lathe("fox", [(0.15, -0.05), (0.175, 0.08), (0.125, 0.23)])
    ear += make_lathe("boot", [(0.125, 0.23), (0.04, 0.39), (0, 0.41)])
    ear = ear.scale(1, 1, 0.6) + make_ellipsoid("blush", 0.08, 0.11, 0.035, 10).rotate(x=-10).translate(0, 0.11, 0.08)
    head = _make_head("fox") + ear.rotate(z=-24).translate(0.23, 0.25, 0).add_mirror_copy()
    head += make_ellipsoid("cream", 0.19, 0.115, 0.17, 14).translate(0, -0.125, 0.28)
    head += make_ellipsoid("eye", 0.052, 0.038, 0.04, 8).translate(0, -0.07, 0.44)
    head += (
        make_lathe("fox", [(0.15, 0), (0.11, 0.12), (0, 0.26)], 10)
        .rotate(z=-106)
        .translate(0.3, -0.08, 0)
        .add_mirror_copy()
    )
    tail = make_lathe("fox", [(0.05, 0), (0.15, 0.15), (0.2, 0.32), (0.185, 0.46)])
    tail += make_lathe("cream", [(0.185, 0.46), (0.12, 0.6), (0, 0.76)])
    scarf = make_torus("red", 0.18, 0.075).translate(0, 0.73, 0)
    scarf += make_ellipsoid("red", 0.07, 0.13, 0.035, 8).rotate(x=-18, z=16).translate(0.1, 0.6, 0.23)
    return _make_character(
        "fox", "cloth", "boot", head, scarf + tail.scale_uniformly(1.1).rotate(x=-68, y=48).translate(0, 0.3, -0.15)
    )


def make_rabbit() -> list[Limb]:
    ear = make_ellipsoid("rabbit", 0.125, 0.33, 0.07, 16) + make_ellipsoid("blush", 0.062, 0.22, 0.03).translate(
        0, 0.01, 0.052
    )
    head = _make_head("rabbit") + ear.translate(0, 0.26, 0).rotate(z=-7).translate(-0.2, 0.27, 0).rotate(z=4)
    head += ear.translate(0, 0.26, 0).rotate(z=-26).translate(0.17, 0.27, 0) + _attach_to_head(
        make_ellipsoid("blush", 0.04, 0.03, 0.03, 8), 0, -6
    )
    return _make_character("rabbit", "gold", "rabbit", head, make_sphere("rabbit", 0.12, 10).translate(0, 0.38, -0.29))
