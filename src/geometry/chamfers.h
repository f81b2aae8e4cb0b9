#pragma once

#include <span>

#include "geometry/draw_vertex.h"

namespace celview {

/// A chamfer is a narrow face at a shallow angle to a much wider one. Two chamfers form a groove whose crease the edge
/// pass detects only where both are sampled, so `edge.declutter` suppresses that crease.
///
/// Sets `DrawVertex::kChamfer` on the vertices that only chamfers use, and rotates each chamfer's indices so that a
/// flagged vertex is the provoking (last) vertex, which supplies the edge code. `weldedIndices` is
/// `Mesh::computePositionRemap`.
void markChamfers(std::vector<DrawVertex>& vertices, std::span<std::vector<uint32_t>* const> indexLists,
                  const std::vector<uint32_t>& weldedIndices, const vec3& unit);

}  // namespace celview
