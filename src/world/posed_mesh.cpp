#include "world/posed_mesh.h"

#include <cassert>

#include "geometry/instance_transforms.h"

namespace celview {

PosedMesh::PosedMesh(std::shared_ptr<const Mesh> mesh, const Clip* clip)
    : mesh_(std::move(mesh)), clip_(clip), vertices_(mesh_->vertices()), bounds_(mesh_->bounds()) {
    assert(clip_ == nullptr || (mesh_->pieces().size() == 1 && mesh_->pieces()[0].animated));
    if (clip_ != nullptr) instancedMeshes_ = mesh_->instancedMeshes();
    constexpr int kSampleCount = 12;
    for (int i = 0; i <= (clip_ != nullptr ? kSampleCount : 0); ++i) {
        if (clip_ != nullptr) setTime(0.999 * clip_->duration * i / kSampleCount);
        animatedBounds_.add(computeExactBounds());
    }
}

void PosedMesh::setTime(double seconds) {
    if (clip_ == nullptr || seconds == seconds_) return;
    seconds_ = seconds;
    const MeshBuildDesc& piece = mesh_->pieces()[0];
    pose_ = piece.model->rig->samplePose(clip_, seconds);
    vertices_ = nullptr;
    submeshBounds_ = mesh_->skin()->computeSubmeshBounds(pose_);
    bounds_ = {};
    for (const Box& bounds : submeshBounds_) bounds_.add(bounds);
    for (InstancedMesh& instancedMesh : instancedMeshes_)
        bounds_.add(updateInstanceTransforms(instancedMesh, *vertices(), piece, dvec3(1), pose_.boneMatrices));
}

const SharedArray<DrawVertex>& PosedMesh::vertices() const {
    if (vertices_) return vertices_;
    const std::vector<PosedVertex> posedVertices = mesh_->pieces()[0].model->rig->computePosedVertices(pose_);
    std::vector<DrawVertex> vertices = *mesh_->vertices();
    for (size_t i = 0; i < vertices.size(); ++i) {
        vertices[i].position = posedVertices[mesh_->sourceIndices()[i]].position;
        vertices[i].normal = posedVertices[mesh_->sourceIndices()[i]].normal;
    }
    return vertices_ = makeSharedArray(std::move(vertices));
}

Box PosedMesh::computeExactBounds() const {
    if (clip_ == nullptr) return bounds_;
    Box bounds;
    for (const Submesh& submesh : mesh_->submeshes()) bounds.add(computeIndexedBounds(*vertices(), *submesh.indices));
    for (const InstancedMesh& instancedMesh : instancedMeshes_) {
        for (const NodeGroup& group : instancedMesh.groups) bounds.add(group.tree.bounds());
    }
    return bounds;
}

}  // namespace celview
