#include "geometry/mesh.h"

#include <cassert>
#include <span>

#include "geometry/chamfers.h"
#include "geometry/connected_components.h"
#include "geometry/hull_normals.h"
#include "geometry/instance_joins.h"
#include "geometry/instance_transforms.h"
#include "geometry/vertex_positions.h"

namespace celview {

Mesh::Mesh(std::vector<MeshBuildDesc> pieces, const std::optional<dvec3>& cellSize)
    : pieces_(std::move(pieces)), unit_(cellSize.value_or(dvec3(1))) {
    assert(!pieces_.empty());
    MeshBuilder builder;
    for (size_t i = 0; i < pieces_.size(); ++i) {
        builder.addPiece(pieces_[i], i);
        for (const MeshBuildDesc::MaterialSlotDesc& slot : pieces_[i].materialSlots)
            materialSlots_[slot.materialId] = &slot;
    }
    std::vector<DrawVertex> vertices;
    const std::vector<Submesh> submeshes = appendGeometry(builder, cellSize, vertices, bounds_);
    triangleCount_ = countTriangles(submeshes);
    for (size_t i = 0; i < pieces_.size(); ++i) addInstancedMeshes(i, cellSize.value_or(dvec3(1)), vertices);
    if (!instancedMeshes_.empty())
        markJoinedComponents(*this, submeshes, vertices, weldPositions(vertices, rangeStarts_));
    vertices_ = makeSharedArray(std::move(vertices));
    lods_.emplace(
        MeshLod{vertices_, submeshes},
        SimplificationOptions{.unit = unit_, .contactRule = cellSize ? ContactRule::Tile : ContactRule::Object});
    for (InstancedMesh& mesh : instancedMeshes_)
        mesh.lods = std::make_shared<LodChain>(MeshLod{vertices_, mesh.submeshes}, SimplificationOptions{});
    if (pieces_[0].animated) skin_.emplace(*pieces_[0].model->rig, lods_->source(), sourceIndices_);
}

std::vector<Submesh> Mesh::appendGeometry(MeshBuilder& builder, const std::optional<dvec3>& cellSize,
                                          std::vector<DrawVertex>& vertices, Box& bounds) {
    const dvec3 unit = cellSize.value_or(dvec3(1));
    std::vector<Submesh> submeshes;
    std::vector<std::vector<uint32_t>*> indexLists;
    for (auto& [key, indices] : builder.triangles) {
        Box submeshBounds = computeIndexedBounds(builder.vertices, indices);
        submeshBounds = {submeshBounds.min / unit, submeshBounds.max / unit};
        bounds.add(submeshBounds);
        const auto indexList = std::make_shared<std::vector<uint32_t>>(std::move(indices));
        indexLists.push_back(indexList.get());
        submeshes.push_back({key.first, indexList, submeshBounds});
    }
    if (cellSize) quantizePositions(builder.vertices, getMaxComponent(bounds.size() * unit), unit);
    const std::vector<uint32_t> weldedIndices = weldPositions(builder.vertices, builder.rangeStarts);
    computeComponentAttributes(builder.vertices, submeshes, weldedIndices, cellSize);
    markChamfers(builder.vertices, indexLists, weldedIndices, unit);

    const auto firstVertex = static_cast<uint32_t>(vertices.size());
    for (const uint32_t end : std::span(builder.rangeStarts).subspan(1)) rangeStarts_.push_back(firstVertex + end);
    for (const VertexSource& vertexSource : builder.vertexSources)
        vertexSources_.emplace_back(vertexSource).firstVertex += firstVertex;
    sourceIndices_.insert(sourceIndices_.end(), builder.sourceIndices.begin(), builder.sourceIndices.end());
    if (vertices.empty()) {
        vertices = std::move(builder.vertices);
        return submeshes;
    }
    vertices.insert(vertices.end(), builder.vertices.begin(), builder.vertices.end());
    for (std::vector<uint32_t>* indices : indexLists) {
        for (uint32_t& index : *indices) index += firstVertex;
    }
    return submeshes;
}

void Mesh::addInstancedMeshes(size_t pieceIndex, const dvec3& unit, std::vector<DrawVertex>& vertices) {
    const MeshBuildDesc& piece = pieces_[pieceIndex];
    const Model& model = *piece.model;
    std::vector<InstancedMesh> meshes(model.meshes.size());
    for (uint32_t i = 0; i < model.instances.size(); ++i) {
        if (!piece.partVisibility[model.parts.size() + i]) continue;
        meshes[model.instances[i].mesh].instances.emplace_back().sourceIndex = i;
    }
    for (size_t i = 0; i < meshes.size(); ++i) {
        InstancedMesh& mesh = meshes[i];
        if (mesh.instances.empty()) continue;
        MeshBuilder builder;
        builder.addMesh(piece, pieceIndex, model.meshes[i]);
        mesh.pieceIndex = pieceIndex;
        mesh.firstVertex = static_cast<uint32_t>(vertices.size());
        mesh.vertexCount = static_cast<uint32_t>(builder.vertices.size());
        Box meshSpaceBounds;
        mesh.submeshes = appendGeometry(builder, std::nullopt, vertices, meshSpaceBounds);
        bounds_.add(updateInstanceTransforms(mesh, vertices, piece, unit));
        triangleCount_ += countTriangles(mesh.submeshes) * mesh.instances.size();
        instancedMeshes_.push_back(std::move(mesh));
    }
}

std::vector<uint32_t> Mesh::computePositionRemap() const {
    return weldPositions(*vertices_, rangeStarts_);
}

const SharedArray<DrawVertex>& Mesh::getHullVertices(const MeshLod& lod) const {
    if (!hullVertices_) hullVertices_ = makeSharedArray(computeHullVertices(*this));
    if (lod.sourceIndices.empty()) return hullVertices_;
    if (lod.hullVertices) return lod.hullVertices;
    std::vector<DrawVertex> vertices = *lod.vertices;
    for (size_t i = 0; i < vertices.size(); ++i) {
        const DrawVertex& source = (*hullVertices_)[lod.sourceIndices[i]];
        vertices[i].normal = source.normal;
        vertices[i].flags |= source.flags & DrawVertex::kSharpCorner;
    }
    return lod.hullVertices = makeSharedArray(std::move(vertices));
}

const VertexSource& Mesh::findVertexSource(uint32_t vertexIndex) const {
    assert(vertexIndex < vertices_->size());
    return *(std::ranges::upper_bound(vertexSources_, vertexIndex, {}, &VertexSource::firstVertex) - 1);
}

}  // namespace celview
