#pragma once

#include <optional>
#include <string>

#include "core/math.h"
#include "io/files.h"

namespace celview {

/// One tile of a tileset's image.
struct Sprite {
    fs::path tilesetFile;
    std::string tilesetName;
    /// The image path as written in `tilesetFile`. If empty, the sprite is an untextured quad.
    std::string image;
    /// The tile size in pixels. Zero if the tile is the entire image.
    ivec2 size{0};
    /// The pixel offset of the first tile.
    ivec2 margin{0};
    int spacing = 0;
    /// The color that is treated as transparent, as 0xRRGGBB.
    std::optional<uint32_t> colorKey{};
    /// The tile index, in row-major order.
    int index = 0;
};

}  // namespace celview
