#pragma once

#include "scene/camera.h"

namespace celview {

/// A camera with an image size and a depth range. View space has x right, y up and z forward.
struct View {
    dvec3 eye{0};
    /// Columns: right, up and forward, in world space.
    dmat3 axes{1};
    bool orthographic = false;
    /// The view window: at depth 1 in perspective projection, at any depth in orthographic projection.
    dvec2 windowMin{-1};
    dvec2 windowMax{1};
    ivec2 size{1};
    double nearPlane = 0;
    double farPlane = 1;
    /// Expands the frustum for culling, in world units.
    double padding = 0;

    /// Clip planes that `camera` does not specify are fitted to `bounds`.
    static View fromCamera(const Camera& camera, ivec2 size, const Box& bounds);

    /// The off-center view of `pixelCount` pixels starting at `origin`, which is measured from the bottom left.
    View getSubview(const dvec2& origin, ivec2 pixelCount) const;

    dvec2 pixelSize() const { return (windowMax - windowMin) / dvec2(size); }
    double computeDepth(const dvec3& point) const { return glm::dot(point - eye, axes[2]); }
    /// The minimum and maximum view-space depth of `box`.
    dvec2 computeDepthRange(const Box& box) const;
    /// The height of a pixel in world units at `depth`.
    double getPixelHeight(double depth) const { return pixelSize().y * (orthographic ? 1 : depth); }

    /// One unit of `DrawVertex::depthBias` subtracts x * inverseDepth + y from inverse depth. `imageHeight` is the
    /// height of the full image.
    vec2 getDepthBiasStep(int imageHeight) const;

    /// Uses reversed-Z: depth is 1 at the near plane and 0 at the far plane, where float precision is highest.
    dmat4 clipFromWorld() const;

    bool operator==(const View&) const = default;
};

/// The minimum and maximum value of the equation of `plane` over `box`.
dvec2 computePlaneDistanceRange(const dvec4& plane, const Box& box);

}  // namespace celview
