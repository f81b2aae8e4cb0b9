#pragma once

#include <array>

#include "world/view.h"

namespace celview {

enum class Containment { Outside, Partial, Inside };

/// The frustum of a view, in the local space of `worldFromLocal`.
class Frustum {
public:
    Frustum(const View& view, const dmat4& worldFromLocal);

    /// Conservative: may return true for a box that is slightly outside.
    bool intersectsBox(const Box& box) const { return classifyBox(box) != Containment::Outside; }
    Containment classifyBox(const Box& box) const;
    /// Whether the near plane may intersect `box` within the viewport, exposing its interior.
    bool isClippedByNearPlane(const Box& box) const;

private:
    /// Normals point inward; element 0 is the near plane.
    std::array<dvec4, 6> planes_{};
    Box nearPlaneBounds_;
};

}  // namespace celview
