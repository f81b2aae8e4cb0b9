#pragma once

#include <optional>

#include "world/view.h"

namespace celview {

/// The inclusive rectangle of pixels whose centers a box may cover, and the box's maximum inverse depth.
struct ScreenBounds {
    ivec2 min;
    ivec2 max;
    float inverseDepth;

    bool empty() const { return max.x < min.x || max.y < min.y; }
};

/// Projects local points to screen space, with pixel centers at integer coordinates. Inverse depth is near / z in
/// perspective and reversed window depth in orthographic projection: affine in screen space on any plane, 1 on the near
/// plane, and decreasing with distance.
class ScreenProjector {
public:
    ScreenProjector(const View& view, const dmat4& worldFromLocal);

    /// Returns (column * w, row * w, inverse depth * w, w).
    vec4 projectPoint(const vec3& localPosition) const { return matrix_ * vec4(localPosition, 1); }

    /// The half extents of `box` in clip space, for `projectBounds`.
    glm::mat3x4 projectHalfExtents(const Box& box) const {
        return glm::mat3x4(matrix_) * mat3(makeScaleMatrix(box.size() / 2.0));
    }
    /// Returns nullopt if the box is close to the eye or intersects the near plane.
    std::optional<ScreenBounds> projectBounds(const vec3& center, const glm::mat3x4& halfExtents) const;
    ScreenBounds getFullScreenBounds() const { return {ivec2(0), size_ - 1, 1}; }

private:
    mat4 matrix_{1};
    ivec2 size_;
};

/// The screen bounds of the world-space `box`; the full screen if it is close to the eye.
ScreenBounds computeScreenBounds(const View& view, const Box& box);

}  // namespace celview
