#pragma once

#include <algorithm>

#include "geometry/bounding_tree.h"
#include "world/frustum.h"

namespace celview {

/// Consecutive items of a `BoundingTree` that may be visible, and have one level of detail.
struct VisibleRange {
    uint32_t first = 0;
    uint32_t count = 0;
    /// See `LodChain`.
    int pixelExponent = 0;
    double minDepth = 0;
};

/// Frustum culling and level-of-detail selection in the local space of `worldFromLocal`.
class RangeCuller {
public:
    RangeCuller(const View& view, const dmat4& worldFromLocal);

    const Frustum& frustum() const { return frustum_; }
    dvec2 computeDepthRange(const Box& box) const { return computePlaneDistanceRange(depthPlane_, box); }
    /// The height of a pixel at `depth`, in world units.
    double getPixelSize(double depth) const { return pixelSize_ * (orthographic_ ? 1 : std::max(depth, 0.0)); }

    /// Appends the visible ranges of `tree` to `ranges`. The items' mesh is scaled by at most `scale`, and its pixel
    /// exponents are clamped to `exponentRange`. An item's exponent depends on its leaf alone, not on the frustum, so
    /// the tiles of a large image agree.
    void collectRanges(const BoundingTree& tree, double scale, ivec2 exponentRange,
                       std::vector<VisibleRange>& ranges) const;

private:
    Frustum frustum_;
    /// The dot product of `depthPlane_` with a local point is the view-space depth.
    dvec4 depthPlane_;
    double pixelSize_;
    bool orthographic_;
};

}  // namespace celview
