#include "world/screen_projection.h"

namespace celview {

ScreenProjector::ScreenProjector(const View& view, const dmat4& worldFromLocal) : size_(view.size) {
    dmat4 rows = glm::transpose(view.clipFromWorld() * worldFromLocal);
    for (int axis = 0; axis < 2; ++axis) rows[axis] = (rows[axis] + rows[3]) * (view.size[axis] / 2.0) - rows[3] / 2.0;
    // Inverse depth is 1 on the near plane with either projection.
    if (!view.orthographic) rows[2] = {0, 0, 0, view.nearPlane};
    matrix_ = glm::transpose(rows);
}

std::optional<ScreenBounds> ScreenProjector::projectBounds(const vec3& center, const glm::mat3x4& halfExtents) const {
    const vec4 clip = matrix_ * vec4(center, 1);
    const float minW = clip.w - std::abs(halfExtents[0].w) - std::abs(halfExtents[1].w) - std::abs(halfExtents[2].w);
    if (minW <= clip.w / 2) return std::nullopt;
    // A corner's offset from `screenCenter` is (d.xyz - screenCenter * d.w) / w, where d is its offset in clip space.
    const vec3 screenCenter = vec3(clip) / clip.w;
    vec3 extent(0);
    for (int i = 0; i < 3; ++i) extent += glm::abs(vec3(halfExtents[i]) - screenCenter * halfExtents[i].w);
    extent /= minW;
    if (!(screenCenter.z + extent.z < 1)) return std::nullopt;
    // OpenGL guarantees only 4 bits of sub-pixel precision for vertex positions.
    const vec2 paddedExtent = vec2(extent) + 1.0F / 16;
    return ScreenBounds{glm::clamp(glm::ceil(vec2(screenCenter) - paddedExtent), vec2(0), vec2(size_)),
                        glm::clamp(glm::floor(vec2(screenCenter) + paddedExtent), vec2(-1), vec2(size_ - 1)),
                        screenCenter.z + extent.z};
}

ScreenBounds computeScreenBounds(const View& view, const Box& box) {
    const ScreenProjector projector(view, makeAffineMatrix(dmat3(1), box.center()));
    return projector.projectBounds(vec3(0), projector.projectHalfExtents(box))
        .value_or(projector.getFullScreenBounds());
}

}  // namespace celview
