#pragma once

#include <array>

#include "core/math.h"

namespace celview {

/// The area of the intersection of the coplanar triangles `a` and `b`. `b` winds clockwise about the unit vector
/// `normal`.
double computeIntersectionArea(const std::array<dvec3, 3>& a, const std::array<dvec3, 3>& b, const dvec3& normal);

}  // namespace celview
