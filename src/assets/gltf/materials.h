#pragma once

#include "assets/gltf/accessors.h"
#include "assets/import_context.h"
#include "assets/model.h"

namespace celview::gltf {

/// Converts only the RGB components of `color`; alpha stays linear.
vec4 convertLinearToSrgb(const vec4& color);

struct MaterialInfo {
    ModelMaterial material;
    /// The n of the TEXCOORD_n attribute for each of a vertex's two UV sets.
    std::vector<int> uvSets;
    bool usesVertexColors = true;
};

/// Returns up to four numbers of the array `object[key]`. Missing components come from `fallback`.
vec4 getVectorOr(const Json& object, const char* key, const vec4& fallback);

class MaterialReader {
public:
    MaterialReader(const GltfAsset& asset, AccessorReader& accessors, ImportContext& context);

    /// An `index` of -1 selects glTF's default material.
    MaterialInfo readMaterial(int index);

    /// Sets texture `slot` from the textureInfo `object[key]`, if it exists.
    void readTexture(MaterialInfo& materialInfo, TextureSlot slot, const Json& object, const char* key);

private:
    std::shared_ptr<const Image> loadImage(int index);

    const GltfAsset& asset_;
    AccessorReader& accessors_;
    ImportContext& context_;
    std::map<int, std::shared_ptr<const Image>> images_;
};

}  // namespace celview::gltf
