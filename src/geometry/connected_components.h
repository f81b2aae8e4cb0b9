#pragma once

#include "geometry/submesh.h"

namespace celview {

/// Rounds `size` to the value that the shaders decode from `DrawVertex::componentSize`.
double quantizeComponentSize(double size);

/// Sets `componentSize`, `curvature` and `kJoinsNeighbors` in each vertex. Connected components are found by union-find
/// over `weldedIndices`, the position remap of `vertices`.
void computeComponentAttributes(std::vector<DrawVertex>& vertices, const std::vector<Submesh>& submeshes,
                                const std::vector<uint32_t>& weldedIndices, const std::optional<dvec3>& cellSize);

}  // namespace celview
