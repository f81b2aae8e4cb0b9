#include "document/layer_merge.h"

#include <set>

#include "document/document_layer.h"
#include "scene/scene.h"

namespace celview {
namespace {

/// An empty material is significant, because pieces can reference its name. The default material always exists.
bool isMaterial(const KeyPath& key) {
    return key.size() == 2 && key[0] == "materials" && key[1] != kDefaultMaterial;
}

bool isEmptyObject(const Json& value) {
    return value.is_object() && value.empty();
}

/// Whether `change` only creates or removes an object, whose members have separate changes.
bool isContainerChange(const JsonDifference& change) {
    return (isEmptyObject(change.a) && change.b.is_null()) || (change.a.is_null() && isEmptyObject(change.b));
}

bool isNamedEntry(const KeyPath& key) {
    return isCameraKey(key) || isMaterial(key) || (key.size() == 2 && (key[0] == "objects" || key[0] == "tiles"));
}

}  // namespace

bool isCameraKey(const KeyPath& key) {
    return key.size() == 2 && key[0] == "cameras";
}

std::optional<Json> findOverride(const Json& layer, const KeyPath& key) {
    const Json* value = &layer;
    for (const std::string& segment : key) {
        if (!value->is_object()) break;
        if (!value->contains(segment)) return std::nullopt;
        value = &(*value)[segment];
    }
    return std::optional<Json>(std::in_place, *value);
}

void LayerChanges::addChangesFrom(const Json& previousValue) {
    KeyPath key;
    const auto earlierCount = std::ssize(changes);
    std::set<KeyPath> earlierKeys;
    for (const JsonDifference& change : changes) earlierKeys.insert(change.key);
    addChanges(key, previousValue, targetDocument_);
    const auto isDuplicate = [&](const JsonDifference& change) {
        return !isContainerChange(change) && earlierKeys.contains(change.key);
    };
    changes.erase(std::remove_if(changes.begin() + earlierCount, changes.end(), isDuplicate), changes.end());
}

void LayerChanges::addChanges(KeyPath& key, const Json& previousValue, const Json& target) {
    if (previousValue == target) return;
    const bool isCreated = previousValue.is_null() && target.is_object();
    const bool isRemoved = previousValue.is_object() && target.is_null() && findValue(lowerLayers_, key) == nullptr;
    if (isCameraKey(key) || !(isCreated || isRemoved || (previousValue.is_object() && target.is_object())))
        return changes.push_back({key, previousValue, target});

    if (isCreated && isMaterial(key)) changes.push_back({key, nullptr, Json::object()});
    std::set<std::string> names;
    for (const Json* object : {&previousValue, &target}) {
        for (const auto& [name, value] : object->items()) names.insert(name);
    }
    const Json nullValue;
    for (const std::string& name : names) {
        key.push_back(name);
        addChanges(key, previousValue.contains(name) ? previousValue[name] : nullValue,
                   target.contains(name) ? target[name] : nullValue);
        key.pop_back();
    }
    if (isRemoved) changes.push_back({key, Json::object(), nullptr});
}

/// Expands each null ancestor of `key` to per-key nulls, so that storing `key` does not restore its siblings.
void LayerChanges::expandNullAncestors(Json& layer, const KeyPath& key) const {
    for (KeyPath ancestor{key[0]}; ancestor.size() < key.size(); ancestor.push_back(key[ancestor.size()])) {
        const Json* section = findValue(layer, ancestor);
        const Json* lowerValue = findValue(lowerLayers_, ancestor);
        if (section == nullptr || !section->is_null() || lowerValue == nullptr || !lowerValue->is_object()) continue;
        const Json entry = isNamedEntry(ancestor) ? getValueOrNull(targetDocument_, ancestor) : Json();
        getOrCreateValue(layer, ancestor) = computeMergePatch(*lowerValue, entry.is_object() ? entry : Json::object());
    }
}

void LayerChanges::removeEmptyAncestors(Json& layer, KeyPath key) const {
    for (key.pop_back(); !key.empty(); key.pop_back()) {
        const Json* section = findValue(layer, key);
        if (section == nullptr || !isEmptyObject(*section)) return;
        if (isMaterial(key) && findValue(lowerLayers_, key) == nullptr) return;
        eraseValue(layer, key);
    }
}

Json LayerChanges::applyToLayer(Json layer) const {
    for (const JsonDifference& change : changes) {
        const auto& [key, previousValue, value] = change;
        if (isContainerChange(change)) {
            const Json* storedValue = findValue(layer, key);
            if (storedValue != nullptr && !storedValue->empty()) continue;
        }
        expandNullAncestors(layer, key);
        const Json lowerValue = getValueOrNull(lowerLayers_, key);
        if (value == lowerValue && (value.is_null() || redundantValues_ == RedundantValues::Omit)) {
            eraseValue(layer, key);
            removeEmptyAncestors(layer, key);
            continue;
        }
        Json& storedValue = getOrCreateValue(layer, key);
        storedValue = value.is_object() && lowerValue.is_object() ? computeMergePatch(lowerValue, value) : value;
        if (redundantValues_ == RedundantValues::Keep) appendPatch(storedValue, value);
    }
    return layer;
}

Json LayerChanges::evaluateLayer(const Json& layer, const KeyPath& key) const {
    const std::optional<Json> storedValue = findOverride(layer, key);
    return storedValue ? applyMergePatch(getValueOrNull(lowerLayers_, key), *storedValue)
                       : getValueOrNull(lowerLayers_, key);
}

bool LayerChanges::isConflict(const JsonDifference& change, const Json& baseLayer, const Json& currentLayer) const {
    return !isContainerChange(change) &&
           findOverride(baseLayer, change.key) != findOverride(currentLayer, change.key) &&
           evaluateLayer(currentLayer, change.key) != change.b;
}

Json computeEdits(const Json& base, const Json& target) {
    return removeEmptySections(computeMergePatch(base, target));
}

Json rebaseEdits(const Json& edits, const Json& basePatch, const Json& oldDocument, const Json& newDocument) {
    if (edits.empty() || oldDocument == newDocument) return edits;
    LayerChanges originalChanges(basePatch, applyMergePatch(oldDocument, edits), LayerChanges::RedundantValues::Omit);
    originalChanges.addChangesFrom(oldDocument);
    // A merged document is a layer with no layers below it.
    LayerChanges rebasedChanges(Json::object(), Json::object(), LayerChanges::RedundantValues::Omit);
    rebasedChanges.changes = std::move(originalChanges.changes);
    return computeEdits(newDocument, rebasedChanges.applyToLayer(newDocument));
}

}  // namespace celview
