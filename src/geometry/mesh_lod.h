#pragma once

#include <map>

#include "geometry/submesh.h"

namespace celview {

/// Indexed triangles at one level of detail.
struct MeshLod {
    SharedArray<DrawVertex> vertices;
    std::vector<Submesh> submeshes;
    /// For each vertex of a simplified mesh, a source vertex that had its position. Empty in a source mesh.
    std::vector<uint32_t> sourceIndices{};
    /// Lazy cache of `Mesh::getHullVertices`.
    mutable SharedArray<DrawVertex> hullVertices{};
};

/// A mesh with one submesh for each of `indexLists`. `Submesh::bounds` is not set.
inline MeshLod makeMeshLod(std::vector<DrawVertex> vertices,
                           std::map<MaterialKey, std::vector<uint32_t>>&& indexLists) {
    MeshLod mesh{makeSharedArray(std::move(vertices)), {}};
    for (auto& [materialKey, indices] : indexLists)
        mesh.submeshes.push_back({materialKey, makeSharedArray(std::move(indices))});
    return mesh;
}

}  // namespace celview
