#pragma once

#include "scene/tiled/map_grid.h"
#include "scene/tiled/tilesets.h"

namespace celview::tiled {

/// Reads the map's cells. Adds the hidden layer names, and each used tile that has a model, to `document`.
TileMap readTileLayers(const TiledFile& file, const MapGrid& grid, const Tilesets& tilesets, Json& document);

}  // namespace celview::tiled
