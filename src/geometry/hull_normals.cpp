#include "geometry/hull_normals.h"

#include "assets/vertex_normals.h"
#include "assets/vertex_remap.h"

namespace celview {
namespace {

/// A vertex's contribution to the averaged normal at its position.
struct HullWeight {
    uint32_t weldedIndex;
    float weight;
};

/// Parts of an animated mesh that touch in the rest pose may have different bind spaces, so both poses must agree.
std::vector<uint32_t> weldHullVertices(const Mesh& mesh) {
    std::vector<uint32_t> weldedIndices = mesh.computePositionRemap();
    if (mesh.skin() == nullptr) return weldedIndices;
    std::vector<std::pair<vec3, uint32_t>> keys;
    for (size_t i = 0; i < weldedIndices.size(); ++i)
        keys.emplace_back((*mesh.skin()->bindVertices())[i].position + 0.0F, weldedIndices[i]);
    return deduplicateWithRemap(keys);
}

std::vector<HullWeight> computeHullWeights(const Mesh& mesh) {
    const std::vector<DrawVertex>& vertices = *mesh.vertices();
    std::vector<HullWeight> weights;
    weights.reserve(vertices.size());
    for (const uint32_t weldedIndex : weldHullVertices(mesh)) weights.push_back({weldedIndex, 0});
    // Angle weighting makes the averaged normal independent of the triangulation.
    const auto addWeights = [&](const std::vector<Submesh>& submeshes, const vec3& unit) {
        for (const Submesh& submesh : submeshes) {
            const std::vector<uint32_t>& indices = *submesh.indices;
            for (size_t i = 0; i < indices.size(); i += 3) {
                const auto getPosition = [&](size_t k) { return vertices[indices[i + k]].position * unit; };
                accumulateFaceAtVertices(std::array{getPosition(0), getPosition(1), getPosition(2)}, 1.0F,
                                         VertexWeighting::Angle,
                                         [&](size_t k) { return &weights[indices[i + k]].weight; });
            }
        }
    };
    addWeights(mesh.submeshes(), mesh.unit());
    for (const InstancedMesh& instancedMesh : mesh.instancedMeshes()) addWeights(instancedMesh.submeshes, vec3(1));
    return weights;
}

}  // namespace

std::vector<DrawVertex> computeHullVertices(const Mesh& mesh) {
    const std::vector<HullWeight> weights = computeHullWeights(mesh);
    std::vector<DrawVertex> vertices = mesh.skin() != nullptr ? *mesh.skin()->bindVertices() : *mesh.vertices();
    const std::vector<uint32_t>& rangeStarts = mesh.rangeStarts();
    // For each position: the weighted sum of its normals, and the sum of the weights.
    std::vector<vec4> normalSums(vertices.size(), vec4(0));
    for (size_t i = 0; i < vertices.size(); ++i)
        normalSums[weights[i].weldedIndex] += vec4(vertices[i].normal, 1) * weights[i].weight;
    for (size_t range = 0; range + 1 < rangeStarts.size(); ++range) {
        const bool isInstanced = range >= mesh.pieces().size();
        const mat3 linear = isInstanced ? mat3(1) : mat3(mesh.pieces()[range].transform);
        for (uint32_t i = rangeStarts[range]; i < rangeStarts[range + 1]; ++i) {
            // Opposite normals cancel, as on a two-sided plane, leaving no extrusion direction.
            const vec3 sum(normalSums[weights[i].weldedIndex]);
            vertices[i].normal =
                glm::length(sum) > 1e-3F ? linear * normalizeOr(glm::transpose(linear) * sum, vec3(0)) : vec3(0);
            // The mean of two perpendicular unit normals has length 0.71, so a right angle gets `kSharpCorner`.
            constexpr float kMinSmoothLength = 0.8F;
            if (isInstanced && glm::length(sum) < kMinSmoothLength * normalSums[weights[i].weldedIndex].w)
                vertices[i].flags |= DrawVertex::kSharpCorner;
        }
    }
    return vertices;
}

}  // namespace celview
