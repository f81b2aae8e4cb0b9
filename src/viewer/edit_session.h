#pragma once

#include "app/scene_loader.h"
#include "document/layer_merge.h"
#include "viewer/merge_bases.h"
#include "viewer/playback.h"
#include "viewer/undo_history.h"
#include "viewer/visibility.h"

namespace celview {

/// Version counters of a `RenderScene`, from which a viewport determines which passes to redraw.
struct Revision {
    uint64_t geometry = 0;
    uint64_t edges = 0;

    /// Returns a revision that differs from all previous revisions.
    static Revision makeUnique();
    bool operator==(const Revision&) const = default;
};

/// An open document with its edits and undo history. Independent of the window and GL.
class EditSession {
public:
    /// If the document is a shot, `visibility` is initialized from the shot's visibility overrides.
    explicit EditSession(LoadedScene loadedScene);

    const LoadedScene& loadedScene() const { return loadedScene_; }
    const Document& document() const { return loadedScene_.document; }
    RenderScene& renderScene() { return loadedScene_.renderScene; }
    const Scene& scene() const { return loadedScene_.renderScene.scene(); }
    /// The document as rendered: with the active edits and the visibility overrides applied.
    const Json& effectiveJson() const { return effectiveJson_; }
    Revision revision() const { return revision_; }

    Camera camera;
    Playback playback;

    /// Sets `key` to `value`; with an empty `key`, applies `value` as a merge patch. Throws and changes nothing if
    /// `value` is invalid.
    void applyEdit(const KeyPath& key, const Json& value);
    /// Restores the base document's value of `key`.
    void resetToBaseValue(const KeyPath& key) { applyEdit(key, getValueOrNull(document().basePatch(), key)); }
    const Json& edits() const { return edits_; }
    /// Edits that are invalid for the current scene are kept inactive, with a warning, until valid again.
    void replaceEdits(const Json& edits);

    /// Commits the edits since the previous call as one undo step.
    void endGesture();
    const UndoHistory& history() const { return history_; }
    void undo() { applyValidEdits(history_.undo(edits_)); }
    void redo() { applyValidEdits(history_.redo(edits_)); }

    bool hasUnsavedEdits() const { return edits_ != savedEdits_; }
    bool isUnsaved(const KeyPath& key) const;
    /// Merges the edits into `request.file` on disk. Returns the unresolved conflicts, and writes nothing if there are
    /// any.
    [[nodiscard]] std::vector<MergeConflict> save(const SaveRequest& request);
    /// Reverts the edits of `conflicts` as one undo step. A conflicting camera is kept under a new name.
    void revertConflictingEdits(const std::vector<MergeConflict>& conflicts);
    /// Makes the next save report a conflict for any sidecar value that the save would replace.
    void clearMergeBase() { mergeBases_[document().sidecarPath()] = Json::object(); }
    size_t saveCount() const { return saveCount_; }
    /// While `shouldShow`, the scene is rendered with `savedEdits_` instead of `edits_`.
    void setShowsSavedState(bool shouldShow);
    bool showsSavedState() const { return showsSavedState_; }

    const Visibility& visibility() const { return visibility_; }
    void setVisibility(Visibility visibility);

    /// Replaces the scene with a reload of the same file and rebases the edits. Returns the changed keys that are
    /// overridden.
    std::vector<KeyPath> reload(LoadedScene loadedScene);

    /// Returns the warnings added since the previous call.
    Warnings takeWarnings();

private:
    void updateRenderScene(const Json& edits, EditPhase phase = EditPhase::Committed);
    void applyValidEdits(const Json& edits);
    /// Returns `json` without the visibility overrides of an opened shot, which `visibility_` holds instead.
    Json removeShotVisibility(Json json) const;
    LayerChanges listChangesToSave(const SaveRequest& request, const Json& patchOnDisk) const;
    /// Stores saved changes in the document's layer of `file`.
    void moveEditsToLayer(const fs::path& file, LayerChanges changes);

    LoadedScene loadedScene_;
    Json effectiveJson_;
    Json edits_ = Json::object();
    Json savedEdits_ = Json::object();
    /// The keys of edits that are invalid for the current scene.
    std::set<KeyPath> inactiveKeys_;
    UndoHistory history_;
    MergeBases mergeBases_{loadedScene_.document};
    fs::path lastSavedFile_;
    size_t saveCount_ = 0;
    Visibility visibility_;
    bool showsSavedState_ = false;
    Revision revision_ = Revision::makeUnique();
    Warnings pendingWarnings_;
    Warnings reportedWarnings_ = loadedScene_.collectWarnings();
    Revision reportedRevision_ = revision_;
};

}  // namespace celview
