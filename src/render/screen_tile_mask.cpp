#include "render/screen_tile_mask.h"

#include <algorithm>

namespace celview {

ScreenTileMask::ScreenTileMask(ivec2 imageSize)
    : size_(imageSize),
      rows_((size_.y + kTileSize - 1) / kTileSize, std::vector<uint8_t>((size_.x + kTileSize - 1) / kTileSize + 1)) {}

void ScreenTileMask::addRectangle(ivec2 minPixel, ivec2 maxPixel) {
    for (int y = minPixel.y / kTileSize; y <= maxPixel.y / kTileSize; ++y) {
        for (int x = minPixel.x / kTileSize; x <= maxPixel.x / kTileSize; ++x) rows_[y][x] = 1;
    }
}

std::vector<vec2> ScreenTileMask::buildTriangles() const {
    std::vector<vec2> vertices;
    for (int bottom = 0, top = 0; bottom < std::ssize(rows_); bottom = top) {
        const std::vector<uint8_t>& row = rows_[bottom];
        while (top < std::ssize(rows_) && rows_[top] == row) ++top;
        for (int left = 0, right = 0; left < std::ssize(row); left = ++right) {
            while (row[right] != 0) ++right;
            if (right == left) continue;
            for (const ivec2 corner : {ivec2(left, bottom), ivec2(right, bottom), ivec2(right, top),
                                       ivec2(left, bottom), ivec2(right, top), ivec2(left, top)}) {
                vertices.push_back(vec2(glm::min(corner * kTileSize, size_)) / vec2(size_) * 2.0F - 1.0F);
            }
        }
    }
    return vertices;
}

}  // namespace celview
