#pragma once

#include "viewer/viewer_state.h"

namespace celview {

/// Draws the cameras, the timeline and the outliner.
void drawSceneTab(ViewerState& state);

}  // namespace celview
