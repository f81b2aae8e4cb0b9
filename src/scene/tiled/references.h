#pragma once

#include "core/error.h"
#include "io/asset_path_search.h"
#include "scene/tiled/tiled_file.h"

namespace celview::tiled {

/// Resolves the file names in one map and in its tilesets and templates.
class ReferenceResolver {
public:
    explicit ReferenceResolver(const DependencyRecorder& recorder) : recorder_(recorder) {}

    const DependencyRecorder& recorder() const { return recorder_; }

    /// Resolves the reference `name` in `referencingFile`. Warns if a substitute is used, and throws if no file
    /// matches.
    fs::path findFile(const fs::path& referencingFile, const std::string& name, std::string_view assetType);

    /// Records every image and file property in `json`, a subtree of `referencingFile`, so that outputs cannot
    /// overwrite those files, including files that celview does not read.
    void recordReferences(const Json& json, const fs::path& referencingFile);

    Warnings warnings;

private:
    const DependencyRecorder& recorder_;
    FileLocator locator_;
};

}  // namespace celview::tiled
