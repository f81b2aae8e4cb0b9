#include "viewer/file_watcher.h"

#include <utility>

#include "core/error.h"
#include "document/document_layer.h"

namespace celview {

FileDependencies FileWatcher::findChangedFiles(const FileDependencies& loadedFiles) const {
    FileDependencies changedFiles;
    for (const FileDependencies* dependencies : {&attemptedFiles_, &loadedFiles}) {
        for (const auto& [file, record] : *dependencies) {
            if (dependencies == &loadedFiles && attemptedFiles_.contains(file)) continue;
            if (const FileStatus status = getFileStatus(file); status != record.status)
                changedFiles[file].status = status;
        }
    }
    return changedFiles;
}

bool FileWatcher::pollChanges(const FileDependencies& loadedFiles) {
    const bool isStable = !pendingChanges_.empty() && !hasAnyFileChanged(pendingChanges_);
    pendingChanges_ = findChangedFiles(loadedFiles);
    if (!isStable || pendingChanges_.empty()) return false;
    for (auto& [file, record] : std::exchange(pendingChanges_, {})) attemptedFiles_[file] = record;
    return true;
}

void checkNoPartialWrites(const FileDependencies& previousFiles, const FileDependencies& currentFiles) {
    const std::string emptyHash = computeContentHash("");
    for (const auto& [file, currentDependency] : currentFiles) {
        const auto previousEntry = previousFiles.find(file);
        if (previousEntry == previousFiles.end() || previousEntry->second.hash.empty() ||
            previousEntry->second.hash == emptyHash || file.string().ends_with(kSidecarSuffix))
            continue;
        if (currentDependency.status == FileStatus{})
            throw Error("{}: the file is missing; it existed at the previous load", file.string());
        if (currentDependency.hash == emptyHash)
            throw Error("{}: the file is empty; it had content at the previous load", file.string());
    }
}

}  // namespace celview
