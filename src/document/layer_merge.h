#pragma once

// Key-by-key changes to a document layer, and their three-way merge.

#include <optional>

#include "core/json.h"

namespace celview {

/// Changes to a merged document, to be stored in one of its layers.
class LayerChanges {
public:
    /// Whether to store a value that the lower layers already produce. A sidecar uses `Omit`, to avoid masking a later
    /// change to the scene. A look uses `Keep`, because a look also applies to other scenes.
    enum class RedundantValues { Omit, Keep };

    /// `lowerLayers` is the merge of all layers below the layer to change. `target` is the merged document to produce.
    LayerChanges(Json lowerLayers, Json target, RedundantValues redundantValues)
        : lowerLayers_(std::move(lowerLayers)), targetDocument_(std::move(target)), redundantValues_(redundantValues) {}

    /// Adds the changes from `previousValue` to `target`. Removing an object that is not in the lower layers removes
    /// only the keys present in `previousValue`. Arrays and cameras are replaced atomically.
    void addChangesFrom(const Json& previousValue);

    /// `a` is the previous value and `b` is the new value. A missing value is null.
    std::vector<JsonDifference> changes;

    /// Returns the merge patch `layer` with the changes applied.
    Json applyToLayer(Json layer) const;

    /// The value that the merge patch `layer` produces at `key`.
    Json evaluateLayer(const Json& layer, const KeyPath& key) const;

    /// Whether applying `change` would overwrite a value that another writer stored between `baseLayer` and
    /// `currentLayer`.
    bool isConflict(const JsonDifference& change, const Json& baseLayer, const Json& currentLayer) const;

private:
    void addChanges(KeyPath& key, const Json& previousValue, const Json& target);
    void expandNullAncestors(Json& layer, const KeyPath& key) const;
    void removeEmptyAncestors(Json& layer, KeyPath key) const;

    Json lowerLayers_;
    Json targetDocument_;
    RedundantValues redundantValues_;
};

/// Whether `key` is `cameras.NAME`.
bool isCameraKey(const KeyPath& key);

/// The value of the merge patch `layer` that determines `key`: the value at `key`, or a non-object at an ancestor.
std::optional<Json> findOverride(const Json& layer, const KeyPath& key);

/// Returns the minimal merge patch that transforms `base` into `target`.
Json computeEdits(const Json& base, const Json& target);

/// Converts `edits` to `oldDocument` into the equivalent per-key changes to `newDocument`. `basePatch` is the base
/// layer of `oldDocument`.
Json rebaseEdits(const Json& edits, const Json& basePatch, const Json& oldDocument, const Json& newDocument);

}  // namespace celview
