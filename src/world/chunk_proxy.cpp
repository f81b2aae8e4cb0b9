#include "world/chunk_proxy.h"

#include "geometry/mesh_simplification.h"

namespace celview {
namespace {

/// Every edge of a textured tile is a seam, so simplification would remove nothing.
bool isFullyTextured(const Chunk::StaticBatch& batch) {
    return std::ranges::all_of(batch.mesh.submeshes,
                               [](const Submesh& submesh) { return submesh.materialKey.readsUv; });
}

/// Concatenates the submeshes of `chunks` whose `MaterialKey::readsUv` equals `readsUv`.
MeshLod mergeStaticBatches(std::span<const Chunk* const> chunks, ivec2 firstCell, bool readsUv) {
    std::vector<DrawVertex> vertices;
    std::map<MaterialKey, std::vector<uint32_t>> indexLists;
    for (const Chunk* chunk : chunks) {
        for (const Chunk::StaticBatch& batch : chunk->staticBatches) {
            if (isFullyTextured(batch)) continue;
            const vec3 offset(batch.origin.tiles->front().getOffset(firstCell));
            // The index of each vertex's copy plus one; 0 if it has not been copied.
            std::vector<uint32_t> vertexIds(batch.mesh.vertices->size());
            for (const Submesh& submesh : batch.mesh.submeshes) {
                if (submesh.materialKey.readsUv != readsUv) continue;
                std::vector<uint32_t>& indexList = indexLists[submesh.materialKey];
                for (const uint32_t index : *submesh.indices) {
                    if (vertexIds[index] == 0) {
                        vertices.emplace_back((*batch.mesh.vertices)[index]).position += offset;
                        vertexIds[index] = static_cast<uint32_t>(vertices.size());
                    }
                    indexList.push_back(vertexIds[index] - 1);
                }
            }
        }
    }
    return makeMeshLod(std::move(vertices), std::move(indexLists));
}

}  // namespace

Chunk buildChunkProxy(const TileMapGeometry& tiles, std::span<const Chunk* const> chunks, ivec2 firstCell,
                      double maxError) {
    std::map<std::pair<TileVariantId, FaceOcclusion>, std::vector<TileInstance>> instancesByMesh;
    for (const Chunk* chunk : chunks) {
        for (const Chunk::InstanceGroup& group : chunk->instanceGroups) {
            std::vector<TileInstance>& instances = instancesByMesh[{group.variantId, group.occlusion}];
            instances.insert(instances.end(), group.instances.tiles->begin(), group.instances.tiles->end());
        }
    }
    Chunk proxy;
    constexpr size_t kTrianglesPerDistantTile = 8;
    for (const auto& [key, instances] : instancesByMesh) {
        const TileMesh& tileMesh = *tiles.meshes[key.first];
        proxy.addInstanceGroup(
            {key.first, key.second, &tileMesh.getLods(key.second, /*unculled=*/false),
             makeTileInstanceSet(instances, tileMesh.mesh().bounds(), computeLeafSize(kTrianglesPerDistantTile))});
    }
    for (const Chunk* chunk : chunks) {
        // A copy of a batch shares its arrays.
        std::ranges::copy_if(chunk->staticBatches, std::back_inserter(proxy.staticBatches), isFullyTextured);
    }
    for (const Chunk::StaticBatch& batch : proxy.staticBatches) proxy.bounds.add(batch.origin.tree.bounds());
    proxy.addStaticBatch(mergeStaticBatches(chunks, firstCell, /*readsUv=*/true), firstCell);
    const MeshLod untexturedMesh = mergeStaticBatches(chunks, firstCell, /*readsUv=*/false);
    const SimplificationOptions options{
        .unit = tiles.layout.cellSize, .contactRule = ContactRule::Merged, .maxError = static_cast<float>(maxError)};
    MeshLod simplifiedMesh = simplifyMesh(untexturedMesh, options);
    simplifiedMesh.sourceIndices = {};
    proxy.addStaticBatch(std::move(simplifiedMesh), firstCell);
    return proxy;
}

}  // namespace celview
