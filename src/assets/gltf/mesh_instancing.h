#pragma once

// Decides which meshes a model stores once and draws as instances.

#include <map>

#include "assets/gltf/gltf_asset.h"

namespace celview::gltf {

/// A node that has a mesh.
struct MeshReference {
    int node;
    /// The EXT_mesh_gpu_instancing instance count of `node`, or 1 without that extension.
    size_t instanceCount;
};

/// Maps each node whose mesh is to be instanced to a group id. The nodes of a group have the same primitives, skin,
/// morph weights and morph animation, so their vertices differ only by a transform. Each omitted node gets a copy of
/// its mesh, because the mesh is used once, has very few vertices, or fits in the budget for copied vertices.
std::map<int, size_t> groupInstancedNodes(const GltfAsset& asset, const std::vector<MeshReference>& references);

}  // namespace celview::gltf
