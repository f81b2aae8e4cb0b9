// The members of EditSession that save edits, by a three-way merge.

#include "document/layer_file.h"
#include "scene/look.h"
#include "viewer/edit_session.h"

namespace celview {
namespace {

bool isResolved(const MergeConflict& conflict, const std::vector<MergeConflict>& resolvedConflicts) {
    return std::ranges::any_of(resolvedConflicts, [&](const MergeConflict& other) {
        return other.key == conflict.key && other.fileValue == conflict.fileValue;
    });
}

/// Returns `name` with its numeric suffix replaced by the lowest integer from 2 that is unused in `cameras`.
std::string findUnusedCameraName(const Json& cameras, const std::string& name) {
    const std::string stem = name.substr(0, name.find_last_not_of("0123456789") + 1);
    for (int suffix = 2;; ++suffix) {
        if (std::string candidate = stem + std::to_string(suffix); !cameras.contains(candidate)) return candidate;
    }
}

}  // namespace

LayerChanges EditSession::listChangesToSave(const SaveRequest& request, const Json& patchOnDisk) const {
    const Json lowerLayers = document().mergeLayersBelow(request.file);
    const auto applyEdits = [&](const Json& edits) {
        return removeShotVisibility(applyMergePatch(document().json(), edits));
    };
    using RedundantValues = LayerChanges::RedundantValues;
    LayerChanges changesToSave(
        lowerLayers, applyEdits(edits_),
        request.file == document().sidecarPath() ? RedundantValues::Omit : RedundantValues::Keep);
    changesToSave.addChangesFrom(applyEdits(savedEdits_));
    if (request.file != lastSavedFile_) changesToSave.addChangesFrom(applyEdits(Json::object()));
    if (!request.includesOptions) return changesToSave;

    // A shot replaces the sidecar layer, so restoring the shot's settings also reverts later changes to the sidecar.
    const bool restoresShot = document().shotMetadata() && request.file == document().sidecarPath();
    Json previousJson =
        applyMergePatch(lowerLayers, restoresShot ? patchOnDisk : document().getLayerPatch(request.file));
    eraseValue(previousJson, {"map", "layers"});
    const Json currentJson = applyEdits(edits_);
    for (const char* section : {"cameras", "materials", "objects", "tiles"}) {
        // Entries that exist only in the sidecar are preserved.
        const Json entries = restoresShot ? getValueOrNull(previousJson, {section}) : Json();
        for (const auto& [name, entry] : entries.items()) {
            if (findValue(currentJson, {section, name}) == nullptr &&
                findValue(lowerLayers, {section, name}) == nullptr)
                previousJson[section].erase(name);
        }
    }
    if (request.includesSidecarLook) {
        const Json look = extractLook(scene());
        const Json patch = document().getLayerPatch(request.file);
        for (const KeyPath& key : collectLeafPaths(document().getLayerPatch(document().sidecarPath()))) {
            const bool isMaterialLink = key.size() > 2 && (key[2] == "material" || key[2] == "parts");
            if ((look.contains(key[0]) || isMaterialLink) && !findOverride(patch, key)) eraseValue(previousJson, key);
        }
    }
    changesToSave.addChangesFrom(previousJson);
    std::erase_if(changesToSave.changes, [](const JsonDifference& change) { return change.key[0] == "$schema"; });
    if (document().hasRowsFromOption())
        changesToSave.changes.push_back({{"map", "layers"}, nullptr, document().overrideRows()});
    return changesToSave;
}

std::vector<MergeConflict> EditSession::save(const SaveRequest& request) {
    const fs::path& path = request.file;
    const FileStatus statusBeforeSave = getFileStatus(path);
    const LayerFile file(path);
    LayerChanges changes = listChangesToSave(request, file.patch());

    const bool isLayer = std::ranges::count(document().listLayerFiles(), path) > 0;
    const Json savedDocument = applyMergePatch(document().json(), savedEdits_);
    std::vector<MergeConflict> conflicts;
    std::erase_if(changes.changes, [&](const JsonDifference& change) {
        if (!changes.isConflict(change, mergeBases_[path], file.patch())) return false;
        MergeConflict conflict{change.key, change.b, changes.evaluateLayer(file.patch(), change.key)};
        // A file that was not loaded has no merge base. There is no conflict if the file contains the value that the
        // edit replaced.
        const bool wasDisplayed = !isLayer && conflict.fileValue == getValueOrNull(savedDocument, change.key);
        if (wasDisplayed || isResolved(conflict, request.resolvedToEdit)) return false;
        if (!isResolved(conflict, request.resolvedToFile)) conflicts.push_back(std::move(conflict));
        return true;
    });
    if (!conflicts.empty()) return conflicts;

    const std::string text = file.writePatch(changes.applyToLayer(file.patch()));
    mergeBases_[path] = changes.applyToLayer(mergeBases_[path]);
    lastSavedFile_ = path;
    ++saveCount_;
    if (isLayer) {
        // If another process modified the file, leave the dependency record stale so that the file is reloaded.
        if (loadedScene_.recorder.getDependencies()[fs::absolute(path)].status == statusBeforeSave)
            loadedScene_.recorder.recordDependency(path, {getFileStatus(path), computeContentHash(text)});
        moveEditsToLayer(path, std::move(changes));
    }
    savedEdits_ = edits_;
    return {};
}

void EditSession::moveEditsToLayer(const fs::path& file, LayerChanges changes) {
    // The document must stay valid, so inactive edits are not moved to the layer.
    std::erase_if(changes.changes, [&](const JsonDifference& change) {
        KeyPath key = change.key;
        while (!key.empty() && !inactiveKeys_.contains(key)) key.pop_back();
        return !key.empty();
    });
    const Json previousDocument = document().json();
    loadedScene_.document.setLayerPatch(file, changes.applyToLayer(document().getLayerPatch(file)));
    // Each undo step must produce the same document as before.
    const auto convertEdits = [&](const Json& edits) {
        return computeEdits(document().json(), applyMergePatch(previousDocument, edits));
    };
    history_.transformSnapshots(convertEdits);
    edits_ = convertEdits(edits_);
}

void EditSession::revertConflictingEdits(const std::vector<MergeConflict>& conflicts) {
    const Json savedDocument = applyMergePatch(document().json(), savedEdits_);
    Json revertedDocument = applyMergePatch(document().json(), edits_);
    for (const auto& [key, editedValue, fileValue] : conflicts) {
        const Json savedValue = getValueOrNull(savedDocument, key);
        if (isCameraKey(key) && editedValue.is_object() && savedValue != editedValue)
            revertedDocument["cameras"][findUnusedCameraName(revertedDocument["cameras"], key[1])] = editedValue;
        savedValue.is_null() ? eraseValue(revertedDocument, key)
                             : void(getOrCreateValue(revertedDocument, key) = savedValue);
    }
    replaceEdits(computeEdits(document().json(), revertedDocument));
    endGesture();
}

}  // namespace celview
