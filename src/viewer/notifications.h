#pragma once

#include "viewer/viewer_state.h"

namespace celview {

/// Displays `text` over the viewport and passes `text` to `state.log`.
void showNotification(ViewerState& state, std::string text);

/// Displays `text` as an error. `text` is logged unless equal to the current notification.
void showError(ViewerState& state, std::string text);

/// Runs `action` and displays any exception as an error, so that the viewer keeps running with its unsaved edits.
void runAndReportErrors(ViewerState& state, const Action& action);

}  // namespace celview
