#include "render/software/meshlets.h"

#include "assets/vertex_remap.h"
#include "core/parallel.h"

namespace celview {
namespace {

void buildMeshlet(Meshlet& meshlet, const DrawCommand& draw) {
    const size_t end = std::min(meshlet.firstIndex + 3 * Meshlet::kMaxTriangles, draw.submesh->indices->size());
    std::vector<vec3> positions;
    for (size_t i = meshlet.firstIndex; i < end; ++i)
        positions.push_back((**draw.vertices)[(*draw.submesh->indices)[i]].position);
    meshlet.localIndices = deduplicateWithRemap(positions);
    meshlet.positions.assign(positions.begin(), positions.end());
    for (const vec3& position : positions) meshlet.bounds.add(dvec3(position));
}

}  // namespace

std::vector<const std::vector<Meshlet>*> MeshletCache::getMeshlets(std::span<const DrawCommand> draws) {
    std::erase_if(entries_,
                  [](const auto& entry) { return entry.second.vertices.expired() || entry.second.indices.expired(); });
    std::vector<const std::vector<Meshlet>*> meshletLists;
    std::vector<std::pair<Meshlet*, const DrawCommand*>> pendingMeshlets;
    for (const DrawCommand& draw : draws) {
        const auto [entry, inserted] = entries_.try_emplace({draw.vertices->get(), draw.submesh->indices.get()},
                                                            Entry{*draw.vertices, draw.submesh->indices, {}});
        std::vector<Meshlet>& meshlets = entry->second.meshlets;
        meshletLists.push_back(&meshlets);
        if (!inserted) continue;
        for (size_t i = 0; i < draw.submesh->indices->size(); i += 3 * Meshlet::kMaxTriangles)
            meshlets.emplace_back().firstIndex = i;
        for (Meshlet& meshlet : meshlets) pendingMeshlets.emplace_back(&meshlet, &draw);
    }
    parallelFor(pendingMeshlets.size(),
                [&](size_t i) { buildMeshlet(*pendingMeshlets[i].first, *pendingMeshlets[i].second); });
    return meshletLists;
}

}  // namespace celview
