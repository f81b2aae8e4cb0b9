#pragma once

#include "assets/asset_cache.h"

namespace celview {

/// Loads the models in `directory` and its subdirectories, and returns their sorted paths. An unreadable model or
/// directory produces a warning.
std::vector<fs::path> loadDirectoryModels(const fs::path& directory, AssetCache& assetCache);

/// A scene document with all models in `directory`, labeled, on a uniform camera-aligned grid.
Json makeGalleryDocument(const fs::path& directory, AssetCache& assetCache);

/// OBJ has no double-sided flag. An OBJ file that is opened directly is drawn double-sided, as in modeling tools.
inline bool isDoubleSidedByDefault(const fs::path& model) {
    return getLowercaseExtension(model) == ".obj";
}

}  // namespace celview
