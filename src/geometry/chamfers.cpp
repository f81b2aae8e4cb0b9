#include "geometry/chamfers.h"

#include <cassert>

namespace celview {
namespace {

constexpr float kMinWidthRatio = 4;
/// The cosines of 15 and 55 degrees.
constexpr float kMaxCosine = 0.966F;
constexpr float kMinCosine = 0.574F;

struct Face {
    vec3 normal{0};
    /// The triangle's height over its longest edge.
    float width = 0;
};

Face computeFace(const std::vector<DrawVertex>& vertices, std::span<const uint32_t> triangle, const vec3& unit) {
    const vec3 u = (vertices[triangle[1]].position - vertices[triangle[0]].position) * unit;
    const vec3 v = (vertices[triangle[2]].position - vertices[triangle[0]].position) * unit;
    const vec3 normal = glm::cross(u, v);
    const float doubleArea = glm::length(normal);
    if (!std::isnormal(doubleArea)) return {};
    return {normal / doubleArea,
            doubleArea / std::sqrt(std::max({glm::dot(u, u), glm::dot(v, v), glm::dot(u - v, u - v)}))};
}

}  // namespace

void markChamfers(std::vector<DrawVertex>& vertices, std::span<std::vector<uint32_t>* const> indexLists,
                  const std::vector<uint32_t>& weldedIndices, const vec3& unit) {
    assert(weldedIndices.size() == vertices.size());
    const auto forEachTriangle = [&](const auto& visitor) {
        for (std::vector<uint32_t>* indices : indexLists) {
            for (size_t i = 0; i < indices->size(); i += 3) visitor(std::span(*indices).subspan(i, 3));
        }
    };
    std::vector<Face> widestFaces(weldedIndices.size());
    forEachTriangle([&](std::span<uint32_t> triangle) {
        const Face face = computeFace(vertices, triangle, unit);
        for (const uint32_t index : triangle) {
            if (face.width > widestFaces[weldedIndices[index]].width) widestFaces[weldedIndices[index]] = face;
        }
    });
    for (DrawVertex& vertex : vertices) vertex.flags |= DrawVertex::kChamfer;
    forEachTriangle([&](std::span<uint32_t> triangle) {
        const Face face = computeFace(vertices, triangle, unit);
        const auto isChamferVertex = [&](uint32_t index) {
            const Face& widestFace = widestFaces[weldedIndices[index]];
            const float cosine = glm::dot(face.normal, widestFace.normal);
            return widestFace.width > kMinWidthRatio * face.width && cosine < kMaxCosine && cosine > kMinCosine;
        };
        if (std::ranges::any_of(triangle, isChamferVertex)) return;
        for (const uint32_t index : triangle) vertices[index].flags &= ~DrawVertex::kChamfer;
    });
    forEachTriangle([&](std::span<uint32_t> triangle) {
        const auto flaggedVertex = std::ranges::find_if(
            triangle, [&](uint32_t index) { return (vertices[index].flags & DrawVertex::kChamfer) != 0; });
        if (flaggedVertex != triangle.end()) std::rotate(triangle.begin(), flaggedVertex + 1, triangle.end());
    });
}

}  // namespace celview
