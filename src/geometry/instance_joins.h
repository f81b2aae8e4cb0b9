#pragma once

#include "geometry/mesh.h"

namespace celview {

/// Sets `DrawVertex::kJoinsNeighbors` on the components that share a vertex position with an instance, as the blocks of
/// a modular floor do, so that declutter does not treat each as a small object. `baseSubmeshes` and `vertices` belong
/// to `mesh`, and `weldedIndices` is their `Mesh::computePositionRemap`.
void markJoinedComponents(const Mesh& mesh, const std::vector<Submesh>& baseSubmeshes,
                          std::vector<DrawVertex>& vertices, const std::vector<uint32_t>& weldedIndices);

}  // namespace celview
