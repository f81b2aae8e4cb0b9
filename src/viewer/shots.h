#pragma once

#include "render/renderer.h"
#include "viewer/viewer_state.h"

namespace celview {

/// Returns `shotOptions.size` or, for a size of zero, the viewport's size scaled to a height of at least 1080 pixels.
ivec2 computeShotSize(const ViewerState& state, double pixelRatio);

/// Returns the next unused numbered path in the `shots` directory, which is created if missing.
fs::path allocateShotPath(const ViewerState& state);

/// Renders and writes the shots specified by `shotRequest`.
void writeRequestedShots(ViewerState& state, Renderer& renderer, double pixelRatio);

}  // namespace celview
