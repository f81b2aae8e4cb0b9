#pragma once

#include "scene/param.h"

namespace celview {

enum class Projection { Perspective, Orthographic };

struct Camera {
    dvec3 position{0, 0, 1};
    dvec3 target{0};
    double fov = 45;
    Projection projection = Projection::Perspective;
    std::optional<double> height;
    std::optional<double> nearPlane;
    std::optional<double> farPlane;

    double yaw = 0;

    double distance() const { return glm::distance(position, target); }
    /// The height of the view frustum at `target`, in world units.
    double computeViewHeight() const;
    /// The columns are the right, up and backward vectors. For a top-down view, up is -Z.
    dmat3 computeBasis() const;
    /// Returns a copy rotated by `degrees` around the Y axis through `target`, counterclockwise from above.
    Camera orbitAroundTarget(double degrees) const;
    /// Returns a copy translated so that `framingPoints` fill an image of `aspectRatio` (width / height).
    Camera fitToPoints(const std::vector<dvec3>& framingPoints, double aspectRatio) const;

    bool operator==(const Camera&) const = default;
};

const ParamTable<Camera>& getCameraTable();

/// Returns a front view of `framingPoints`, offset slightly up and to the right.
Camera makeDefaultCamera(const std::vector<dvec3>& framingPoints, double aspectRatio);

}  // namespace celview
