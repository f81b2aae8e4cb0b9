#pragma once

#include "core/lazy_value.h"
#include "geometry/lod_policy.h"
#include "world/chunk.h"
#include "world/range_culler.h"

namespace celview {

enum class ChunkDetail {
    /// Hidden faces are removed, small tiles are merged, and distant chunks are replaced by proxies.
    Merged,
    /// Every tile is an instance with all of its faces.
    Unculled,
};

struct VisibleChunks {
    std::vector<const Chunk*> chunks;
    /// False if a proxy was substituted.
    bool isComplete = true;
};

/// The chunks of a tile map, in a quadtree whose inner nodes have proxies. Chunks and proxies are built lazily.
class TileChunkGrid {
public:
    explicit TileChunkGrid(TileMapGeometry tiles);
    TileChunkGrid(const TileChunkGrid&) = delete;
    TileChunkGrid& operator=(const TileChunkGrid&) = delete;
    /// Makes the background thread skip the remaining parts of its proxy.
    ~TileChunkGrid();

    const TileMapGeometry& tiles() const { return tiles_; }
    /// In world space.
    const Box& bounds() const { return bounds_; }
    /// The chunks and proxies that intersect the frustum of `culler`, whose local space is grid space. Not thread-safe.
    VisibleChunks collectVisibleChunks(const RangeCuller& culler, ChunkDetail detail,
                                       LodWait lodWait = LodWait::Block) const;

private:
    struct ChunkEntry {
        uint64_t mortonCode;
        ivec2 firstCell;
        /// The range in `layerIndices_` of the layers that have a cell in the chunk.
        uint32_t firstLayer = 0;
        uint32_t layerCount = 0;
        /// Lazy cache, indexed by `ChunkDetail`.
        mutable std::array<std::unique_ptr<const Chunk>, 2> chunks;
    };

    /// The smallest aligned square that contains `entries`. Its width is 2^`level` chunks.
    struct Node {
        std::span<const ChunkEntry> entries;
        int level = 0;
        ivec2 firstCell{0};
        /// Conservative, in grid space.
        Box bounds;
        /// The index of the first node after this one's subtree.
        uint32_t nextIndex = 0;
        /// Null at the levels that have no proxy.
        std::unique_ptr<LazyValue<Chunk>> proxy;
    };

    /// A proxy, or a leaf with its detail.
    struct Selection {
        const Node* node;
        ChunkDetail detail;
        bool isSubstitute = false;
    };

    void createChunkEntries();
    void addNode(std::span<const ChunkEntry> entries);
    /// The layers that have a cell in the chunk or in an adjacent chunk, sorted by level.
    std::vector<const TileLayer*> findAdjacentLayers(const ChunkEntry& entry) const;
    bool isTileClippedByNearPlane(const Frustum& frustum, const Node& leaf) const;
    /// The minimum world-space size of a pixel at which the proxy of `node` is used.
    double getProxyPixelSize(const Node& node) const;
    Chunk buildProxy(const Node& node) const;
    /// Appends the visible nodes of a subtree, and returns whether none was substituted. While `isSubstitute`, only
    /// proxies that exist are used.
    bool selectNodes(const Node& node, const RangeCuller& culler, ChunkDetail detail, LodWait lodWait,
                     bool isSubstitute, std::vector<Selection>& selections) const;

    TileMapGeometry tiles_;
    /// Lazy cache, shared by the threads that build chunks.
    mutable FaceOcclusionCache occlusionCache_;
    /// The non-empty chunks, sorted by Morton code.
    std::vector<ChunkEntry> entries_;
    /// Indices into `tiles_.layers`.
    std::vector<uint32_t> layerIndices_;
    /// In grid space: the union of the bounds of all tiles, positioned at column 0 and row 0 of their levels.
    Box tileExtent_;
    Box bounds_;
    std::atomic<bool> isDestroying_{false};
    /// In depth-first order.
    std::vector<Node> nodes_;
};

}  // namespace celview
