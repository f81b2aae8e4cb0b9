#pragma once

#include "assets/import_context.h"

namespace celview {

/// The model files in `root` and its subdirectories, sorted. Symbolic links to directories are followed, and each
/// directory is read once. Adds a warning to `importContext` for each skipped directory.
std::vector<fs::path> findModelFiles(const fs::path& root, ImportContext& importContext);

}  // namespace celview
