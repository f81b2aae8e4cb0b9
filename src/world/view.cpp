#include "world/view.h"

#include <algorithm>

namespace celview {

dvec2 computePlaneDistanceRange(const dvec4& plane, const Box& box) {
    const double centerDistance = glm::dot(dvec3(plane), box.center()) + plane.w;
    const double extent = glm::dot(glm::abs(dvec3(plane)), box.size()) / 2;
    return {centerDistance - extent, centerDistance + extent};
}

View View::fromCamera(const Camera& camera, ivec2 size, const Box& bounds) {
    View view;
    view.eye = camera.position;
    view.axes = camera.computeBasis();
    view.axes[2] = -view.axes[2];
    view.orthographic = camera.projection == Projection::Orthographic;
    view.size = size;
    const double height = camera.computeViewHeight() / (view.orthographic ? 1 : camera.distance());
    view.windowMax = dvec2(height * size.x / size.y, height) / 2.0;
    view.windowMin = -view.windowMax;

    const Box contentBounds = bounds.empty() ? Box{camera.target, camera.target} : bounds;
    const double depthMargin =
        0.05 * std::max(contentBounds.radius(), std::min(camera.computeViewHeight(), camera.distance()));
    const dvec2 depthRange = view.computeDepthRange(contentBounds) + dvec2(-depthMargin, depthMargin);
    view.farPlane = camera.farPlane.value_or(view.orthographic ? depthRange.y : std::max(depthRange.y, depthMargin));
    const double minNearPlane = view.orthographic ? -kInfinity : std::min(camera.distance(), view.farPlane) / 1000;
    view.nearPlane = camera.nearPlane.value_or(std::max(depthRange.x, minNearPlane));
    // An explicit clip plane may lie beyond the fitted one.
    if (view.nearPlane >= view.farPlane) {
        if (camera.farPlane && !camera.nearPlane) view.nearPlane = view.farPlane / 2;
        view.farPlane = std::max(view.farPlane, view.nearPlane + std::max(std::abs(view.nearPlane), depthMargin));
    }
    return view;
}

View View::getSubview(const dvec2& origin, ivec2 pixelCount) const {
    View result = *this;
    result.windowMin = windowMin + origin * pixelSize();
    result.windowMax = windowMin + (origin + dvec2(pixelCount)) * pixelSize();
    result.size = pixelCount;
    return result;
}

dvec2 View::computeDepthRange(const Box& box) const {
    return computePlaneDistanceRange(dvec4(axes[2], 0), box.translateBy(-eye));
}

vec2 View::getDepthBiasStep(int imageHeight) const {
    // About half a pixel at 1080p: larger than the rounding error, and too small to be visible.
    constexpr double kBiasFraction = 4e-4;
    return orthographic ? vec2(0, kBiasFraction * pixelSize().y * imageHeight / (farPlane - nearPlane))
                        : vec2(kBiasFraction, 0);
}

dmat4 View::clipFromWorld() const {
    const dvec2 scale = 2.0 / (windowMax - windowMin);
    const dvec2 offset = -(windowMax + windowMin) / (windowMax - windowMin);
    const double range = farPlane - nearPlane;
    dmat4 clipFromView(0);
    clipFromView[0].x = scale.x;
    clipFromView[1].y = scale.y;
    if (orthographic) {
        clipFromView[2].z = -1 / range;
        clipFromView[3] = dvec4(offset, farPlane / range, 1);
    } else {
        clipFromView[2] = dvec4(offset, -nearPlane / range, 1);
        clipFromView[3].z = nearPlane * farPlane / range;
    }
    const dmat3 viewFromWorld = glm::transpose(axes);
    return clipFromView * makeAffineMatrix(viewFromWorld, -(viewFromWorld * eye));
}

}  // namespace celview
