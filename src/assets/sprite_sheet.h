#pragma once

#include "assets/import_context.h"
#include "assets/model.h"
#include "io/sprite.h"

namespace celview {

/// Builds unit quads that face +Y and are textured with the tiles of one image.
class SpriteSheet {
public:
    SpriteSheet(const Sprite& sprite, ImportContext& context);

    Model makeModel(int tileIndex) const;

private:
    std::string tilesetName_;
    /// Each tile is padded to a power-of-two cell, so that mip levels do not bleed between tiles.
    std::shared_ptr<const Image> atlas_;
    ivec2 tileSize_{0};
    ivec2 gridSize_{0};
    ivec2 cellSize_{0};
};

}  // namespace celview
