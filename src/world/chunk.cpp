#include "world/chunk.h"

#include <algorithm>
#include <cassert>

#include "world/chunk_neighbors.h"

namespace celview {
namespace {

constexpr size_t kMaxCopiedTriangles = 16;

/// A horizontal, single-color, cell-sized square face, which can be merged with identical adjacent ones.
struct MergeableQuad {
    MaterialKey materialKey;
    /// The vertex with the minimum x and z.
    DrawVertex originVertex;
    bool facesUp;

    auto key() const {
        return std::tuple(materialKey, facesUp,
                          std::bit_cast<std::array<uint32_t, sizeof(DrawVertex) / 4>>(originVertex));
    }
};

std::optional<MergeableQuad> findMergeableQuad(const TileMesh& tileMesh, const PlanarFace& face) {
    if (face.triangles.size() != 2 || std::abs(face.normal.y) != 1 || face.area != 1) return std::nullopt;
    const TileTriangle& firstTriangle = tileMesh.triangles()[face.triangles[0]];
    MergeableQuad quad{tileMesh.mesh().submeshes()[firstTriangle.submeshIndex].materialKey,
                       (*tileMesh.vertices())[firstTriangle.indices[0]], face.normal.y > 0};
    Box bounds;
    for (const uint32_t index : face.triangles) {
        const TileTriangle& triangle = tileMesh.triangles()[index];
        for (const uint32_t vertexIndex : triangle.indices) {
            const DrawVertex& vertex = (*tileMesh.vertices())[vertexIndex];
            if (triangle.submeshIndex != firstTriangle.submeshIndex || vertex.color != quad.originVertex.color ||
                vertex.normal != quad.originVertex.normal) {
                return std::nullopt;
            }
            bounds.add(dvec3(vertex.position));
        }
    }
    if (bounds.size() != dvec3(1, 0, 1) || quad.materialKey.readsUv) return std::nullopt;
    quad.originVertex.position = bounds.min;
    quad.originVertex.uv = {};
    return quad;
}

class ChunkBuilder {
public:
    ChunkBuilder(const TileMapGeometry& tiles, FaceOcclusionCache& occlusionCache, ivec2 firstCell,
                 std::span<const TileLayer* const> layers, bool unculled)
        : tiles_(tiles),
          layers_(layers),
          neighbors_(tiles, occlusionCache, firstCell, layers),
          firstCell_(firstCell),
          unculled_(unculled) {}

    Chunk buildGeometry() {
        // Top layer first, so that the depth test rejects most fragments of lower layers.
        std::for_each(layers_.rbegin(), layers_.rend(), [&](const TileLayer* layer) { addLayer(*layer); });
        Chunk chunk;
        for (auto& [key, batch] : batches_) {
            if (batch.instances.empty()) continue;
            const TileMesh& tileMesh = *tiles_.meshes[key.first];
            chunk.addInstanceGroup({key.first, key.second, &tileMesh.getLods(key.second, unculled_),
                                    makeTileInstanceSet(batch.instances, tileMesh.mesh().bounds(),
                                                        computeLeafSize(tileMesh.mesh().triangleCount()))});
        }
        chunk.addStaticBatch(makeMeshLod(std::move(vertices_), std::move(indices_)), firstCell_);
        return chunk;
    }

private:
    struct QuadSet {
        MergeableQuad quad;
        CellMask cells{};
        bool pending = false;
    };
    /// A tile variant with one `FaceOcclusion`: either its instances, or the geometry to copy for each tile.
    struct TileBatch {
        bool instanced = false;
        int32_t symbolId = 0;
        std::vector<TileInstance> instances;
        std::vector<DrawVertex> vertices;
        std::map<std::vector<uint32_t>*, std::vector<uint32_t>> indices;
        std::vector<QuadSet*> quadSets;
    };

    void addLayer(const TileLayer& layer) {
        std::pair<TileVariantId, FaceOcclusion> lastKey;
        TileBatch* batch = nullptr;
        layer.cells.forEachRunInRect(
            firstCell_, firstCell_ + kChunkSize, [&](ivec2 origin, std::span<const TileVariantId> variantIds) {
                neighbors_.selectLevel(layer.level);
                for (int i = 0; i < std::ssize(variantIds); ++i) {
                    if (!tiles_.meshes[variantIds[i]]) continue;
                    const ivec2 cell = origin - firstCell_ + ivec2(i, 0);
                    const std::pair key(variantIds[i], neighbors_.computeOcclusion(cell, variantIds[i]));
                    if (key != lastKey) batch = &getOrCreateBatch(lastKey = key);
                    addTile(*batch, cell, vec3(tiles_.layout.getCellX(cell.x, origin.y), layer.level, cell.y));
                }
            });
        std::ranges::sort(pendingQuadSets_, {}, [](const QuadSet* quadSet) { return quadSet->quad.key(); });
        for (QuadSet* quadSet : pendingQuadSets_) addMergedQuads(*quadSet, static_cast<float>(layer.level));
        pendingQuadSets_.clear();
    }

    TileBatch& getOrCreateBatch(const std::pair<TileVariantId, FaceOcclusion>& key) {
        const auto [entry, inserted] = batches_.try_emplace(key);
        TileBatch& batch = entry->second;
        if (!inserted) return batch;
        const auto& [variantId, occlusion] = key;
        const TileMesh& tileMesh = *tiles_.meshes[variantId];
        batch.instanced = unculled_ || tileMesh.triangles().size() > kMaxCopiedTriangles ||
                          !tileMesh.mesh().instancedMeshes().empty();
        batch.symbolId =
            static_cast<int32_t>(std::hash<std::string>()(tiles_.map->variants[variantId].symbol) >> 35) + 1;
        if (batch.instanced) return batch;

        FaceMask skippedFaces = occlusion.occluded;
        for (size_t faceIndex = 0; faceIndex < tileMesh.faces().size() && tiles_.layout.grid == Grid::Square;
             ++faceIndex) {
            const std::optional<MergeableQuad> quad = findMergeableQuad(tileMesh, tileMesh.faces()[faceIndex]);
            if (!quad || (skippedFaces >> faceIndex & 1) != 0) continue;
            batch.quadSets.push_back(&quadSets_.try_emplace(quad->key(), QuadSet{*quad}).first->second);
            skippedFaces |= FaceMask{1} << faceIndex;
        }
        std::map<uint32_t, uint32_t> vertexRemap;
        for (const TileTriangle& triangle : tileMesh.triangles()) {
            if (TileMesh::isInMask(skippedFaces, triangle)) continue;
            for (const uint32_t vertexIndex : tileMesh.getBiasedIndices(triangle, occlusion)) {
                const auto [remapEntry, inserted] = vertexRemap.try_emplace(vertexIndex, vertexRemap.size());
                if (inserted) batch.vertices.push_back((*tileMesh.vertices())[vertexIndex]);
                batch.indices[&indices_[tileMesh.mesh().submeshes()[triangle.submeshIndex].materialKey]].push_back(
                    remapEntry->second);
            }
        }
        return batch;
    }

    void addTile(TileBatch& batch, ivec2 cell, const vec3& offset) {
        if (batch.instanced) {
            const bool isShifted = offset.x != static_cast<float>(cell.x);
            return batch.instances.push_back({firstCell_ + cell, offset.y, 2 * batch.symbolId + (isShifted ? 1 : 0)});
        }
        for (QuadSet* quadSet : batch.quadSets) {
            quadSet->cells[cell.y] |= uint32_t{1} << cell.x;
            if (!std::exchange(quadSet->pending, true)) pendingQuadSets_.push_back(quadSet);
        }
        const auto firstVertex = static_cast<uint32_t>(vertices_.size());
        for (const DrawVertex& vertex : batch.vertices) vertices_.emplace_back(vertex).position += offset;
        for (const auto& [indexList, indices] : batch.indices) {
            for (const uint32_t index : indices) indexList->push_back(firstVertex + index);
        }
    }

    void addMergedQuads(QuadSet& quadSet, float level) {
        std::vector<ivec2> points = mergeQuads(std::exchange(quadSet.cells, {}));
        quadSet.pending = false;
        if (!quadSet.quad.facesUp) std::ranges::reverse(points);
        std::vector<uint32_t>& indexList = indices_[quadSet.quad.materialKey];
        // The index of the vertex at each grid point plus one; 0 if it has not been created.
        std::array<std::array<uint32_t, kChunkSize + 1>, kChunkSize + 1> vertexIds{};
        for (const ivec2 point : points) {
            uint32_t& vertexId = vertexIds[point.y][point.x];
            if (vertexId == 0) {
                vertices_.emplace_back(quadSet.quad.originVertex).position += vec3(point.x, level, point.y);
                vertexId = static_cast<uint32_t>(vertices_.size());
            }
            indexList.push_back(vertexId - 1);
        }
    }

    const TileMapGeometry& tiles_;
    std::span<const TileLayer* const> layers_;
    ChunkNeighbors neighbors_;
    ivec2 firstCell_;
    bool unculled_;
    std::map<std::pair<TileVariantId, FaceOcclusion>, TileBatch> batches_;
    std::map<decltype(std::declval<MergeableQuad>().key()), QuadSet> quadSets_;
    /// The quad sets that have cells in the current layer.
    std::vector<QuadSet*> pendingQuadSets_;
    std::vector<DrawVertex> vertices_;
    std::map<MaterialKey, std::vector<uint32_t>> indices_;
};

}  // namespace

void Chunk::addInstanceGroup(InstanceGroup group) {
    bounds.add(group.instances.tree.bounds());
    instanceGroups.push_back(std::move(group));
}

void Chunk::addStaticBatch(MeshLod mesh, ivec2 firstCell) {
    if (mesh.vertices->empty()) return;
    Box meshBounds;
    for (const DrawVertex& vertex : *mesh.vertices) meshBounds.add(dvec3(vertex.position));
    staticBatches.push_back({std::move(mesh), makeTileInstanceSet({{firstCell}}, meshBounds, 1)});
    bounds.add(staticBatches.back().origin.tree.bounds());
}

Chunk buildChunk(const TileMapGeometry& tiles, FaceOcclusionCache& occlusionCache, ivec2 firstCell,
                 std::span<const TileLayer* const> layers, bool unculled) {
    assert(firstCell % kChunkSize == ivec2(0));
    assert(std::ranges::is_sorted(layers, {}, &TileLayer::level));
    return ChunkBuilder(tiles, occlusionCache, firstCell, layers, unculled).buildGeometry();
}

}  // namespace celview
