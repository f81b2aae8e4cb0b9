#pragma once

#include "world/instance_set.h"
#include "world/mesh_instance.h"

namespace celview {

/// The objects that one draw call can render: their mesh and `mirrored` are equal, and their scales differ by at most a
/// factor of 2.
struct ObjectBatch {
    /// The posed mesh of the batch's first object. Other objects' posed meshes differ from it at most by skinning.
    const PosedMesh* posedMesh = nullptr;
    InstanceSet instances;
    double maxScale = 0;
    bool mirrored = false;
};

/// The batches of a scene's static objects, or of its dynamic ones at one time.
struct ObjectBatches {
    std::vector<ObjectBatch> batches;
    /// The poses of the skinned objects; null if there are none.
    TexelArray poseTexels;
    Box bounds;
};

/// Batches the elements of `instances` that `objectIndices` lists.
ObjectBatches buildObjectBatches(const std::vector<MeshInstance>& instances, std::span<const uint32_t> objectIndices);

}  // namespace celview
