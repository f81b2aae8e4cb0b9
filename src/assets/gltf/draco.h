#pragma once

#include "assets/gltf/accessors.h"

namespace celview::gltf {

/// A primitive's unprocessed attributes and indices.
struct RawPrimitive {
    std::map<std::string, AccessorData<float>> attributes;
    std::optional<std::vector<uint32_t>> indices;
};

/// Decodes the KHR_draco_mesh_compression indices and attributes of `primitive`.
RawPrimitive decodeDraco(const GltfAsset& asset, AccessorReader& accessors, const Json& primitive,
                         const Json& extension);

}  // namespace celview::gltf
