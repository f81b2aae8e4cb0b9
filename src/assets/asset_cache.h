#pragma once

#include "assets/import_context.h"
#include "assets/model.h"
#include "assets/sprite_sheet.h"

namespace celview {

/// Whether the extension of `file` is a known model format, including unsupported formats that have a specific error
/// message.
bool isModelFile(const fs::path& file);

/// Caches models and images, so that each is loaded once.
class AssetCache {
public:
    /// `file` is an absolute path or the name of a built-in shape.
    std::shared_ptr<const Model> loadModel(const fs::path& file);

    std::shared_ptr<const Model> loadModel(const Sprite& sprite);

    /// Returns a cache of the entries that are in use and unchanged on disk.
    AssetCache copyForReload() const;

    ImportContext& importContext() { return context_; }
    const ImportContext& importContext() const { return context_; }

private:
    std::map<fs::path, CachedAsset<Model>> models_;
    struct SpriteModels {
        SpriteSheet sheet;
        std::map<int, std::shared_ptr<const Model>> models;
    };
    std::map<std::tuple<std::string, std::string, std::string, int, int>, SpriteModels> sprites_;
    ImportContext context_;
};

}  // namespace celview
