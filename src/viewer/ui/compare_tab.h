#pragma once

#include "viewer/viewer_state.h"

namespace celview {

/// Draws the controls that select side B, and the table of differences between A and B.
void drawCompareTab(ViewerState& state);

}  // namespace celview
