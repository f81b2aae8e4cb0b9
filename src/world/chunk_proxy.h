#pragma once

#include "world/chunk.h"

namespace celview {

/// Merges `chunks` into one, for a distant view. Their instances of one mesh become one set, and their static batches
/// one mesh, relative to `firstCell`, which is simplified to within `maxError` world units. Border vertices are locked,
/// so there is no crack next to a neighbor at any level of detail.
Chunk buildChunkProxy(const TileMapGeometry& tiles, std::span<const Chunk* const> chunks, ivec2 firstCell,
                      double maxError);

}  // namespace celview
