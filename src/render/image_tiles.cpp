#include "render/image_tiles.h"

namespace celview {

std::vector<ImageTile> splitIntoImageTiles(const Settings& settings, const FrameParams& frame, ivec2 maxTileSize) {
    constexpr int kDespeckleRadius = 4;
    const double lineRadius =
        settings.computeLineWidth(frame.size.y) / 2 + settings.edgeWobble * settings.computePixelScale(frame.size.y);
    const ivec2 fullSize = frame.outputSize();
    const ivec2 tileCount = (fullSize + maxTileSize - 1) / maxTileSize;
    const ivec2 size = (fullSize + tileCount - 1) / tileCount;
    const int overlap =
        tileCount == ivec2(1) ? 0 : static_cast<int>(std::min(lineRadius, 246.0)) + 3 + kDespeckleRadius;

    std::vector<ImageTile> tiles;
    for (int y = tileCount.y; y-- > 0;) {
        for (int x = 0; x < tileCount.x; ++x) {
            const ivec2 offset = ivec2(x, y) * size;
            ImageTile tile{frame, frame.regionOrigin + offset, glm::min(size, fullSize - offset)};
            tile.frame.regionOrigin = tile.origin - overlap;
            tile.frame.regionSize = size + 2 * overlap;
            tiles.push_back(tile);
        }
    }
    return tiles;
}

}  // namespace celview
