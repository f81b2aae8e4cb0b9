#pragma once

#include "render/frame_params.h"
#include "viewer/viewer_state.h"

namespace celview {

/// Returns the size of the centered rectangle of the viewport that a shot captures.
dvec2 computeShotViewportSize(const ViewerState& state);

/// Returns the viewport as a region that extends beyond the shot, so that edges and background match the shot's.
FrameParams makeFrameParams(const ViewerState& state, double pixelRatio);

/// Returns the view at one pixel per window coordinate unit.
View makeViewportView(const ViewerState& state);

/// Returns the nearest surface at `position`, which is in window coordinates.
std::optional<RayHit> pickSurface(ViewerState& state, const dvec2& position);

/// Switches to the camera `name`, or to the scene's default camera if `name` is empty.
void selectCamera(ViewerState& state, const std::string& name);

}  // namespace celview
