#include "app/model_search.h"

#include <algorithm>
#include <deque>

#include "assets/asset_cache.h"

namespace celview {
namespace {

/// Adds the model files in `directory` to `modelFiles`, and its subdirectories to `directoryQueue`. Symbolic links are
/// queued last, so that a directory below the root is found by its real path.
void scanDirectory(const fs::path& directory, std::vector<fs::path>& modelFiles, std::deque<fs::path>& directoryQueue) {
    std::vector<fs::directory_entry> entries(fs::directory_iterator(directory), {});
    std::sort(entries.begin(), entries.end());
    for (const fs::directory_entry& entry : entries) {
        // Skip hidden entries, such as .git and the "._" files that macOS adds to archives.
        if (entry.path().filename().string().starts_with('.')) continue;
        std::error_code errorCode;
        const bool isDirectory = entry.is_directory(errorCode);
        if (!isDirectory && isModelFile(entry.path())) {
            modelFiles.push_back(entry.path());
        } else if (isDirectory || errorCode) {
            // A broken symbolic link may refer to a directory; `findModelFiles` reports the failure to open the link.
            entry.is_symlink() ? directoryQueue.push_back(entry.path()) : directoryQueue.push_front(entry.path());
        }
    }
}

}  // namespace

std::vector<fs::path> findModelFiles(const fs::path& root, ImportContext& importContext) {
    importContext.recorder.recordReference(root);
    const fs::path canonicalRoot = fs::canonical(root);
    std::vector<fs::path> modelFiles;
    std::set<fs::path> visitedDirectories;
    for (std::deque<fs::path> directoryQueue{root}; !directoryQueue.empty();) {
        const fs::path directory = std::move(directoryQueue.front());
        directoryQueue.pop_front();
        try {
            const fs::path canonicalDirectory = fs::canonical(directory);
            if (!visitedDirectories.insert(canonicalDirectory).second) continue;
            if (canonicalDirectory != canonicalRoot && isInDirectory(canonicalRoot, canonicalDirectory)) {
                importContext.addWarning(
                    fmt::format("{}: symbolic link cycle: target {} contains the search root {}; the link is skipped",
                                directory.string(), canonicalDirectory.string(), root.string()));
            } else {
                scanDirectory(directory, modelFiles, directoryQueue);
            }
        } catch (const fs::filesystem_error& error) {
            // Record `directory` as a dependency, so that a change of permissions or link target triggers a reload.
            importContext.recorder.recordReference(directory);
            importContext.addWarning(fmt::format("{}: cannot read directory: {}; the directory is skipped",
                                                 directory.string(), error.code().message()));
        }
    }
    std::ranges::sort(modelFiles);
    return modelFiles;
}

}  // namespace celview
