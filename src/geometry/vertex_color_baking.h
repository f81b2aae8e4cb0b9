#pragma once

// Most faces of a tile kit sample a constant color or a linear gradient from an atlas. Baking it into vertex colors
// saves the texture fetch, and prevents mipmap bleeding from adjacent swatches.

#include <span>

#include "assets/model.h"

namespace celview {

struct BakedMesh {
    std::vector<Vertex> vertices;
    /// The triangles whose vertex colors include the texture.
    std::vector<uint32_t> bakedIndices;
    /// The triangles that still sample the texture.
    std::vector<uint32_t> texturedIndices;
    /// For each vertex, the index of its input vertex.
    std::vector<uint32_t> sourceIndices;
};

/// Returns nullopt if less than a quarter of the triangles can be baked, as with a photographic `texture`.
std::optional<BakedMesh> bakeVertexColors(std::span<const Vertex> vertices, std::span<const uint32_t> indices,
                                          const TextureBinding& texture);

}  // namespace celview
