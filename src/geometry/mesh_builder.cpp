#include "geometry/mesh_builder.h"

#include <cassert>
#include <span>

#include "geometry/vertex_color_baking.h"

namespace celview {

void MeshBuilder::addPiece(const MeshBuildDesc& piece, size_t pieceIndex) {
    assert(piece.model && piece.materialSlots.size() == piece.model->materials.size());
    assert(piece.partVisibility.size() == piece.model->parts.size() + piece.model->instances.size());
    const size_t firstVertex = vertices.size();
    mirrored_ = glm::determinant(dmat3(piece.transform)) < 0;
    for (size_t i = 0; i < piece.model->parts.size(); ++i) {
        if (piece.partVisibility[i]) addPart(piece, pieceIndex, piece.model->parts[i]);
    }
    rangeStarts.push_back(static_cast<uint32_t>(vertices.size()));
    if (piece.transform == dmat4(1)) return;
    const mat3 normalTransform(computeNormalMatrix(dmat3(piece.transform)));
    for (DrawVertex& vertex : std::span(vertices).subspan(firstVertex)) {
        vertex.position = piece.transform * dvec4(vertex.position, 1);
        vertex.normal = normalizeOr(normalTransform * vertex.normal, vertex.normal);
    }
}

void MeshBuilder::addMesh(const MeshBuildDesc& piece, size_t pieceIndex, const ModelMesh& mesh) {
    instanced_ = true;
    for (const ModelPart& part : mesh.parts) addPart(piece, pieceIndex, part);
    rangeStarts.push_back(static_cast<uint32_t>(vertices.size()));
}

void MeshBuilder::addPart(const MeshBuildDesc& piece, size_t pieceIndex, const ModelPart& part) {
    assert(part.indices.size() % 3 == 0);
    const Model& model = *piece.model;
    const MeshBuildDesc::MaterialSlotDesc& slot = piece.materialSlots[part.material];
    vertexSources.push_back({static_cast<uint32_t>(vertices.size()), pieceIndex, part.material});
    std::span<const Vertex> sourceVertices = std::span(model.vertices).subspan(part.firstVertex, part.vertexCount);
    const size_t sortGroup = slot.alpha == AlphaMode::Blend ? vertices.size() + 1 : 0;
    const auto firstVertex = static_cast<uint32_t>(vertices.size());
    const auto appendTriangles = [&](bool textured, const std::vector<uint32_t>& indices) {
        std::array<std::vector<uint32_t>*, 2> indexLists{};
        for (size_t i = 0; i < indices.size(); i += 3) {
            const auto getNormal = [&](size_t vertexOffset) {
                return sourceVertices[indices[i + vertexOffset]].normal;
            };
            const bool flatShaded =
                !textured && !piece.animated && sortGroup == 0 &&
                glm::length(getNormal(0) - getNormal(1)) + glm::length(getNormal(0) - getNormal(2)) < 2e-3F;
            if (indexLists[flatShaded] == nullptr)
                indexLists[flatShaded] = &triangles[{
                    {slot.materialId, textured, flatShaded, instanced_, textured || slot.hasOtherTextures}, sortGroup}];
            std::vector<uint32_t>& indexList = *indexLists[flatShaded];
            indexList.insert(indexList.end(), {firstVertex + indices[i], firstVertex + indices[i + (mirrored_ ? 2 : 1)],
                                               firstVertex + indices[i + (mirrored_ ? 1 : 2)]});
        }
    };
    const std::optional<BakedMesh> bakedMesh =
        slot.texture.image ? bakeVertexColors(sourceVertices, part.indices, slot.texture) : std::nullopt;
    if (bakedMesh) {
        sourceVertices = bakedMesh->vertices;
        appendTriangles(false, bakedMesh->bakedIndices);
        appendTriangles(true, bakedMesh->texturedIndices);
    } else {
        appendTriangles(slot.textured, part.indices);
    }
    for (uint32_t i = 0; i < sourceVertices.size() && piece.animated; ++i)
        sourceIndices.push_back(part.firstVertex + (bakedMesh ? bakedMesh->sourceIndices[i] : i));
    if (vertices.empty()) vertices.reserve(sourceVertices.size());
    const vec4 baseColor = model.materials[part.material].color;
    for (const Vertex& vertex : sourceVertices) {
        vertices.push_back({vertex});
        vertices.back().color = packUnorm8(baseColor * unpackUnorm8(vertex.color));
    }
}

}  // namespace celview
