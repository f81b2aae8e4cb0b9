#include "scene/tiled/map_grid.h"

#include "core/error.h"

namespace celview::tiled {

MapGrid::MapGrid(const Json& map)
    : tileSize(getNumber(map, "tilewidth"), getNumber(map, "tileheight")), pitch(tileSize) {
    const std::string orientation = getString(map, "orientation");
    if (orientation.empty()) throw Error("not a Tiled map: missing required key \"orientation\"");
    if (tileSize.x < 1 || tileSize.y < 1)
        throw Error("invalid tile size {}x{}: tilewidth and tileheight must be at least 1", tileSize.x, tileSize.y);
    isometric = orientation == "isometric";
    if (isometric || orientation == "orthogonal") return;
    if (orientation != "hexagonal" && orientation != "staggered")
        throw Error("unknown orientation \"{}\"; expected orthogonal, isometric, staggered or hexagonal", orientation);

    const int staggerAxis = getString(map, "staggeraxis") == "x" ? 0 : 1;
    grid = staggerAxis == 0 ? Grid::HexColumns : Grid::Hex;
    staggersEven = getString(map, "staggerindex") == "even";
    pitch[staggerAxis] =
        (tileSize[staggerAxis] + (orientation == "hexagonal" ? std::max(getNumber(map, "hexsidelength"), 0.0) : 0)) / 2;
}

dvec2 MapGrid::convertOffsetToCells(const dvec2& pixels) const {
    const dvec2 cells = pixels / pitch;
    return isometric ? dvec2(cells.y + cells.x, cells.y - cells.x) : cells;
}

dvec2 MapGrid::convertPositionToCell(const dvec2& pixels) const {
    // An isometric map measures both axes in units of the tile height.
    return isometric ? pixels / tileSize.y - 0.5 : (pixels - tileSize / 2.0) / pitch;
}

dmat3 MapGrid::decodeOrientation(uint32_t tileId) const {
    const auto isBitSet = [&](int bit) { return (tileId >> bit & 1) != 0; };
    const dmat3 flips = makeScaleMatrix({isBitSet(31) ? -1 : 1, 1, isBitSet(30) ? -1 : 1});
    // Hexagonal tiles are flipped and then rotated clockwise. Square tiles are transposed first.
    if (grid != Grid::Square && pitch.x * pitch.y > tileSize.x * tileSize.y / 2)
        return makeAxisRotation(1, (isBitSet(29) ? -60 : 0) + (isBitSet(28) ? -120 : 0)) * flips;
    return isBitSet(29) ? flips * dmat3(0, 0, 1, 0, 1, 0, 1, 0, 0) : flips;
}

}  // namespace celview::tiled
