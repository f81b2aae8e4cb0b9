#pragma once

#include "viewer/ui/controls.h"

namespace celview {

/// Draws a gradient with draggable stops, and a path field for a ramp image that replaces the stops.
void drawRampEditor(ViewerState& state, Ramp ramp, bool isSmooth, const Setter& setValue);

}  // namespace celview
