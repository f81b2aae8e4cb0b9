#pragma once

#include "scene/tiled/map_grid.h"
#include "scene/tiled/tilesets.h"

namespace celview::tiled {

/// Returns the scene's `objects`: each map object that has a model, or whose class is a tile in `document`.
Json readObjects(const TiledFile& file, const MapGrid& grid, const Tilesets& tilesets, const Json& document,
                 ReferenceResolver& resolver);

}  // namespace celview::tiled
