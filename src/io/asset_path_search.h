#pragma once

#include <map>
#include <optional>
#include <vector>

#include "io/file_dependencies.h"
#include "io/files.h"

namespace celview {

/// A file name in a model, a material library or a Tiled file, and the resolved path.
struct FileReference {
    /// The file that contains `name`.
    fs::path referencingFile;
    std::string name;
    std::optional<fs::path> resolvedPath{};
    /// Whether `resolvedPath` differs from the literal path in `name`.
    bool isSubstitute = false;

    /// `assetType` is a noun such as "texture". The messages are not prefixed with `referencingFile`.
    std::string describeSubstitute(std::string_view assetType) const;
    std::string describeMissing(std::string_view assetType) const;
};

/// Resolves file references. Each directory is listed at most once, so use a new instance for each load.
class FileLocator {
public:
    /// Search order: the literal path; the same path ignoring case; then the base name in the directory of
    /// `referencingFile`, its subdirectories, a sibling texture directory, and the parent directory.
    FileReference findFile(const fs::path& referencingFile, const std::string& name,
                           const DependencyRecorder& recorder);

private:
    /// Paths by lowercase base name, sorted so that match selection is deterministic.
    using Index = std::map<std::string, std::vector<fs::path>>;
    enum class Scope { Directory, Subdirectories, TextureSubdirectories };

    const Index& getIndex(const fs::path& directory, Scope scope);
    std::vector<fs::path> findEntries(const fs::path& directory, Scope scope, const fs::path& baseName);
    std::optional<fs::path> findPathIgnoringCase(const fs::path& path);

    std::map<std::pair<std::string, Scope>, Index> directoryIndices_;
};

}  // namespace celview
