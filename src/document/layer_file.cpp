#include "document/layer_file.h"

#include "core/json_editor.h"

namespace celview {
namespace {

/// Replaces each value of `output` that is equal in `patch` and `updatedPatch` with its original form in `parsedJson`.
void restoreUnchangedValues(Json& output, const Json& parsedJson, const Json& patch, const Json& updatedPatch) {
    if (patch == updatedPatch) {
        output = parsedJson;
    } else if (patch.is_object() && updatedPatch.is_object()) {
        for (const auto& [key, value] : updatedPatch.items()) {
            if (patch.contains(key)) restoreUnchangedValues(output[key], parsedJson[key], patch[key], value);
        }
    }
}

}  // namespace

LayerFile::LayerFile(fs::path path)
    : path_(std::move(path)),
      fileExists_(isFile(path_)),
      text_(fileExists_ ? readTextFile(path_) : "{}\n"),
      parsedJson_(parseJson(text_, path_.string())),
      patch_(makeLayer(DocumentLayer::Role::Look, path_.string(), parsedJson_, getParentDirectory(path_),
                       DependencyRecorder())
                 .patch) {}

std::string LayerFile::writePatch(const Json& updatedPatch) const {
    if (fileExists_ && updatedPatch == patch_) return text_;
    Json output = makePathsRelative(getParentDirectory(path_), updatedPatch);
    restoreUnchangedValues(output, parsedJson_, patch_, updatedPatch);
    std::string text = updateJsonText(text_, output);
    writeFile(path_, text);
    return text;
}

}  // namespace celview
