#pragma once

#include "viewer/viewer_state.h"

namespace celview {

/// Replaces `state.document` with a new state for `loadedScene`, and reports the load warnings and any autosave.
void replaceDocument(ViewerState& state, LoadedScene loadedScene);

/// Starts loading `source` asynchronously. `updateDocument` then replaces the open document without confirmation.
void openDocument(ViewerState& state, const DocumentSource& source);

/// Completes a finished load, polls for file changes and autosaves. Returns whether a redraw is needed.
bool updateDocument(ViewerState& state);

/// Returns the time in seconds until `updateDocument` must be called again.
double getUpdateTimeout(const ViewerState& state);

}  // namespace celview
