#include "viewer/merge_bases.h"

#include "document/layer_merge.h"

namespace celview {

void MergeBases::reload(const Document& document, const std::vector<JsonDifference>& unsavedChanges) {
    for (const fs::path& file : document.listLayerFiles()) {
        Json mergeBase = document.getLayerPatch(file);
        if (const auto previousBase = bases_.find(file); previousBase != bases_.end()) {
            for (const JsonDifference& change : unsavedChanges) {
                const Json* value = findValue(previousBase->second, change.key);
                if (findOverride(mergeBase, change.key) == findOverride(previousBase->second, change.key)) continue;
                getOrCreateValue(mergeBase, change.key) = value != nullptr ? *value : Json();
                if (value == nullptr) eraseValue(mergeBase, change.key);
            }
        }
        bases_[file] = std::move(mergeBase);
    }
}

}  // namespace celview
