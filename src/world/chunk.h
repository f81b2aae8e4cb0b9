#pragma once

#include "geometry/quad_merging.h"
#include "world/face_occlusion_cache.h"
#include "world/instance_set.h"

namespace celview {

/// The geometry of `kChunkSize` x `kChunkSize` cells on all levels, or a proxy of several such chunks.
struct Chunk {
    /// Tiles that are drawn as instances of one mesh.
    struct InstanceGroup {
        TileVariantId variantId;
        FaceOcclusion occlusion;
        const LodChain* lods;
        InstanceSet instances;
    };

    /// Copies of the tiles with so few triangles that instancing would cost more.
    struct StaticBatch {
        MeshLod mesh;
        /// One instance, at the cell to which the positions are relative.
        InstanceSet origin;
    };

    std::vector<InstanceGroup> instanceGroups;
    std::vector<StaticBatch> staticBatches;
    /// In grid space.
    Box bounds;

    void addInstanceGroup(InstanceGroup group);
    /// Does nothing if `mesh` is empty.
    void addStaticBatch(MeshLod mesh, ivec2 firstCell);
};

/// With `unculled`, every tile is an instance and no face is removed or merged. `layers` are sorted by level, and
/// include all layers that have a cell in the chunk or adjacent to it.
Chunk buildChunk(const TileMapGeometry& tiles, FaceOcclusionCache& occlusionCache, ivec2 firstCell,
                 std::span<const TileLayer* const> layers, bool unculled);

}  // namespace celview
