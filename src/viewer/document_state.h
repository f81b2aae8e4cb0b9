#pragma once

#include <deque>

#include "core/stopwatch.h"
#include "viewer/async_loader.h"
#include "viewer/autosave.h"
#include "viewer/comparison.h"
#include "viewer/dialog_state.h"
#include "viewer/file_watcher.h"
#include "viewer/selection.h"

namespace celview {

/// A transient message (toast) drawn over the viewport.
struct Notification {
    std::string text;
    bool isError = false;
    Stopwatch age{};

    double getRemainingSeconds() const { return text.empty() ? 0 : (isError ? 10 : 5) - age.getElapsedSeconds(); }
};

struct ShotOptions {
    /// The shot size in pixels. A `size` of zero selects the viewport's aspect ratio.
    ivec2 size{0};
    bool transparent = false;
};

enum class Tool { Select, EdgeInspector, Eyedropper };
enum class ShotRequest { None, CurrentView, AllCameras };

/// An asynchronous load: a reload of the open document, or another document that will replace the open document.
struct PendingLoad {
    std::unique_ptr<AsyncLoader> loader;
    bool isReload = false;
    /// `EditSession::saveCount` when the load started.
    size_t saveCount = 0;
};

/// All viewer state that belongs to the open document. Opening another document replaces the whole object.
struct DocumentState {
    /// If the document is a shot, the shot metadata initializes `shotOptions`, `channel` and the playback time.
    explicit DocumentState(LoadedScene loadedScene);

    /// Whether there are unsaved edits that the user has not chosen to discard.
    bool hasEditsToPreserve() const { return session.hasUnsavedEdits() && session.edits() != discardedEdits; }
    /// Marks the current unsaved edits as discarded and deletes the autosave file.
    void discardUnsavedEdits();

    EditSession session;
    Selection selection;
    Comparison comparison;
    ShotOptions shotOptions;
    Channel channel = Channel::Color;
    Tool tool = Tool::Select;
    /// The changes made by the last applied look, which are reverted before the next look is applied.
    std::vector<JsonDifference> appliedLookChanges;
    /// The built-in name or the file name of the last applied look.
    std::string appliedLookName;

    /// The file written by the last save, and the default for the next save.
    fs::path saveTarget;
    Autosave autosave;
    Json discardedEdits;

    FileWatcher fileWatcher;
    Stopwatch pollTimer;
    std::optional<PendingLoad> pendingLoad;
    /// The error of the last reload; empty once a reload succeeds.
    std::string loadError;
    /// Keys that changed in the scene file on reload but are overridden by the sidecar or an edit.
    std::vector<KeyPath> overriddenKeys;

    DialogState dialogs;
    Notification notification;
    std::deque<Action> actionQueue;
    ShotRequest shotRequest = ShotRequest::None;
    /// The position of the eyedropper click, and the callback that receives the color.
    std::optional<dvec2> colorPickPosition;
    std::function<void(const Color&)> onColorPicked;

    /// The key of the parameter that the Look tab scrolls to in the next frame.
    KeyPath revealedKey;
    /// The parameter of the last `revealedKey`.
    const ParamInfo* highlightedParam = nullptr;
    /// The contents of the Scene tab's text fields.
    std::string newCameraName;
    std::string outlinerSearch;
};

}  // namespace celview
