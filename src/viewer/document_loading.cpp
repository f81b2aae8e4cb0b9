#include "viewer/document_loading.h"

#include "viewer/notifications.h"
#include "viewer/view_geometry.h"
#include "world/scene_framing.h"

namespace celview {
namespace {

void showInitialNotification(ViewerState& state) {
    EditSession& session = state.session();
    if (session.renderScene().computeAnimationPeriod() > 0)
        showNotification(state, "Space plays the animation; F1 lists every key");
    if (const Warnings warnings = session.loadedScene().collectWarnings(); !warnings.empty()) {
        const std::string suffix =
            warnings.size() > 1 ? fmt::format(" (and {} more, in the Scene tab)", warnings.size() - 1) : "";
        state.document->notification = {warnings[0] + suffix, /*isError=*/true};
    }
    if (const auto reason = diagnoseEmptyView(session.renderScene(), session.camera, state.viewportSize))
        showError(state, *reason);
}

void offerAutosaveRestore(DocumentState& document) {
    const fs::path orphanFile = document.autosave.findOrphanFile();
    if (orphanFile.empty()) return;
    const auto restoreEdits = [&document, orphanFile] {
        EditSession& session = document.session;
        session.replaceEdits(parseJson(readTextFile(orphanFile), orphanFile.string()));
        // A sidecar that is newer than the autosave is not a valid merge base for the restored edits.
        if (getFileStatus(session.document().sidecarPath()) > getFileStatus(orphanFile)) session.clearMergeBase();
        document.autosave.storeEdits(session.edits());
        fs::remove(orphanFile);
    };
    document.dialogs.confirmDialog = {
        fmt::format("celview exited with unsaved edits to {}.",
                    document.session.document().source().displayPath().filename().string()),
        {{"Restore them", restoreEdits}, {"Discard them", [orphanFile] { fs::remove(orphanFile); }}}};
}

void startLoad(DocumentState& document, const DocumentSource& source, bool isReload) {
    document.pendingLoad = {
        std::make_unique<AsyncLoader>(source, document.session.renderScene().assetCache().copyForReload()), isReload,
        document.session.saveCount()};
}

void finishOpen(ViewerState& state, const PendingLoad& load) {
    LoadedScene loadedScene = load.loader->takeResult();
    if (state.document->hasEditsToPreserve())
        throw Error("{}: not opened, because {} was edited during the load; save or discard the unsaved edits first",
                    loadedScene.document.source().displayPath().string(),
                    state.session().document().source().displayPath().string());
    state.document->discardUnsavedEdits();
    replaceDocument(state, std::move(loadedScene));
}

/// Adds `newKeys` to `overriddenKeys`. Keys from earlier reloads remain while still overridden.
void updateOverriddenKeys(DocumentState& document, const std::vector<KeyPath>& newKeys) {
    for (const KeyPath& key : newKeys) {
        if (std::ranges::count(document.overriddenKeys, key) == 0) document.overriddenKeys.push_back(key);
    }
    const EditSession& session = document.session;
    std::erase_if(document.overriddenKeys, [&](const KeyPath& key) {
        return getValueOrNull(session.effectiveJson(), key) == getValueOrNull(session.document().basePatch(), key);
    });
}

void finishReload(ViewerState& state, const PendingLoad& load) {
    DocumentState& document = *state.document;
    if (document.session.saveCount() != load.saveCount) {
        // The load may have read the files before the save, so reset `fileWatcher` to trigger another reload.
        document.fileWatcher = {};
        return;
    }
    try {
        LoadedScene loadedScene = load.loader->takeResult();
        checkNoPartialWrites(document.session.loadedScene().recorder.getDependencies(),
                             loadedScene.recorder.getDependencies());
        updateOverriddenKeys(document, document.session.reload(std::move(loadedScene)));
    } catch (const std::runtime_error& error) {
        document.fileWatcher.recordFailedLoad(load.loader->getDependencies());
        document.loadError = error.what();
        return state.log(document.loadError);
    }
    showNotification(state, "reloaded");
    document.fileWatcher = {};
    document.loadError.clear();
    document.comparison.invalidateRenderScene();
}

void reloadIfFilesChanged(DocumentState& document) {
    if (document.pendingLoad || document.pollTimer.getElapsedSeconds() < document.fileWatcher.getPollInterval()) return;
    document.pollTimer = {};
    if (document.fileWatcher.pollChanges(document.session.loadedScene().recorder.getDependencies()))
        startLoad(document, document.session.document().source(), /*isReload=*/true);
}

}  // namespace

void replaceDocument(ViewerState& state, LoadedScene loadedScene) {
    state.document = std::make_unique<DocumentState>(std::move(loadedScene));
    selectCamera(state, "");
    state.preferences.addRecentFile(state.session().document().source().displayPath());
    state.savePreferences();
    showInitialNotification(state);
    offerAutosaveRestore(*state.document);
}

void openDocument(ViewerState& state, const DocumentSource& source) {
    startLoad(*state.document, source, /*isReload=*/false);
}

bool updateDocument(ViewerState& state) {
    const bool wasLoading = state.document->pendingLoad.has_value();
    if (wasLoading && state.document->pendingLoad->loader->isDone()) {
        const PendingLoad load = *std::exchange(state.document->pendingLoad, std::nullopt);
        runAndReportErrors(state, [&] { load.isReload ? finishReload(state, load) : finishOpen(state, load); });
    }
    DocumentState& document = *state.document;
    reloadIfFilesChanged(document);
    runAndReportErrors(state, [&] {
        document.autosave.storeEdits(document.hasEditsToPreserve() ? document.session.edits() : Json());
    });
    const Warnings warnings = document.session.takeWarnings();
    for (const std::string& warning : warnings) showError(state, warning);
    return wasLoading || !warnings.empty();
}

double getUpdateTimeout(const ViewerState& state) {
    constexpr double kLoadPollSeconds = 0.02;
    const DocumentState& document = *state.document;
    if (document.pendingLoad) return kLoadPollSeconds;
    return std::max(document.fileWatcher.getPollInterval() - document.pollTimer.getElapsedSeconds(), 1e-3);
}

}  // namespace celview
