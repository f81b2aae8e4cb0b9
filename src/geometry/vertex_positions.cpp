#include "geometry/vertex_positions.h"

#include <cassert>

#include "assets/vertex_remap.h"

namespace celview {

void quantizePositions(std::vector<DrawVertex>& vertices, double meshSize, const dvec3& cellSize) {
    const dvec3 extent = glm::clamp(meshSize / cellSize, 1e-9, 1.0);
    const dvec3 steps = glm::exp2(16.0 - glm::ceil(glm::log2(extent) - 0.5));
    for (DrawVertex& vertex : vertices) vertex.position = glm::round(dvec3(vertex.position) / cellSize * steps) / steps;
}

std::vector<uint32_t> weldPositions(const std::vector<DrawVertex>& vertices, const std::vector<uint32_t>& rangeStarts) {
    assert(!rangeStarts.empty() && rangeStarts.front() == 0 && rangeStarts.back() == vertices.size());
    std::vector<vec4> positions;
    positions.reserve(vertices.size() + 2);
    for (size_t range = 0; range + 1 < rangeStarts.size(); ++range) {
        for (uint32_t i = rangeStarts[range]; i < rangeStarts[range + 1]; ++i) {
            // Adding zero converts -0 to +0, since positions are compared bytewise.
            positions.emplace_back(vertices[i].position + 0.0F, range);
        }
    }
    return deduplicateWithRemap(positions);
}

}  // namespace celview
