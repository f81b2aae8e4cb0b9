#include "geometry/quad_merging.h"

#include <algorithm>

namespace celview {
namespace {

struct QuadtreeNode {
    ivec2 origin;
    int size;
};

/// Appends to `leaves` the largest aligned squares within `node` that contain only set cells.
void collectQuadtreeLeaves(const CellMask& cells, const QuadtreeNode& node, std::vector<QuadtreeNode>& leaves) {
    const auto columnMask = static_cast<uint32_t>(((uint64_t{1} << node.size) - 1) << node.origin.x);
    uint32_t rowIntersection = columnMask;
    uint32_t rowUnion = 0;
    for (int row = node.origin.y; row < node.origin.y + node.size; ++row) {
        rowIntersection &= cells[row];
        rowUnion |= cells[row] & columnMask;
    }
    if (rowIntersection == columnMask) return leaves.push_back(node);
    const int halfSize = node.size / 2;
    for (int i = 0; i < 4 && rowUnion != 0; ++i)
        collectQuadtreeLeaves(cells, {node.origin + halfSize * ivec2(i & 1, i >> 1), halfSize}, leaves);
}

}  // namespace

std::vector<ivec2> mergeQuads(const CellMask& cells) {
    std::vector<QuadtreeNode> leaves;
    collectQuadtreeLeaves(cells, {ivec2(0), kChunkSize}, leaves);

    // One bit for each grid point that must be a vertex: points with fewer than four set cells around them, and the
    // corners of the leaves.
    std::array<uint64_t, kChunkSize + 1> requiredVertices{};
    for (int row = 0; row <= kChunkSize; ++row) {
        const uint64_t adjacentRowMask = row > 0 && row < kChunkSize ? cells[row - 1] & cells[row] : 0;
        requiredVertices[row] = ~(adjacentRowMask & adjacentRowMask << 1);
    }
    for (const auto& [origin, size] : leaves) {
        for (const int row : {origin.y, origin.y + size})
            requiredVertices[row] |= (uint64_t{1} | uint64_t{1} << size) << origin.x;
    }

    std::vector<ivec2> triangles;
    std::vector<ivec2> boundary;
    for (const auto& [origin, size] : leaves) {
        boundary.clear();
        ivec2 point = origin;
        for (const ivec2 step : {ivec2(0, 1), ivec2(1, 0), ivec2(0, -1), ivec2(-1, 0)}) {
            for (int i = 0; i < size; ++i, point += step) {
                if ((requiredVertices[point.y] >> point.x & 1) != 0) boundary.push_back(point);
            }
        }
        if (boundary.size() == 4) {
            triangles.insert(triangles.end(),
                             {boundary[0], boundary[1], boundary[2], boundary[0], boundary[2], boundary[3]});
            continue;
        }
        for (size_t i = 0; i < boundary.size(); ++i) {
            triangles.insert(triangles.end(), {origin + size / 2, boundary[i], boundary[(i + 1) % boundary.size()]});
        }
    }
    return triangles;
}

}  // namespace celview
