#pragma once

#include "geometry/draw_vertex.h"
#include "geometry/shared_array.h"

namespace celview {

/// Index of a resolved material in the scene's material table.
using MaterialId = uint32_t;

/// Selects the shader variant and the draw state of a submesh.
struct MaterialKey {
    MaterialId materialId = 0;
    /// False if there is no base texture, or if it has been baked into vertex colors.
    bool textured = false;
    /// Untextured, with one normal per triangle, so that it can be shaded per vertex.
    bool flatShaded = false;
    /// The vertices belong to an `InstancedMesh`, so each draw has a range of nodes.
    bool instanced = false;
    /// Whether any texture is sampled by UV.
    bool readsUv = false;

    auto operator<=>(const MaterialKey&) const = default;
};

/// The triangles of a mesh that have one material key.
struct Submesh {
    MaterialKey materialKey;
    SharedArray<uint32_t> indices;
    Box bounds{};
};

size_t countTriangles(const std::vector<Submesh>& submeshes);

/// The bounds of the `vertices` that `indices` references.
Box computeIndexedBounds(const std::vector<DrawVertex>& vertices, const std::vector<uint32_t>& indices);

}  // namespace celview
