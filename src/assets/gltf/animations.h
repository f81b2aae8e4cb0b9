#pragma once

#include "assets/gltf/accessors.h"
#include "assets/rig.h"

namespace celview::gltf {

/// `jointByNode` is -1 for a node that is not in the model. A clip with an empty or duplicate name is named by its
/// index.
std::vector<Clip> readAnimations(const GltfAsset& asset, AccessorReader& accessors,
                                 const std::vector<int>& jointByNode);

}  // namespace celview::gltf
