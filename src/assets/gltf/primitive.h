#pragma once

#include "assets/gltf/accessors.h"
#include "assets/gltf/materials.h"

namespace celview::gltf {

/// A primitive as a list of triangles with normals, in its mesh's space.
struct Primitive {
    std::vector<Vertex> vertices;
    std::vector<uint32_t> indices;
    /// Each vertex's four most influential joints, by descending weight. Empty without a skin.
    std::vector<glm::uvec4> joints;
    std::vector<vec4> weights;
    std::vector<std::vector<PosedVertex>> morphs;
};

/// Returns the triangle count of `primitive` from its accessor counts, or 0 for points and lines.
size_t countTriangles(const GltfAsset& asset, const Json& primitive);

/// Whether `primitive` has no normals and more than kMaxFlatNormalFaces triangles, and so needs a `faceted` material.
bool exceedsFlatNormalLimit(const GltfAsset& asset, const Json& primitive);

Primitive readPrimitive(const GltfAsset& asset, AccessorReader& accessors, const Json& json,
                        const MaterialInfo& material);

}  // namespace celview::gltf
