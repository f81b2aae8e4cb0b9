#pragma once

#include "geometry/submesh.h"
#include "scene/material.h"

namespace celview {

/// All inputs of a piece's geometry. An edit that leaves this value unchanged does not rebuild the mesh.
struct MeshBuildDesc {
    struct MaterialSlotDesc {
        MaterialId materialId;
        bool textured;
        /// The texture to bake into vertex colors; its image is null if there is none.
        TextureBinding texture;
        AlphaMode alpha;
        bool doubleSided;
        bool hasOtherTextures;
        bool operator==(const MaterialSlotDesc&) const = default;
    };

    std::shared_ptr<const Model> model;
    /// From model space to world units relative to the mesh's origin.
    dmat4 transform{1};
    /// One slot for each of `model->materials`.
    std::vector<MaterialSlotDesc> materialSlots;
    /// One flag for each of `model->parts`, followed by one for each of `model->instances`.
    std::vector<bool> partVisibility;
    /// Whether a clip animates the vertices.
    bool animated = false;

    bool operator==(const MeshBuildDesc&) const = default;
};

}  // namespace celview
