#pragma once

#include <map>

#include "geometry/mesh_build_desc.h"

namespace celview {

/// The piece and the model material from which a range of vertices was built.
struct VertexSource {
    uint32_t firstVertex;
    size_t pieceIndex;
    size_t materialIndex;
};

/// Copies model parts into one vertex array, and groups their triangles by material key.
class MeshBuilder {
public:
    /// Adds the visible parts of `piece`, with its transform applied.
    void addPiece(const MeshBuildDesc& piece, size_t pieceIndex);
    /// Adds `mesh`, one of the instanced meshes of the piece's model, untransformed.
    void addMesh(const MeshBuildDesc& piece, size_t pieceIndex, const ModelMesh& mesh);

    std::vector<DrawVertex> vertices;
    /// The first vertex of each added piece or mesh, followed by the vertex count.
    std::vector<uint32_t> rangeStarts{0};
    /// For each vertex of an animated piece, the index of its source in `Model::vertices`.
    std::vector<uint32_t> sourceIndices;
    std::vector<VertexSource> vertexSources;
    /// The second key element separates alpha-blended parts, so that they can be depth-sorted; it is 0 for all others.
    std::map<std::pair<MaterialKey, size_t>, std::vector<uint32_t>> triangles;

private:
    void addPart(const MeshBuildDesc& piece, size_t pieceIndex, const ModelPart& part);

    bool mirrored_ = false;
    bool instanced_ = false;
};

}  // namespace celview
