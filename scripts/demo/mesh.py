"""Meshes as lists of single-material submeshes, and their transforms. Each method returns a new mesh."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass, replace

Vec3 = tuple[float, float, float]
Face = tuple[Vec3, ...]  # Convex, and counter-clockwise from outside.


def polar_to_cartesian(radius: float, degrees: float) -> tuple[float, float]:
    return radius * math.cos(math.radians(degrees)), radius * math.sin(math.radians(degrees))


def _rotate_2d(a: float, b: float, degrees: float) -> tuple[float, float]:
    cos, sin = polar_to_cartesian(1, degrees)
    return a * cos - b * sin, a * sin + b * cos


@dataclass(frozen=True)
class Submesh:
    """Faces of one material. A smooth submesh averages normals over its own faces only."""

    material: str
    faces: tuple[Face, ...]
    smooth: bool


@dataclass(frozen=True)
class Mesh:
    submeshes: tuple[Submesh, ...] = ()

    def __add__(self, other: Mesh) -> Mesh:
        return Mesh(self.submeshes + other.submeshes)

    def map_vertices(self, transform: Callable[[Vec3], Vec3]) -> Mesh:
        return Mesh(tuple(replace(p, faces=tuple(tuple(map(transform, f)) for f in p.faces)) for p in self.submeshes))

    def translate(self, x: float, y: float, z: float) -> Mesh:
        return self.map_vertices(lambda p: (p[0] + x, p[1] + y, p[2] + z))

    def scale(self, x: float, y: float, z: float) -> Mesh:
        """`x`, `y` and `z` must be positive, or the winding order is inverted."""
        return self.map_vertices(lambda p: (p[0] * x, p[1] * y, p[2] * z))

    def scale_uniformly(self, factor: float) -> Mesh:
        return self.scale(factor, factor, factor)

    def rotate(self, x: float = 0, y: float = 0, z: float = 0) -> Mesh:
        """Rotates about Z, then X, then Y, in degrees, as a scene's `rotation` does."""

        def rotate_point(point: Vec3) -> Vec3:
            px, py, pz = point
            px, py = _rotate_2d(px, py, z)
            py, pz = _rotate_2d(py, pz, x)
            pz, px = _rotate_2d(pz, px, y)
            return px, py, pz

        return self.map_vertices(rotate_point)

    def mirror_x(self) -> Mesh:
        """Reflects across the plane X = 0, and preserves the winding order."""
        reflected_mesh = self.map_vertices(lambda p: (-p[0], p[1], p[2]))
        return Mesh(tuple(replace(p, faces=tuple(f[::-1] for f in p.faces)) for p in reflected_mesh.submeshes))

    def add_mirror_copy(self) -> Mesh:
        return self + self.mirror_x()

    def repeat_radially(self, copy_count: int) -> Mesh:
        """Returns `copy_count` copies, rotated by equal angles about the Y axis."""
        return sum((self.rotate(y=360 * i / copy_count) for i in range(copy_count)), Mesh())
