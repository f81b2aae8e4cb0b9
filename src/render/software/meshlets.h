#pragma once

#include <span>

#include "world/draw_list.h"

namespace celview {

/// A contiguous range of a mesh's triangles that is culled as a unit.
struct Meshlet {
    static constexpr size_t kMaxTriangles = 96;

    /// The offset of the range in the mesh's index buffer.
    size_t firstIndex = 0;
    /// The deduplicated positions, and for each index of the range, its index into `positions`.
    std::vector<vec3> positions;
    std::vector<uint32_t> localIndices;
    Box bounds;
};

/// Caches the meshlets of each drawn mesh for the lifetime of that mesh.
class MeshletCache {
public:
    /// Returns one meshlet list for each of `draws`.
    std::vector<const std::vector<Meshlet>*> getMeshlets(std::span<const DrawCommand> draws);

private:
    struct Entry {
        std::weak_ptr<const void> vertices;
        std::weak_ptr<const void> indices;
        std::vector<Meshlet> meshlets;
    };
    std::map<std::pair<const void*, const void*>, Entry> entries_;
};

}  // namespace celview
