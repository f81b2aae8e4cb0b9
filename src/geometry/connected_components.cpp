#include "geometry/connected_components.h"

#include <algorithm>
#include <cassert>

#include "geometry/disjoint_sets.h"

namespace celview {
namespace {

uint8_t encodeComponentSize(double size) {
    const double code = std::round(glsl::COMPONENT_SIZE_STEPS_PER_OCTAVE * std::log2(size)) + glsl::COMPONENT_SIZE_BIAS;
    return static_cast<uint8_t>(std::clamp(code, 0.0, 255.0));
}

}  // namespace

double quantizeComponentSize(double size) {
    const int code = encodeComponentSize(size);
    constexpr int kSteps = glsl::COMPONENT_SIZE_STEPS_PER_OCTAVE;
    return std::ldexp(1 + code % kSteps / double{kSteps}, code / kSteps - glsl::COMPONENT_SIZE_BIAS / kSteps);
}

void computeComponentAttributes(std::vector<DrawVertex>& vertices, const std::vector<Submesh>& submeshes,
                                const std::vector<uint32_t>& weldedIndices, const std::optional<dvec3>& cellSize) {
    assert(weldedIndices.size() == vertices.size());
    const dvec3 unit = cellSize.value_or(dvec3(1));
    const auto computeRelativeSize = [&](const dvec3& extent) {
        return getMaxComponent(glm::abs(extent) * unit) / getMaxComponent(unit);
    };
    DisjointSets components(weldedIndices.size());
    std::vector<float> maxEdgeLengths(weldedIndices.size());
    for (const Submesh& submesh : submeshes) {
        const std::vector<uint32_t>& indices = *submesh.indices;
        for (size_t i = 0; i < indices.size(); ++i) {
            const uint32_t nextVertex = indices[i - i % 3 + (i + 1) % 3];
            components.mergeSets(weldedIndices[indices[i]], weldedIndices[nextVertex]);
            const auto edgeLength =
                static_cast<float>(computeRelativeSize(vertices[indices[i]].position - vertices[nextVertex].position));
            for (const uint32_t endpoint : {weldedIndices[indices[i]], weldedIndices[nextVertex]})
                maxEdgeLengths[endpoint] = std::max(maxEdgeLengths[endpoint], edgeLength);
            if (glm::dot(vertices[indices[i]].normal, vertices[nextVertex].normal) < 0.9999F)
                vertices[indices[i]].curvature = vertices[nextVertex].curvature = 1;
        }
    }
    std::unordered_map<uint32_t, Box> componentBounds;
    for (size_t i = 0; i < vertices.size(); ++i)
        componentBounds[components.findRoot(weldedIndices[i])].add(dvec3(vertices[i].position));
    for (size_t i = 0; i < vertices.size(); ++i) {
        DrawVertex& vertex = vertices[i];
        const dvec3 extent = componentBounds[components.findRoot(weldedIndices[i])].size();
        const double size = computeRelativeSize(extent);
        vertex.componentSize = encodeComponentSize(size);
        // A component that spans its cell probably joins adjacent tiles in a much larger floor or wall.
        vertex.flags = cellSize && std::max(extent.x, extent.z) > 0.999 ? DrawVertex::kJoinsNeighbors : 0;
        constexpr double kFacesPerCurve = 8;
        if (vertex.curvature != 0)
            vertex.curvature =
                static_cast<uint8_t>(glsl::CURVATURE_BIAS +
                                     std::ceil(glsl::CURVATURE_SCALE *
                                               std::fmin(kFacesPerCurve * maxEdgeLengths[weldedIndices[i]] / size, 1)));
    }
}

}  // namespace celview
