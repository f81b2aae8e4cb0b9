#pragma once

#include <span>
#include <vector>

#include "core/math.h"

namespace celview {

/// Returns the normal of `polygon`, scaled by twice the polygon's area.
dvec3 computeAreaVector(std::span<const vec3> polygon);

/// Triangulates `polygon`, which may be concave or have holes joined by bridge edges, into n - 2 triangles of the same
/// winding. Sets `triangles` to three indices into `polygon` per triangle.
void triangulatePolygon(std::span<const vec3> polygon, std::vector<uint32_t>& triangles);

}  // namespace celview
