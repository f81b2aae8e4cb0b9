#pragma once

#include <map>

#include "geometry/instanced_mesh.h"
#include "geometry/mesh_builder.h"
#include "geometry/skin.h"

namespace celview {

/// The render mesh of a tile's pieces, or of an object's single piece. Normals are not scaled by the position unit.
class Mesh {
public:
    /// For a tile, `cellSize` is the unit of positions; for an object it is nullopt.
    Mesh(std::vector<MeshBuildDesc> pieces, const std::optional<dvec3>& cellSize);
    Mesh(const Mesh&) = delete;
    Mesh& operator=(const Mesh&) = delete;

    const std::vector<MeshBuildDesc>& pieces() const { return pieces_; }
    const SharedArray<DrawVertex>& vertices() const { return vertices_; }
    /// The first vertex of each piece and then of each instanced mesh, followed by the vertex count.
    const std::vector<uint32_t>& rangeStarts() const { return rangeStarts_; }
    /// The size of one position unit on each axis: the cell size for a tile, otherwise 1.
    const vec3& unit() const { return unit_; }
    /// The non-instanced geometry, which excludes `instancedMeshes`.
    const std::vector<Submesh>& submeshes() const { return lods_->source().submeshes; }
    const LodChain& lods() const { return *lods_; }
    const std::vector<InstancedMesh>& instancedMeshes() const { return instancedMeshes_; }
    /// `bounds` and `triangleCount` include every instance.
    const Box& bounds() const { return bounds_; }
    size_t triangleCount() const { return triangleCount_; }
    /// Whether `predicate` is true for any submesh, including those of instanced meshes.
    template <class Predicate>
    bool hasSubmesh(const Predicate& predicate) const {
        return std::ranges::any_of(submeshes(), predicate) ||
               std::ranges::any_of(instancedMeshes_, [&](const InstancedMesh& mesh) {
                   return std::ranges::any_of(mesh.submeshes, predicate);
               });
    }
    const MeshBuildDesc::MaterialSlotDesc& getMaterialSlot(const MaterialKey& materialKey) const {
        return *materialSlots_.at(materialKey.materialId);
    }

    /// For each vertex, a welded index shared by the vertices of its piece or instanced mesh that have the same
    /// position.
    std::vector<uint32_t> computePositionRemap() const;

    /// The vertices of `lod` for inverted-hull outlines, with normals averaged by position. A normal's length is one
    /// model unit. `lod` is a level of `lods` or of an instanced mesh. Cached; not thread-safe.
    const SharedArray<DrawVertex>& getHullVertices(const MeshLod& lod) const;
    /// Null unless the mesh is animated.
    const Skin* skin() const { return skin_ ? &*skin_ : nullptr; }
    /// For each vertex of an animated mesh, the index of its source in `Model::vertices`.
    const std::vector<uint32_t>& sourceIndices() const { return sourceIndices_; }

    const VertexSource& findVertexSource(uint32_t vertexIndex) const;

private:
    /// Moves the geometry of `builder` to the end of `vertices`, extends `bounds` by it, and returns its submeshes.
    std::vector<Submesh> appendGeometry(MeshBuilder& builder, const std::optional<dvec3>& cellSize,
                                        std::vector<DrawVertex>& vertices, Box& bounds);
    void addInstancedMeshes(size_t pieceIndex, const dvec3& unit, std::vector<DrawVertex>& vertices);

    std::vector<MeshBuildDesc> pieces_;
    std::vector<VertexSource> vertexSources_;
    std::map<MaterialId, const MeshBuildDesc::MaterialSlotDesc*> materialSlots_;
    std::vector<uint32_t> rangeStarts_{0};
    vec3 unit_{1};
    SharedArray<DrawVertex> vertices_;
    std::vector<InstancedMesh> instancedMeshes_;
    Box bounds_;
    size_t triangleCount_ = 0;
    std::vector<uint32_t> sourceIndices_;
    std::optional<Skin> skin_;
    /// Lazy cache of `getHullVertices`.
    mutable SharedArray<DrawVertex> hullVertices_;
    std::optional<LodChain> lods_;
};

}  // namespace celview
