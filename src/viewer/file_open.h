#pragma once

#include "viewer/viewer_state.h"

namespace celview {

// Handlers for files that are dropped on the window or selected in a dialog.

/// Dispatches on the file type: opens a scene, model or directory, applies a look, or assigns an image.
void openFile(ViewerState& state, const fs::path& file);

/// Applies `look`, a file path or the name of a built-in look, replacing the previously applied look.
void applyLook(ViewerState& state, const std::string& look);

/// Sets side B of the comparison to `file`: an image, a look file or the name of a built-in look.
void pinComparison(ViewerState& state, const std::string& file);

}  // namespace celview
