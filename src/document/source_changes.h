#pragma once

#include "document/shot_metadata.h"
#include "io/file_dependencies.h"

namespace celview {

/// Compares `files`, the dependencies of `source` as reopened from `png`, with the hashes in `metadata`. Returns a
/// warning for each file that has changed or is new, and throws for a missing file. Files in `optionFiles` were
/// read for a command-line option, and are not reported as new.
Warnings findSourceChanges(const ShotMetadata& metadata, const fs::path& png, const fs::path& source,
                           const FileDependencies& files, const FileDependencies& optionFiles);

}  // namespace celview
