#pragma once

#include <mutex>

#include "world/tile_map_geometry.h"

namespace celview {

/// A thread-safe cache of `TileMesh::computeOcclusion` for each pair of tile variants and offset.
class FaceOcclusionCache {
public:
    FaceOcclusion getOcclusion(const TileMapGeometry& tiles, TileVariantId variantId, TileVariantId neighborId,
                               const dvec3& offset);

private:
    std::mutex mutex_;
    std::map<std::tuple<TileVariantId, TileVariantId, double, double, double>, FaceOcclusion> entries_;
};

}  // namespace celview
