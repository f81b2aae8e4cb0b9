#pragma once

#include "geometry/tile_mesh.h"
#include "scene/scene.h"

namespace celview {

/// The visible layers of a map and the mesh of each tile variant: the inputs of `buildChunk`.
struct TileMapGeometry {
    std::shared_ptr<const TileMap> map;
    MapLayout layout;
    /// Sorted by level.
    std::vector<const TileLayer*> layers;
    /// Indexed by `TileVariantId`; null for an empty cell and for a tile with no pieces.
    std::vector<std::shared_ptr<const TileMesh>> meshes;

    /// The world-space bounds of the tiles of `variantId` in `layer`. The variant must have a mesh.
    Box computeVariantBounds(const TileLayer& layer, TileVariantId variantId) const {
        return layer.computeBounds(layer.usageByVariant.at(variantId), layout)
            .computeMinkowskiSum(meshes[variantId]->mesh().bounds())
            .transformBy(layout.worldFromGrid());
    }

    /// Flat tiles occlude no face of a neighbor, and a map can have thousands of such variants.
    bool canOcclude(TileVariantId variantId) const {
        return meshes[variantId] && meshes[variantId]->mesh().bounds().size().y != 0;
    }

    bool operator==(const TileMapGeometry&) const = default;
};

}  // namespace celview
