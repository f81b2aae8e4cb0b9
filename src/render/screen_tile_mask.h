#pragma once

#include "core/math.h"

namespace celview {

/// A mask of the `kTileSize` x `kTileSize` screen tiles that a pass must process.
class ScreenTileMask {
public:
    static constexpr int kTileSize = 32;

    explicit ScreenTileMask(ivec2 imageSize);

    /// Marks the tiles that overlap the inclusive rectangle from `minPixel` to `maxPixel`.
    void addRectangle(ivec2 minPixel, ivec2 maxPixel);
    bool contains(ivec2 pixel) const { return rows_[pixel.y / kTileSize][pixel.x / kTileSize] != 0; }

    /// Returns the clip-space vertices of triangles that cover the marked tiles.
    std::vector<vec2> buildTriangles() const;

private:
    ivec2 size_;
    /// Each row ends with a zero sentinel.
    std::vector<std::vector<uint8_t>> rows_;
};

}  // namespace celview
