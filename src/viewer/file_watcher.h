#pragma once

#include "io/file_dependencies.h"

namespace celview {

/// Detects file changes by polling `stat`, which works on network file systems and with atomic renames.
class FileWatcher {
public:
    /// Records the `files` read by a failed load, so that a change to any of `files` triggers a retry.
    void recordFailedLoad(const FileDependencies& files) {
        for (const auto& [file, record] : files) attemptedFiles_[file] = record;
    }

    /// Returns the current status of each file that differs from `attemptedFiles_` or, if absent there, from
    /// `loadedFiles`.
    FileDependencies findChangedFiles(const FileDependencies& loadedFiles) const;

    /// Returns true once a file differs from `loadedFiles` and from `attemptedFiles_`, and is unchanged since the
    /// previous poll (debouncing).
    bool pollChanges(const FileDependencies& loadedFiles);

    /// Returns the delay in seconds before the next `pollChanges`.
    double getPollInterval() const { return pendingChanges_.empty() ? 0.25 : 0.08; }

private:
    FileDependencies attemptedFiles_;
    FileDependencies pendingChanges_;
};

/// Throws if a file of `previousFiles` is missing or empty in `currentFiles`, as happens during a non-atomic save.
void checkNoPartialWrites(const FileDependencies& previousFiles, const FileDependencies& currentFiles);

}  // namespace celview
