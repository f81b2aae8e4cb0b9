#pragma once

#include "app/kit_analysis/kit.h"
#include "render/renderer.h"

namespace celview {

/// Generates Tiled files for a kit: a thumbnail atlas, a tileset whose tiles reference the models, and a sample map.
class TiledTemplate {
public:
    /// The files have the directory and stem of `scenePath`.
    TiledTemplate(const Kit& kit, const fs::path& scenePath);

    Image renderThumbnailAtlas(Renderer& renderer, const AssetCache& assetCache) const;
    std::string generateTilesetXml() const;
    std::string generateMapXml() const;

    const fs::path imageFile;
    const fs::path tilesetFile;
    const fs::path mapFile;

private:
    const Kit& kit_;
    ivec2 tileSize_;
    ivec2 atlasGridSize_;
};

}  // namespace celview
