#pragma once

#include "viewer/document_state.h"
#include "viewer/preferences.h"

namespace celview {

enum class Tab { Look, Scene, Compare, Shoot };

/// The viewer's state, excluding the window and GL objects, so that commands and reloading can be tested headless.
/// All members except `document` persist when another document is opened.
struct ViewerState {
    using LogCallback = std::function<void(const std::string&)>;
    ViewerState(
        LoadedScene loadedScene, const dvec2& initialViewportSize, Preferences& userPreferences,
        LogCallback logCallback = [](const std::string& /*text*/) {});
    /// `ViewerState` is not copyable or movable, because dialog callbacks and queued actions hold references to the
    /// object.
    ViewerState(const ViewerState&) = delete;
    ViewerState& operator=(const ViewerState&) = delete;

    EditSession& session() { return document->session; }
    const EditSession& session() const { return document->session; }

    /// Defers `action` to `runQueuedActions`, because the UI holds references into the scene during drawing.
    void enqueueAction(Action action) { document->actionQueue.push_back(std::move(action)); }
    void runQueuedActions();
    /// Writes `preferences`. A write error is logged, not thrown.
    void savePreferences() const;

    /// `document` is never null. A reference to `*document` is valid until the next `updateDocument`.
    std::unique_ptr<DocumentState> document;

    LogCallback log;
    Preferences& preferences;
    /// The viewport size in window coordinates.
    dvec2 viewportSize;
    bool helpVisible = false;

    // Requests that the window handles in the next frame.
    std::optional<Tab> requestedTab;
    bool searchFocusRequested = false;
    std::string clipboardText;
    bool quitRequested = false;
};

}  // namespace celview
