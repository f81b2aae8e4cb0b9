#pragma once

#include "scene/camera.h"

namespace celview {

// `dragDelta` is in viewport heights, with +y down. Orbit and zoom preserve the screen position of `pivot`.

Camera orbitCamera(const Camera& camera, const dvec2& dragDelta, const dvec3& pivot);

/// Translates the camera so that points at the depth of `pivot` follow the cursor.
Camera panCamera(const Camera& camera, const dvec2& dragDelta, const dvec3& pivot);

/// Positive `scrollSteps` zoom in.
Camera zoomCamera(const Camera& camera, double scrollSteps, const dvec3& pivot);

/// `localOffset` is (right, world up, forward), in multiples of the distance to the target.
Camera flyCamera(const Camera& camera, const dvec3& localOffset);

/// Returns `camera` orbited around its target to `azimuthDegrees` from +Z and `elevationDegrees` above the XZ plane.
Camera setOrbitAngles(const Camera& camera, double azimuthDegrees, double elevationDegrees);

/// Switches between perspective and orthographic projection, preserving the view height at the target.
Camera toggleProjection(const Camera& camera);

}  // namespace celview
