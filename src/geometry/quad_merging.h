#pragma once

#include <array>
#include <vector>

#include "core/math.h"

namespace celview {

inline constexpr int kChunkSize = 32;

/// The cells of a chunk that contain an identical quad: one element per row, one bit per column.
using CellMask = std::array<uint32_t, kChunkSize>;

/// Triangulates the set `cells` by quadtree merging, counter-clockwise seen from above. Points are (column, row), with
/// cell corners at integer coordinates. Every grid point on the boundary remains a vertex and there are no T-junctions,
/// since either would cause cracks.
std::vector<ivec2> mergeQuads(const CellMask& cells);

}  // namespace celview
