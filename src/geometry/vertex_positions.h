#pragma once

#include "geometry/draw_vertex.h"

namespace celview {

/// Quantizes positions to a power-of-two fraction of `cellSize`, so that adding integer cell coordinates is exact. A
/// vertex shared by two tiles then has bit-identical positions for any cell size, which prevents cracks.
void quantizePositions(std::vector<DrawVertex>& vertices, double meshSize, const dvec3& cellSize);

/// For each vertex, a welded index shared by the vertices in its range that have the same position. The last element of
/// `rangeStarts` is the vertex count.
std::vector<uint32_t> weldPositions(const std::vector<DrawVertex>& vertices, const std::vector<uint32_t>& rangeStarts);

}  // namespace celview
