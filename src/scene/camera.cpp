#include "scene/camera.h"

namespace celview {

double Camera::computeViewHeight() const {
    if (projection == Projection::Orthographic && height) return *height;
    return 2 * distance() * std::tan(glm::radians(fov / 2));
}

dmat3 Camera::computeBasis() const {
    const dvec3 backward = glm::normalize(position - target);
    const dvec3 right = normalizeOr(dvec3(backward.z, 0, -backward.x), makeAxisRotation(1, yaw)[0]);
    return {right, glm::cross(backward, right), backward};
}

Camera Camera::orbitAroundTarget(double degrees) const {
    Camera result = *this;
    if (position.x == target.x && position.z == target.z) result.yaw += degrees;
    if (degrees != 0) result.position = target + makeAxisRotation(1, degrees) * (position - target);
    return result;
}

Camera Camera::fitToPoints(const std::vector<dvec3>& framingPoints, double aspectRatio) const {
    constexpr double kMargin = 1.12;
    Box bounds;
    for (const dvec3& point : framingPoints) bounds.add(point);
    if (bounds.empty() || bounds.radius() == 0) {
        const dvec3 center = bounds.empty() ? dvec3(0) : bounds.center();
        return fitToPoints(Box{center - 0.5, center + 0.5}.getCorners(), aspectRatio);
    }

    // Intersect each side plane of the frustum with the view plane through the center of `bounds`.
    const dmat3 worldFromView = computeBasis();
    const dvec2 halfSize = dvec2(aspectRatio, 1) / kMargin;
    const dvec2 slope = halfSize * std::tan(glm::radians(fov / 2));
    const bool isOrthographic = projection == Projection::Orthographic;
    dvec2 minBound(kInfinity);
    dvec2 maxBound(-kInfinity);
    double maxViewZ = 0;
    for (const dvec3& point : framingPoints) {
        const dvec3 viewPosition = (point - bounds.center()) * worldFromView;
        const dvec2 perspectiveOffset = isOrthographic ? dvec2(0) : slope * viewPosition.z;
        minBound = glm::min(minBound, dvec2(viewPosition) - perspectiveOffset);
        maxBound = glm::max(maxBound, dvec2(viewPosition) + perspectiveOffset);
        maxViewZ = std::max(maxViewZ, viewPosition.z);
    }
    const double targetDistance = std::max(getMaxComponent((maxBound - minBound) / 2.0 / slope),
                                           isOrthographic ? bounds.radius() * kMargin : maxViewZ + bounds.radius() / 4);

    // On the unconstrained axis, perspective projection offsets `framingPoints` from the image center; correct
    // `viewCenter` iteratively.
    dvec2 viewCenter = (minBound + maxBound) / 2.0;
    for (int iteration = 0; iteration < 4 && !isOrthographic; ++iteration) {
        Box projectedBounds;
        for (const dvec3& point : framingPoints) {
            const dvec3 viewPosition = (point - bounds.center()) * worldFromView;
            projectedBounds.add(dvec3((dvec2(viewPosition) - viewCenter) / (targetDistance - viewPosition.z), 0));
        }
        viewCenter += dvec2(projectedBounds.center()) * (targetDistance - maxViewZ);
    }

    Camera result = *this;
    result.target = bounds.center() + worldFromView * dvec3(viewCenter, 0);
    result.position = result.target + worldFromView[2] * targetDistance;
    result.nearPlane = result.farPlane = std::nullopt;
    if (isOrthographic)
        result.height = std::max(getMaxComponent((maxBound - minBound) / halfSize), bounds.radius() / 100);
    return result;
}

Camera makeDefaultCamera(const std::vector<dvec3>& framingPoints, double aspectRatio) {
    Camera camera;
    Box bounds;
    for (const dvec3& point : framingPoints) bounds.add(point);
    // Use a higher elevation for flat bounds (a level) than for tall bounds (a character).
    camera.position = {0.5, 3 * bounds.size().y < std::min(bounds.size().x, bounds.size().z) ? 0.8 : 0.45, 1};
    // A narrow field of view reduces perspective distortion of walls and characters.
    camera.fov = 30;
    return camera.fitToPoints(framingPoints, aspectRatio);
}

const ParamTable<Camera>& getCameraTable() {
    static const ParamTable<Camera> table{
        {"position", &Camera::position, "The camera's position in world space. Required."},
        {"target", &Camera::target, "The look-at point and orbit center."},
        {"fov", &Camera::fov, "The vertical field of view.", {.min = 0.01, .max = 179, .unit = "degrees"}},
        {"projection", &Camera::projection, "The projection type.", {.choices = {"perspective", "orthographic"}}},
        {"height",
         &Camera::height,
         "The orthographic view height, in world units. Unset: the height that fov covers at the target.",
         {.positive = true}},
        {"yaw", &Camera::yaw, "The rotation around +Y of a top-down camera.", {.unit = "degrees"}},
        {"near", &Camera::nearPlane,
         "The near clipping plane's distance. Unset: fitted to the scene, or 0.3 with raw edge depth."},
        {"far",
         &Camera::farPlane,
         "The far clipping plane's distance. Unset: fitted to the scene, or 1000 with raw edge depth.",
         {.positive = true}},
    };
    return table;
}

}  // namespace celview
