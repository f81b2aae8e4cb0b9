#pragma once

#include "viewer/ui/widgets.h"
#include "viewer/viewer_state.h"

namespace celview {

/// Receives a control's new value. The eyedropper and the file dialog call the `Setter` in a later frame.
using Setter = std::function<void(const Json&)>;

/// Draws the control for `param.type`.
void drawParameterControl(ViewerState& state, const ParamInfo& param, const Json& value, const Setter& setValue);

/// Draws a hex field, a color picker and an eyedropper button.
void drawColorControl(ViewerState& state, Color color, const std::function<void(const Color&)>& setValue);

/// Draws a path field and a button that opens the file dialog.
void drawImageControl(ViewerState& state, const fs::path& path, const char* placeholder, const Setter& setValue);

}  // namespace celview
