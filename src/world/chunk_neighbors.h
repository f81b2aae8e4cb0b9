#pragma once

#include "geometry/quad_merging.h"
#include "world/face_occlusion_cache.h"

namespace celview {

/// Computes the face occlusion of each tile in one chunk by its adjacent tiles. Layers that share a level are merged,
/// so the cost per tile does not depend on the layer count.
class ChunkNeighbors {
public:
    /// `layers` are sorted by level, and include all layers that have a cell in the chunk or adjacent to it.
    ChunkNeighbors(const TileMapGeometry& tiles, FaceOcclusionCache& occlusionCache, ivec2 firstCell,
                   std::span<const TileLayer* const> layers);

    /// Sets the level of the tiles that are passed to `computeOcclusion`.
    void selectLevel(double level);
    /// `cell` is relative to the chunk's first cell.
    FaceOcclusion computeOcclusion(ivec2 cell, TileVariantId variantId);

private:
    static constexpr int kPaddedSize = kChunkSize + 2;

    /// Occluding tiles of one level, over the chunk and a border of one cell. A level has several slices if different
    /// tile variants share a cell.
    struct Slice {
        double level = 0;
        std::array<TileVariantId, static_cast<size_t>(kPaddedSize) * kPaddedSize> variantIds{};
    };
    /// A cell adjacent to the current one, with the cached occlusion for the most recent pair of `variantIds`.
    struct Neighbor {
        const Slice* slice;
        int indexOffset;
        dvec3 offset;
        std::pair<TileVariantId, TileVariantId> variantIds{};
        FaceOcclusion occlusion{};
    };

    static int getCellIndex(ivec2 cell) { return (cell.y + 1) * kPaddedSize + cell.x + 1; }
    void addTile(size_t firstSlice, double level, int cellIndex, TileVariantId variantId);
    std::vector<Neighbor> listNeighbors(double level, int parity) const;

    const TileMapGeometry& tiles_;
    FaceOcclusionCache& occlusionCache_;
    /// Sorted by level.
    std::vector<Slice> slices_;
    std::optional<double> level_;
    /// The neighbor lists for even and odd rows of `level_`.
    std::array<std::vector<Neighbor>, 2> neighbors_;
};

}  // namespace celview
