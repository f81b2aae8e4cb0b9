#pragma once

#include <span>

#include "geometry/instanced_mesh.h"
#include "geometry/mesh_build_desc.h"

namespace celview {

/// Sets the transform and the exact bounds of each instance of `mesh`, groups the instances, and returns the union of
/// those bounds. `unit` is the unit of the containing `Mesh`'s positions. `boneMatrices` is a pose of the model's rig,
/// or empty for the rest pose.
Box updateInstanceTransforms(InstancedMesh& mesh, const std::vector<DrawVertex>& vertices, const MeshBuildDesc& piece,
                             const dvec3& unit, std::span<const glm::mat4x3> boneMatrices = {});

}  // namespace celview
