"""The geometric primitives of the demo models."""

from collections.abc import Sequence

from mesh import Face, Mesh, Submesh, Vec3, polar_to_cartesian

Polyline = Sequence[tuple[float, float]]


def make_polygon(material: str, points: Sequence[Vec3]) -> Mesh:
    return Mesh((Submesh(material, (tuple(points),), False),))


def make_loft(material: str, rings: Sequence[Sequence[Vec3]], smooth: bool = True, closed: bool = True) -> Mesh:
    """Connects consecutive `rings` with quads. `rings` run bottom to top, counter-clockwise from above."""
    faces: list[Face] = []
    for lower_ring, upper_ring in zip(rings, rings[1:]):
        for i in range(0 if closed else 1, len(lower_ring)):
            faces.append((lower_ring[i - 1], lower_ring[i], upper_ring[i], upper_ring[i - 1]))
    return Mesh((Submesh(material, tuple(faces), smooth),))


def make_circle_ring(radius: float, y: float, segment_count: int) -> list[Vec3]:
    return [(x, y, z) for z, x in (polar_to_cartesian(radius, 360 * i / segment_count) for i in range(segment_count))]


def make_disc(material: str, radius: float, segment_count: int = 12) -> Mesh:
    return make_polygon(material, make_circle_ring(radius, 0, segment_count))


def make_lathe(material: str, profile: Polyline, segment_count: int = 12, smooth: bool = True) -> Mesh:
    """Revolves `profile`, (radius, height) pairs listed bottom to top, about the Y axis."""
    return make_loft(material, [make_circle_ring(radius, y, segment_count) for radius, y in profile], smooth)


def make_sphere(material: str, radius: float, segment_count: int = 12) -> Mesh:
    band_count = segment_count // 2 + 1
    return make_lathe(
        material, [polar_to_cartesian(radius, 180 * i / band_count - 90) for i in range(band_count + 1)], segment_count
    )


def make_ellipsoid(material: str, x: float, y: float, z: float, segment_count: int = 12) -> Mesh:
    return make_sphere(material, 1, segment_count).scale(x, y, z)


def make_torus(material: str, radius: float, tube_radius: float, segment_count: int = 16) -> Mesh:
    cross_section = (polar_to_cartesian(tube_radius, 60 * i) for i in range(7))
    return make_lathe(material, [(radius + radial_offset, y) for radial_offset, y in cross_section], segment_count)


def make_chamfered_ring(x: float, y: float, z: float, chamfer: float) -> list[Vec3]:
    """Returns a horizontal rectangle at height `y`, with half extents `x` and `z` and chamfered corners."""
    half_ring = [(x - chamfer, y, z), (x, y, z - chamfer), (x, y, chamfer - z), (x - chamfer, y, -z)]
    return half_ring + [(-px, y, -pz) for px, _, pz in half_ring]


def make_box(material: str, width: float, height: float, depth: float, bevel: float = 0) -> Mesh:
    """The base is centered on the origin. Bevels are at 45 degrees, below the default crease threshold."""
    x, z = width / 2, depth / 2
    rings = [make_chamfered_ring(x, bevel, z, bevel), make_chamfered_ring(x, height - bevel, z, bevel)]
    rings = [
        make_chamfered_ring(x - bevel, 0, z - bevel, 0),
        *rings,
        make_chamfered_ring(x - bevel, height, z - bevel, 0),
    ]
    return (
        make_loft(material, rings, False) + make_polygon(material, rings[0][::-1]) + make_polygon(material, rings[-1])
    )


def make_prism(material: str, outline: Polyline, depth: float) -> Mesh:
    """Extrudes a convex, counter-clockwise (x, y) `outline` along Z. A `depth` of 0 gives only the front face."""
    back, front = ([(x, y, z) for x, y in outline] for z in (-depth / 2, depth / 2))
    if depth == 0:
        return make_polygon(material, front)
    return (
        make_loft(material, [back, front], False) + make_polygon(material, back[::-1]) + make_polygon(material, front)
    )


def make_arch(material: str, width: float, height: float, depth: float) -> Mesh:
    """Returns a prism with a semicircular top, for doors and windows."""
    radius = width / 2
    top = [(x, y + height - radius) for x, y in (polar_to_cartesian(radius, 22.5 * i) for i in range(9))]
    return make_prism(material, [(-radius, 0), (radius, 0), *top], depth)


def make_sphere_cluster(
    material: str, spheres: Sequence[tuple[float, float, float, float]], segment_count: int = 16
) -> Mesh:
    """`spheres` are (x, y, z, radius) tuples. Used for foliage, foam and clouds."""
    return sum((make_sphere(material, radius, segment_count).translate(x, y, z) for x, y, z, radius in spheres), Mesh())
