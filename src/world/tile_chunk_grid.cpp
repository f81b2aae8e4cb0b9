#include "world/tile_chunk_grid.h"

#include <algorithm>
#include <bit>
#include <cassert>
#include <set>

#include <glm/gtc/bitfield.hpp>

#include "world/chunk_proxy.h"

namespace celview {
namespace {

/// A proxy is 128 cells wide at `kMinProxyLevel`, and 4096 at `kMaxProxyLevel`.
constexpr int kMinProxyLevel = 2;
constexpr int kMaxProxyLevel = 7;

uint64_t computeMortonCode(ivec2 chunkIndex) {
    return glm::bitfieldInterleave(static_cast<uint32_t>(chunkIndex.x), static_cast<uint32_t>(chunkIndex.y));
}

dvec3 getCellOrigin(ivec2 cell) {
    return {cell.x, 0, cell.y};
}

}  // namespace

TileChunkGrid::TileChunkGrid(TileMapGeometry tiles) : tiles_(std::move(tiles)) {
    assert(std::ranges::is_sorted(tiles_.layers, {}, &TileLayer::level));
    for (const TileLayer* layer : tiles_.layers) {
        for (const auto& [variantId, usage] : layer->usageByVariant) {
            if (!tiles_.meshes[variantId]) continue;
            const Box& meshBounds = tiles_.meshes[variantId]->mesh().bounds();
            tileExtent_.add(meshBounds.translateBy({0, layer->level, 0}));
            bounds_.add(tiles_.computeVariantBounds(*layer, variantId));
        }
    }
    createChunkEntries();
    if (!entries_.empty()) addNode(entries_);
}

TileChunkGrid::~TileChunkGrid() {
    isDestroying_ = true;
    // A proxy that is being built reads the proxies of its descendants, which follow it in `nodes_`.
    for (Node& node : nodes_) node.proxy.reset();
}

void TileChunkGrid::createChunkEntries() {
    // The chunk's Morton code, and the layer index.
    std::vector<std::pair<uint64_t, uint32_t>> layerChunks;
    for (uint32_t layerIndex = 0; layerIndex < tiles_.layers.size(); ++layerIndex) {
        glm::ivec3 previousRange(-1);
        for (const CellGrid::Run& run : tiles_.layers[layerIndex]->cells.runs()) {
            const glm::ivec3 range = glm::ivec3(run.origin.x, run.endColumn() - 1, run.origin.y) / kChunkSize;
            if (std::exchange(previousRange, range) == range) continue;
            for (int column = range.x; column <= range.y; ++column)
                layerChunks.emplace_back(computeMortonCode({column, range.z}), layerIndex);
        }
    }
    std::ranges::sort(layerChunks);
    layerChunks.erase(std::unique(layerChunks.begin(), layerChunks.end()), layerChunks.end());
    for (const auto& [mortonCode, layerIndex] : layerChunks) {
        if (entries_.empty() || entries_.back().mortonCode != mortonCode)
            entries_.push_back({mortonCode,
                                ivec2(glm::bitfieldDeinterleave(mortonCode)) * kChunkSize,
                                static_cast<uint32_t>(layerIndices_.size()),
                                0,
                                {}});
        ++entries_.back().layerCount;
        layerIndices_.push_back(layerIndex);
    }
}

void TileChunkGrid::addNode(std::span<const ChunkEntry> entries) {
    const int level =
        (static_cast<int>(std::bit_width(entries.front().mortonCode ^ entries.back().mortonCode)) + 1) / 2;
    const size_t index = nodes_.size();
    nodes_.push_back(
        {entries, level, (entries[0].firstCell / kChunkSize >> level << level) * kChunkSize, {}, 0, nullptr});
    if (level >= kMinProxyLevel && level <= kMaxProxyLevel) nodes_.back().proxy = std::make_unique<LazyValue<Chunk>>();
    if (level == 0) {
        const dvec3 origin = getCellOrigin(entries[0].firstCell);
        nodes_.back().bounds = Box{origin, origin + dvec3(kChunkSize, 0, kChunkSize)}.computeMinkowskiSum(tileExtent_);
    }
    while (level > 0 && !entries.empty()) {
        const auto getQuadrant = [&](const ChunkEntry& entry) { return entry.mortonCode >> 2 * (level - 1); };
        const size_t count =
            std::ranges::upper_bound(entries, getQuadrant(entries[0]), {}, getQuadrant) - entries.begin();
        const size_t childIndex = nodes_.size();
        addNode(entries.first(count));
        nodes_[index].bounds.add(nodes_[childIndex].bounds);
        entries = entries.subspan(count);
    }
    nodes_[index].nextIndex = static_cast<uint32_t>(nodes_.size());
}

std::vector<const TileLayer*> TileChunkGrid::findAdjacentLayers(const ChunkEntry& entry) const {
    std::set<uint32_t> indices;
    for (int i = 0; i < 9; ++i) {
        const uint64_t mortonCode = computeMortonCode(entry.firstCell / kChunkSize + ivec2(i % 3, i / 3) - 1);
        const auto neighbor = std::ranges::lower_bound(entries_, mortonCode, {}, &ChunkEntry::mortonCode);
        if (neighbor != entries_.end() && neighbor->mortonCode == mortonCode)
            std::copy_n(&layerIndices_[neighbor->firstLayer], neighbor->layerCount,
                        std::inserter(indices, indices.end()));
    }
    std::vector<const TileLayer*> layers(indices.size());
    std::ranges::transform(indices, layers.begin(), [&](uint32_t index) { return tiles_.layers[index]; });
    return layers;
}

/// If the near plane clips a tile, the faces that it occludes become visible.
bool TileChunkGrid::isTileClippedByNearPlane(const Frustum& frustum, const Node& leaf) const {
    if (!frustum.isClippedByNearPlane(leaf.bounds.expandBy(dvec3(1)))) return false;
    const ChunkEntry& entry = leaf.entries[0];
    bool isClipped = false;
    for (const TileLayer* layer : findAdjacentLayers(entry)) {
        const auto testRun = [&](ivec2 origin, std::span<const TileVariantId> variantIds) {
            const Box runBounds{getCellOrigin(origin), getCellOrigin(origin + ivec2(variantIds.size(), 0))};
            if (!frustum.isClippedByNearPlane(runBounds.computeMinkowskiSum(tileExtent_))) return;
            for (int i = 0; i < std::ssize(variantIds) && !isClipped; ++i) {
                const TileMesh* tileMesh = tiles_.meshes[variantIds[i]].get();
                const dvec3 offset(tiles_.layout.getCellX(origin.x + i, origin.y), layer->level, origin.y);
                isClipped = tileMesh != nullptr &&
                            frustum.isClippedByNearPlane(tileMesh->watertightBounds().translateBy(offset));
            }
        };
        layer->cells.forEachRunInRect(entry.firstCell - 1, entry.firstCell + kChunkSize + 1, testRun);
        if (isClipped) break;
    }
    return isClipped;
}

double TileChunkGrid::getProxyPixelSize(const Node& node) const {
    const double cellWidth = std::max(tiles_.layout.cellSize.x, tiles_.layout.cellSize.z);
    return std::ldexp(cellWidth / kMaxDistantPixels, node.level - kMinProxyLevel);
}

/// Chunks are built again instead of being cached, since a distant view would keep all of them in memory.
Chunk TileChunkGrid::buildProxy(const Node& node) const {
    // A node at `kMinProxyLevel` is built from chunks; a higher node is built from proxies at `kMinProxyLevel`.
    const int partLevel = node.level > kMinProxyLevel ? kMinProxyLevel : 0;
    std::vector<const Node*> partNodes;
    for (size_t index = &node - nodes_.data() + 1; index < node.nextIndex;) {
        const bool isPart = nodes_[index].level <= partLevel;
        if (isPart) partNodes.push_back(&nodes_[index]);
        index = isPart ? nodes_[index].nextIndex : index + 1;
    }
    std::vector<Chunk> temporaryParts(partNodes.size());
    std::vector<const Chunk*> parts(partNodes.size());
    parallelFor(parts.size(), [&](size_t i) {
        const Node& part = *partNodes[i];
        if (isDestroying_) return;
        if (part.level == 0) {
            temporaryParts[i] = buildChunk(tiles_, occlusionCache_, part.firstCell, findAdjacentLayers(part.entries[0]),
                                           /*unculled=*/false);
        } else if (!part.proxy) {
            temporaryParts[i] = buildProxy(part);
        }
        parts[i] = part.proxy ? &part.proxy->getOrCompute([&] { return buildProxy(part); }) : &temporaryParts[i];
    });
    if (isDestroying_) return {};
    return buildChunkProxy(tiles_, parts, node.firstCell, kProxyErrorPixels * getProxyPixelSize(node));
}

bool TileChunkGrid::selectNodes(const Node& node, const RangeCuller& culler, ChunkDetail detail, LodWait lodWait,
                                bool isSubstitute, std::vector<Selection>& selections) const {
    const Frustum& frustum = culler.frustum();
    if (!frustum.intersectsBox(node.bounds)) return true;
    if (node.level == 0) {
        const bool isUnculled = detail == ChunkDetail::Unculled || isTileClippedByNearPlane(frustum, node);
        selections.push_back({&node, isUnculled ? ChunkDetail::Unculled : ChunkDetail::Merged, isSubstitute});
        return true;
    }
    const bool hasProxy = node.proxy && detail == ChunkDetail::Merged && !frustum.isClippedByNearPlane(node.bounds);
    const double distanceRatio =
        hasProxy ? culler.getPixelSize(culler.computeDepthRange(node.bounds).x) / getProxyPixelSize(node) : 0;
    bool isComplete = true;
    if (distanceRatio >= 1) {
        if (lodWait == LodWait::Substitute && !isSubstitute)
            node.proxy->findOrRequest([this, &node] { return buildProxy(node); });
        if (lodWait == LodWait::Block || node.proxy->find() != nullptr) {
            selections.push_back({&node, detail});
            return true;
        }
        isComplete = false;
        isSubstitute = true;
    }
    const size_t firstSelection = selections.size();
    for (size_t index = &node - nodes_.data() + 1; index < node.nextIndex; index = nodes_[index].nextIndex)
        isComplete = selectNodes(nodes_[index], culler, detail, lodWait, isSubstitute, selections) && isComplete;
    // While zooming in, a proxy that is one level too coarse substitutes for its children's proxies.
    if (!isComplete && distanceRatio >= 0.5 && node.proxy->find() != nullptr) {
        selections.resize(firstSelection);
        selections.push_back({&node, detail});
    }
    return isComplete;
}

VisibleChunks TileChunkGrid::collectVisibleChunks(const RangeCuller& culler, ChunkDetail detail,
                                                  LodWait lodWait) const {
    VisibleChunks result;
    std::vector<Selection> selections;
    if (!nodes_.empty())
        result.isComplete = selectNodes(nodes_[0], culler, detail, lodWait, /*isSubstitute=*/false, selections);
    const auto findChunk = [](const Selection& selection) {
        const Node& node = *selection.node;
        return node.proxy ? node.proxy->find() : node.entries[0].chunks[static_cast<size_t>(selection.detail)].get();
    };
    std::vector<Selection> missingSelections;
    std::ranges::copy_if(selections, std::back_inserter(missingSelections), std::not_fn(findChunk));
    // Building more substitutes than this would freeze the viewer, so the map appears as its proxies are finished.
    constexpr ptrdiff_t kMaxNewSubstitutes = 1500;
    if (std::ranges::count(missingSelections, true, &Selection::isSubstitute) > kMaxNewSubstitutes)
        std::erase_if(missingSelections, std::mem_fn(&Selection::isSubstitute));
    parallelFor(missingSelections.size(), [&](size_t i) {
        const Node& node = *missingSelections[i].node;
        if (node.proxy) {
            node.proxy->getOrCompute([&] { return buildProxy(node); });
            return;
        }
        const ChunkEntry& entry = node.entries[0];
        entry.chunks[static_cast<size_t>(missingSelections[i].detail)] =
            std::make_unique<Chunk>(buildChunk(tiles_, occlusionCache_, entry.firstCell, findAdjacentLayers(entry),
                                               missingSelections[i].detail == ChunkDetail::Unculled));
    });
    for (const Selection& selection : selections) {
        const Chunk* chunk = findChunk(selection);
        if (chunk != nullptr && culler.frustum().intersectsBox(chunk->bounds)) result.chunks.push_back(chunk);
    }
    return result;
}

}  // namespace celview
