#include "geometry/instance_joins.h"

#include <algorithm>
#include <cassert>
#include <set>
#include <span>

#include "geometry/disjoint_sets.h"

namespace celview {
namespace {

/// Only vertices on a mesh's bounding box are compared. These constants limit their count, per instance and in total.
constexpr size_t kMinProbesPerInstance = 8;
constexpr size_t kMaxProbesPerInstance = 256;
constexpr size_t kProbeBudget = 400'000;

/// A vertex of one instance.
struct Probe {
    /// In model space.
    std::tuple<float, float, float> position;
    uint32_t vertex;

    bool operator<(const Probe& other) const { return position < other.position; }
};

Probe makeProbe(const vec3& position, uint32_t vertex) {
    return {{position.x, position.y, position.z}, vertex};
}

/// One vertex for each position on the mesh's bounding box, with the box's corners and edges first.
std::vector<uint32_t> findBoundaryVertices(const InstancedMesh& instancedMesh, const std::vector<DrawVertex>& vertices,
                                           const std::vector<uint32_t>& weldedIndices, size_t maxProbesPerInstance) {
    Box bounds;
    for (const Submesh& submesh : instancedMesh.submeshes) bounds.add(computeIndexedBounds(vertices, *submesh.indices));
    const auto countFaces = [&](uint32_t vertex) {
        const dvec3 position(vertices[vertex].position);
        const glm::ivec3 onFace(glm::equal(position, bounds.min) || glm::equal(position, bounds.max));
        return onFace.x + onFace.y + onFace.z;
    };
    std::set<uint32_t> visitedIds;
    std::vector<uint32_t> boundaryVertices;
    for (uint32_t vertex = instancedMesh.firstVertex; vertex < instancedMesh.firstVertex + instancedMesh.vertexCount;
         ++vertex) {
        if (countFaces(vertex) > 0 && visitedIds.insert(weldedIndices[vertex]).second)
            boundaryVertices.push_back(vertex);
    }
    std::ranges::stable_sort(boundaryVertices, std::greater(), countFaces);
    boundaryVertices.resize(std::min(boundaryVertices.size(), maxProbesPerInstance));
    return boundaryVertices;
}

/// Sorted by position.
std::vector<Probe> collectProbes(const Mesh& mesh, const std::vector<DrawVertex>& vertices,
                                 const std::vector<uint32_t>& weldedIndices) {
    size_t instanceCount = 0;
    for (const InstancedMesh& instancedMesh : mesh.instancedMeshes()) instanceCount += instancedMesh.instances.size();
    const size_t maxProbesPerInstance =
        std::clamp(kProbeBudget / std::max<size_t>(instanceCount, 1), kMinProbesPerInstance, kMaxProbesPerInstance);
    std::vector<Probe> probes;
    for (const InstancedMesh& instancedMesh : mesh.instancedMeshes()) {
        const std::vector<uint32_t> boundaryVertices =
            findBoundaryVertices(instancedMesh, vertices, weldedIndices, maxProbesPerInstance);
        for (const InstancedMesh::Instance& instance : instancedMesh.instances) {
            const mat4& modelFromMesh =
                mesh.pieces()[instancedMesh.pieceIndex].model->instances[instance.sourceIndex].modelFromMesh;
            for (const uint32_t vertex : boundaryVertices) {
                const vec3 position(modelFromMesh * vec4(vertices[vertex].position, 1));
                if (isFinite(position)) probes.push_back(makeProbe(position, vertex));
            }
        }
    }
    std::sort(probes.begin(), probes.end());
    return probes;
}

/// For each vertex, the number of instances in which it coincides with a different vertex.
std::vector<uint32_t> countMatches(const Mesh& mesh, const std::vector<DrawVertex>& vertices,
                                   const std::vector<Probe>& probes) {
    std::vector<uint32_t> matchCounts(vertices.size());
    for (auto first = probes.begin(), end = first; first != probes.end(); first = end) {
        end = std::find_if(first, probes.end(), [&](const Probe& probe) { return *first < probe; });
        if (std::all_of(first, end, [&](const Probe& probe) { return probe.vertex == first->vertex; })) continue;
        for (const Probe& probe : std::span(first, end)) ++matchCounts[probe.vertex];
    }
    // Non-instanced vertices are also in model space, unless a tile's piece has transformed them.
    for (uint32_t vertex = 0; vertex < mesh.instancedMeshes()[0].firstVertex; ++vertex) {
        const Probe probe = makeProbe(vertices[vertex].position, vertex);
        const auto match = std::lower_bound(probes.begin(), probes.end(), probe);
        if (match == probes.end() || probe < *match) continue;
        ++matchCounts[vertex];
        ++matchCounts[match->vertex];
    }
    return matchCounts;
}

}  // namespace

void markJoinedComponents(const Mesh& mesh, const std::vector<Submesh>& baseSubmeshes,
                          std::vector<DrawVertex>& vertices, const std::vector<uint32_t>& weldedIndices) {
    assert(!mesh.instancedMeshes().empty() && weldedIndices.size() == vertices.size());
    const std::vector<uint32_t> matchCounts =
        countMatches(mesh, vertices, collectProbes(mesh, vertices, weldedIndices));
    DisjointSets components(vertices.size());
    std::vector<bool> isJoined(vertices.size());
    const auto markRange = [&](const std::vector<Submesh>& submeshes, uint32_t first, uint32_t end,
                               size_t instanceCount) {
        for (const Submesh& submesh : submeshes) {
            const std::vector<uint32_t>& indices = *submesh.indices;
            for (size_t i = 0; i < indices.size(); ++i)
                components.mergeSets(weldedIndices[indices[i]], weldedIndices[indices[i - i % 3]]);
        }
        // All instances of a mesh share `kJoinsNeighbors`, so it is set if a vertex matches in at least a quarter of
        // them.
        for (uint32_t vertex = first; vertex < end; ++vertex) {
            if (size_t{4} * matchCounts[vertex] >= instanceCount)
                isJoined[components.findRoot(weldedIndices[vertex])] = true;
        }
        for (uint32_t vertex = first; vertex < end; ++vertex) {
            if (isJoined[components.findRoot(weldedIndices[vertex])])
                vertices[vertex].flags |= DrawVertex::kJoinsNeighbors;
        }
    };
    markRange(baseSubmeshes, 0, mesh.instancedMeshes()[0].firstVertex, 1);
    for (const InstancedMesh& instancedMesh : mesh.instancedMeshes())
        markRange(instancedMesh.submeshes, instancedMesh.firstVertex,
                  instancedMesh.firstVertex + instancedMesh.vertexCount, instancedMesh.instances.size());
}

}  // namespace celview
