"""Lanterns, hazards and other props."""

from mesh import Mesh
from shapes import make_box, make_disc, make_lathe, make_prism, make_sphere, make_torus


def make_lantern() -> Mesh:
    housing = make_lathe("glow", [(0, 0), (0.12, 0), (0.18, 0.3)], 6, False)
    housing += make_lathe("iron", [(0, 0.3), (0.25, 0.3), (0.06, 0.46), (0, 0.46)], 6, False)
    housing += make_lathe("iron", [(0, -0.06), (0.12, -0.06), (0.15, 0.01), (0, 0.01)], 6, False)
    return (housing + make_sphere("gold", 0.055, 8).translate(0, 0.5, 0)).translate(0, 0.06, 0)


def make_post() -> Mesh:
    """Supports a lantern at y = 1."""
    return make_lathe("iron", [(0.14, 0), (0.12, 0.12), (0.055, 0.22), (0.045, 1)], 8)


def make_spiked_ball() -> Mesh:
    """Centered on the origin."""
    spike = make_lathe("gold", [(0.115, 0.35), (0.025, 0.62), (0, 0.64)], 10)
    upper_spikes = spike + spike.rotate(x=63.4).repeat_radially(5)
    return make_sphere("plum", 0.4, 24) + upper_spikes + upper_spikes.rotate(x=180)


def make_bullet() -> Mesh:
    """Centered on the origin, and pointing along +Z."""
    dart = make_lathe("red", [(0.15, 0.06), (0.135, 0.16), (0.08, 0.26), (0, 0.31)], 14)
    dart += make_lathe("plaster", [(0, -0.27), (0.08, -0.26), (0.135, -0.1), (0.15, 0.06)], 14)
    fin = make_prism("gold", [(0.06, -0.25), (0.22, -0.36), (0.23, -0.2), (0.12, -0.06)], 0.035)
    return (dart + fin.repeat_radially(4).rotate(y=45)).rotate(x=90)


def make_cannon() -> Mesh:
    """The barrel points along +Z, at 18 degrees of elevation."""
    barrel = make_lathe("iron", [(0, -0.45), (0.17, -0.4), (0.28, -0.26), (0.29, -0.08), (0.21, 0.55)], 16)
    barrel += make_torus("gold", 0.21, 0.06).translate(0, 0.55, 0) + make_disc("eye", 0.2).translate(0, 0.55, 0)
    barrel += make_sphere("gold", 0.07, 8).translate(0, -0.48, 0)
    wheel = (
        make_torus("timber", 0.22, 0.06)
        + make_lathe("wood", [(0, -0.04), (0.22, 0), (0, 0.04)])
        + make_sphere("gold", 0.08, 8)
    )
    carriage = (
        make_box("wood", 0.5, 0.2, 0.6, 0.03).translate(0, 0.12, -0.1)
        + wheel.rotate(z=90).translate(0.35, 0.28, 0).add_mirror_copy()
    )
    return carriage + barrel.rotate(x=72).translate(0, 0.52, 0)
