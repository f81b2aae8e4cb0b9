#pragma once

#include "viewer/viewer_state.h"

namespace celview {

void drawShootTab(ViewerState& state);

}  // namespace celview
