#pragma once

#include "viewer/viewer_state.h"

namespace celview {

// Save commands and their confirmation dialogs.

/// Calls `onSuccess` after the edits are written.
void saveEdits(
    ViewerState& state, const Action& onSuccess = [] {});
void saveLookAs(ViewerState& state);
void exportRamp(ViewerState& state, const Ramp& ramp, bool smooth);

/// Calls `onSuccess` immediately if there are no unsaved edits, otherwise after the user saves or discards them.
void confirmUnsavedEdits(ViewerState& state, const Action& onSuccess);

/// Returns the directory of the open document, or the current directory for a built-in scene.
fs::path getWorkingDirectory(const ViewerState& state);

}  // namespace celview
