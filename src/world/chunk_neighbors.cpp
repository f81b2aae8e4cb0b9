#include "world/chunk_neighbors.h"

#include <cassert>

namespace celview {
namespace {

/// The maximum number of slices that a tile is tested against on its own level, below it and above it. Exceeding
/// `kMaxSlices` only leaves occluded faces in the mesh.
constexpr ptrdiff_t kMaxSlices = 16;

}  // namespace

ChunkNeighbors::ChunkNeighbors(const TileMapGeometry& tiles, FaceOcclusionCache& occlusionCache, ivec2 firstCell,
                               std::span<const TileLayer* const> layers)
    : tiles_(tiles), occlusionCache_(occlusionCache) {
    size_t firstSlice = 0;
    for (const TileLayer* layer : layers) {
        if (!slices_.empty() && slices_.back().level != layer->level) firstSlice = slices_.size();
        const auto addRun = [&](ivec2 origin, std::span<const TileVariantId> variantIds) {
            for (int cellIndex = getCellIndex(origin - firstCell); const TileVariantId variantId : variantIds) {
                if (tiles.canOcclude(variantId)) addTile(firstSlice, layer->level, cellIndex, variantId);
                ++cellIndex;
            }
        };
        layer->cells.forEachRunInRect(firstCell - 1, firstCell + kChunkSize + 1, addRun);
    }
}

void ChunkNeighbors::addTile(size_t firstSlice, double level, int cellIndex, TileVariantId variantId) {
    for (size_t i = firstSlice; i < firstSlice + kMaxSlices; ++i) {
        if (i == slices_.size()) slices_.emplace_back().level = level;
        TileVariantId& storedId = slices_[i].variantIds[cellIndex];
        if (storedId == 0) storedId = variantId;
        if (storedId == variantId) return;
    }
}

/// Lists the neighbors of a cell in a row of `parity`: adjacent cells on levels less than 1 from `level`, and the cells
/// above and below it.
std::vector<ChunkNeighbors::Neighbor> ChunkNeighbors::listNeighbors(double level, int parity) const {
    const MapLayout& layout = tiles_.layout;
    std::vector<ivec2> cellOffsets = getNeighborOffsets(layout.grid, parity);
    if (layout.grid == Grid::HexColumns) {
        // A row contains columns of both parities.
        for (const ivec2 cellOffset : getNeighborOffsets(layout.grid, 1 - parity)) {
            if (std::ranges::count(cellOffsets, cellOffset) == 0) cellOffsets.push_back(cellOffset);
        }
    }
    const auto levelBegin = std::ranges::lower_bound(slices_, level, {}, &Slice::level);
    const auto levelEnd = std::ranges::upper_bound(slices_, level, {}, &Slice::level);
    const auto slicesBelow = levelBegin - std::ranges::lower_bound(slices_, level - 1, {}, &Slice::level);
    const auto slicesAbove = std::ranges::upper_bound(slices_, level + 1, {}, &Slice::level) - levelEnd;
    std::vector<Neighbor> neighbors;
    for (const Slice& slice :
         std::span(levelBegin - std::min(slicesBelow, kMaxSlices), levelEnd + std::min(slicesAbove, kMaxSlices))) {
        const double levelDelta = slice.level - level;
        neighbors.push_back({&slice, 0, dvec3(0, levelDelta, 0)});
        for (const ivec2 cellOffset : cellOffsets) {
            const double columnDelta =
                layout.getCellX(cellOffset.x, parity + cellOffset.y) - layout.getCellX(0, parity);
            if (std::abs(levelDelta) < 1)
                neighbors.push_back(
                    {&slice, cellOffset.y * kPaddedSize + cellOffset.x, dvec3(columnDelta, levelDelta, cellOffset.y)});
        }
    }
    return neighbors;
}

void ChunkNeighbors::selectLevel(double level) {
    if (std::exchange(level_, level) != level) neighbors_ = {listNeighbors(level, 0), listNeighbors(level, 1)};
}

FaceOcclusion ChunkNeighbors::computeOcclusion(ivec2 cell, TileVariantId variantId) {
    assert(level_.has_value());
    assert(cell.x >= 0 && cell.x < kChunkSize && cell.y >= 0 && cell.y < kChunkSize);
    FaceOcclusion occlusion;
    const int cellIndex = getCellIndex(cell);
    for (Neighbor& neighbor : neighbors_[cell.y & 1]) {
        const std::pair variantIds(variantId, neighbor.slice->variantIds[cellIndex + neighbor.indexOffset]);
        if (variantIds.second == 0) continue;
        if (variantIds != neighbor.variantIds) {
            const bool isSelf = variantIds.second == variantId && neighbor.offset == dvec3(0);
            neighbor.occlusion =
                isSelf ? FaceOcclusion{}
                       : occlusionCache_.getOcclusion(tiles_, variantId, variantIds.second, neighbor.offset);
        }
        neighbor.variantIds = variantIds;
        occlusion |= neighbor.occlusion;
    }
    occlusion.partiallyCovered &= ~occlusion.occluded;
    return occlusion;
}

}  // namespace celview
