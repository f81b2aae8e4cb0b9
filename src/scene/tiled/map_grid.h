#pragma once

#include "scene/tile_map.h"
#include "scene/tiled/tiled_file.h"

namespace celview::tiled {

/// Returns `tileId` without the four flip flags in its high bits.
inline uint32_t stripFlipFlags(uint32_t tileId) {
    return tileId & 0x0FFFFFFF;
}

/// Converts a Tiled map's pixel coordinates to cells, and its flip flags to orientations.
struct MapGrid {
    explicit MapGrid(const Json& map);

    /// Converts a layer offset in pixels to columns and rows.
    dvec2 convertOffsetToCells(const dvec2& pixels) const;
    /// Converts an object position in pixels to (column, row). Integer coordinates are cell centers.
    dvec2 convertPositionToCell(const dvec2& pixels) const;
    /// Returns the orientation that the flip flags of `tileId` encode. The top of the tile image faces -Z.
    dmat3 decodeOrientation(uint32_t tileId) const;

    Grid grid = Grid::Square;
    bool isometric = false;
    /// Whether the even rows or columns are staggered, instead of the odd rows or columns.
    bool staggersEven = false;
    dvec2 tileSize;
    /// The column and row spacing, in pixels.
    dvec2 pitch;
};

}  // namespace celview::tiled
