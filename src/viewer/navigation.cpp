#include "viewer/navigation.h"

namespace celview {

Camera orbitCamera(const Camera& camera, const dvec2& dragDelta, const dvec3& pivot) {
    constexpr double kDegreesPerViewportHeight = 200;
    // Below 90 degrees, to avoid the singularity at the poles, where the view would flip.
    constexpr double kMaxElevationDegrees = 89.9;
    const dmat3 axes = camera.computeBasis();
    const double azimuthDegrees =
        glm::degrees(std::atan2(-axes[0].z, axes[0].x)) - dragDelta.x * kDegreesPerViewportHeight;
    const double elevationDegrees =
        glm::degrees(std::asin(std::clamp(axes[2].y, -1.0, 1.0))) + dragDelta.y * kDegreesPerViewportHeight;
    const dmat3 rotation =
        makeAxisRotation(1, azimuthDegrees) *
        makeAxisRotation(0, -std::clamp(elevationDegrees, -kMaxElevationDegrees, kMaxElevationDegrees)) *
        glm::transpose(axes);
    Camera newCamera = camera;
    newCamera.position = pivot + rotation * (camera.position - pivot);
    newCamera.target = pivot + rotation * (camera.target - pivot);
    return newCamera;
}

Camera panCamera(const Camera& camera, const dvec2& dragDelta, const dvec3& pivot) {
    const dmat3 axes = camera.computeBasis();
    const double depthScale = camera.projection == Projection::Perspective
                                  ? glm::dot(camera.position - pivot, axes[2]) / camera.distance()
                                  : 1;
    const dvec3 translation = axes * dvec3(-dragDelta.x, dragDelta.y, 0) * camera.computeViewHeight() * depthScale;
    Camera newCamera = camera;
    newCamera.position += translation;
    newCamera.target += translation;
    return newCamera;
}

Camera zoomCamera(const Camera& camera, double scrollSteps, const dvec3& pivot) {
    const double zoomFactor = std::pow(0.88, scrollSteps);
    Camera newCamera = camera;
    newCamera.position = pivot + (camera.position - pivot) * zoomFactor;
    newCamera.target = pivot + (camera.target - pivot) * zoomFactor;
    if (newCamera.height) *newCamera.height *= zoomFactor;
    // Limit the distance so that `position` and `target` remain distinct in double precision.
    const bool inRange =
        newCamera.distance() > 1e-9 * std::max(glm::length(camera.target), 1e-3) && newCamera.distance() < 1e12;
    return inRange ? newCamera : camera;
}

Camera flyCamera(const Camera& camera, const dvec3& localOffset) {
    const dmat3 axes = camera.computeBasis();
    const dvec3 translation =
        (axes[0] * localOffset.x + dvec3(0, localOffset.y, 0) - axes[2] * localOffset.z) * camera.distance();
    Camera newCamera = camera;
    newCamera.position += translation;
    newCamera.target += translation;
    return newCamera;
}

Camera setOrbitAngles(const Camera& camera, double azimuthDegrees, double elevationDegrees) {
    Camera newCamera = camera;
    newCamera.position = camera.target + makeAxisRotation(1, azimuthDegrees) * makeAxisRotation(0, -elevationDegrees) *
                                             dvec3(0, 0, camera.distance());
    newCamera.yaw = 0;
    return newCamera;
}

Camera toggleProjection(const Camera& camera) {
    Camera newCamera = camera;
    newCamera.height = newCamera.nearPlane = newCamera.farPlane = std::nullopt;
    newCamera.projection =
        camera.projection == Projection::Perspective ? Projection::Orthographic : Projection::Perspective;
    newCamera.position = camera.target + (camera.position - camera.target) *
                                             (camera.computeViewHeight() / newCamera.computeViewHeight());
    return newCamera;
}

}  // namespace celview
