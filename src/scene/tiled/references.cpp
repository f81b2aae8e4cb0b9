#include "scene/tiled/references.h"

namespace celview::tiled {

fs::path ReferenceResolver::findFile(const fs::path& referencingFile, const std::string& name,
                                     std::string_view assetType) {
    const FileReference reference = locator_.findFile(referencingFile, name, recorder_);
    if (!reference.resolvedPath) throw Error("{}", reference.describeMissing(assetType));
    if (reference.isSubstitute)
        warnings.push_back(fmt::format("{}: {}", referencingFile.string(), reference.describeSubstitute(assetType)));
    return *reference.resolvedPath;
}

void ReferenceResolver::recordReferences(const Json& json, const fs::path& referencingFile) {
    if (!json.is_structured()) return;
    const std::string name = getString(json, getString(json, "type") == "file" ? "value" : "image");
    if (!name.empty()) locator_.findFile(referencingFile, name, recorder_);
    for (const Json& child : json) recordReferences(child, referencingFile);
}

}  // namespace celview::tiled
