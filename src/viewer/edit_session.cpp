#include "viewer/edit_session.h"

#include "document/visibility_overrides.h"
#include "scene/schema.h"

namespace celview {

Revision Revision::makeUnique() {
    static uint64_t lastId = 0;
    return {++lastId, 0};
}

EditSession::EditSession(LoadedScene loadedScene)
    : loadedScene_(std::move(loadedScene)), effectiveJson_(document().json()) {
    if (document().shotMetadata()) visibility_ = Visibility::fromShot(effectiveJson_, document().basePatch());
}

Json EditSession::removeShotVisibility(Json json) const {
    if (!document().shotMetadata()) return json;
    for (const JsonDifference& visibilityOverride : findVisibilityOverrides(document().json(), document().basePatch()))
        visibilityOverride.b.is_null() ? eraseValue(json, visibilityOverride.key)
                                       : void(getOrCreateValue(json, visibilityOverride.key) = visibilityOverride.b);
    return json;
}

void EditSession::updateRenderScene(const Json& edits, EditPhase phase) {
    Json activeEdits = showsSavedState_ ? savedEdits_ : edits;
    for (const KeyPath& key : inactiveKeys_) eraseValue(activeEdits, key);
    Json targetJson = removeShotVisibility(applyMergePatch(document().json(), activeEdits));
    targetJson.merge_patch(visibility_.makePatch(targetJson, document().map()));
    const bool commitsUvTransform = phase == EditPhase::Committed && renderScene().materials().isUvTransformDragging();
    if (targetJson == effectiveJson_ && !commitsUvTransform) return;
    renderScene().applyEdits(document(), computeMergePatch(document().json(), targetJson), phase);
    const auto invalidatesOnlyEdges = [](const KeyPath& key) {
        return getInvalidationScope(key) == InvalidationScope::Edges;
    };
    if (!commitsUvTransform && std::ranges::all_of(computeJsonDifferences(effectiveJson_, targetJson),
                                                   invalidatesOnlyEdges, &JsonDifference::key)) {
        ++revision_.edges;
    } else {
        revision_ = Revision::makeUnique();
    }
    effectiveJson_ = std::move(targetJson);
}

void EditSession::applyValidEdits(const Json& edits) {
    const std::set<KeyPath> previousInactiveKeys = std::exchange(inactiveKeys_, {});
    const auto deactivateEdits = [&](const KeyError& errors) {
        const size_t inactiveCount = inactiveKeys_.size();
        for (const KeyError& error : errors.listErrors()) {
            if (findValue(edits, error.key) == nullptr || !inactiveKeys_.insert(error.key).second) continue;
            if (!previousInactiveKeys.contains(error.key))
                pendingWarnings_.push_back(fmt::format(
                    "{}: the edit is invalid for the current scene; the edit is kept inactive until it becomes valid",
                    formatKeyPath(error.key)));
        }
        return inactiveKeys_.size() > inactiveCount;
    };
    retryWithoutStaleKeys([&] { updateRenderScene(edits); }, deactivateEdits);
    edits_ = computeEdits(document().json(), applyMergePatch(document().json(), edits));
}

void EditSession::applyEdit(const KeyPath& key, const Json& value) {
    Json patch;
    getOrCreateValue(patch, key) = value;
    validateDocument(patch, "edit");
    transformPaths(patch, [&](const std::string& path) {
        return resolvePath(isBuiltin(document().source().file) ? "" : getParentDirectory(document().source().file),
                           path)
            .generic_string();
    });
    Json edits = computeEdits(document().json(), applyMergePatch(applyMergePatch(document().json(), edits_), patch));
    if (edits == edits_) return;
    setShowsSavedState(false);
    updateRenderScene(edits, EditPhase::Interactive);
    history_.recordChange(edits_);
    edits_ = std::move(edits);
}

void EditSession::endGesture() {
    history_.endGesture(edits_);
    if (renderScene().materials().isUvTransformDragging()) updateRenderScene(edits_);
}

void EditSession::replaceEdits(const Json& edits) {
    validateDocument(edits, "edits");
    history_.recordChange(edits_);
    applyValidEdits(edits);
}

bool EditSession::isUnsaved(const KeyPath& key) const {
    const auto getEditedValue = [&](const Json& edits) {
        KeyPath path;
        for (const std::string& component : key) {
            path.push_back(component);
            const Json* value = findValue(edits, path);
            if (value == nullptr) return getValueOrNull(document().json(), key);
            if (value->is_null()) break;
        }
        return getValueOrNull(edits, path);
    };
    return getEditedValue(edits_) != getEditedValue(savedEdits_);
}

void EditSession::setShowsSavedState(bool shouldShow) {
    if (std::exchange(showsSavedState_, shouldShow) != shouldShow) updateRenderScene(edits_);
}

void EditSession::setVisibility(Visibility visibility) {
    visibility_ = std::move(visibility);
    updateRenderScene(edits_);
}

std::vector<KeyPath> EditSession::reload(LoadedScene loadedScene) {
    const std::vector<JsonDifference> changes =
        computeJsonDifferences(document().basePatch(), loadedScene.document.basePatch());
    const bool wasSaved = !hasUnsavedEdits();
    LayerChanges unsavedChanges(document().basePatch(), applyMergePatch(document().json(), edits_),
                                LayerChanges::RedundantValues::Omit);
    unsavedChanges.addChangesFrom(applyMergePatch(document().json(), savedEdits_));
    mergeBases_.reload(loadedScene.document, unsavedChanges.changes);
    const auto rebaseOntoReload = [&](const Json& edits) {
        return rebaseEdits(edits, document().basePatch(), document().json(), loadedScene.document.json());
    };
    history_.transformSnapshots(rebaseOntoReload);
    edits_ = rebaseOntoReload(edits_);
    savedEdits_ = rebaseOntoReload(savedEdits_);
    loadedScene_ = std::move(loadedScene);
    effectiveJson_ = document().json();
    revision_ = Revision::makeUnique();
    showsSavedState_ = false;
    applyValidEdits(edits_);
    if (wasSaved) savedEdits_ = edits_;

    const Json editedJson = applyMergePatch(document().json(), edits_);
    std::vector<KeyPath> overriddenKeys;
    for (const JsonDifference& change : changes) {
        if (!change.b.is_null() && getValueOrNull(editedJson, change.key) != change.b)
            overriddenKeys.push_back(change.key);
    }
    return overriddenKeys;
}

Warnings EditSession::takeWarnings() {
    Warnings newWarnings = std::exchange(pendingWarnings_, {});
    if (std::exchange(reportedRevision_, revision_) == revision_) return newWarnings;
    const Warnings allWarnings = loadedScene_.collectWarnings();
    if (allWarnings == reportedWarnings_) return newWarnings;
    const std::set<std::string> reportedWarningSet(reportedWarnings_.begin(), reportedWarnings_.end());
    std::ranges::copy_if(allWarnings, std::back_inserter(newWarnings),
                         [&](const std::string& warning) { return !reportedWarningSet.contains(warning); });
    reportedWarnings_ = allWarnings;
    return newWarnings;
}

}  // namespace celview
