#pragma once

#include <span>

#include "geometry/mesh.h"

namespace celview {

/// A mesh at one time of a clip, or in the rest pose. Objects that play the same clip share one.
class PosedMesh {
public:
    PosedMesh(std::shared_ptr<const Mesh> mesh, const Clip* clip);

    void setTime(double seconds);

    const std::shared_ptr<const Mesh>& mesh() const { return mesh_; }
    const Clip* clip() const { return clip_; }
    /// Empty without a clip.
    const RigPose& pose() const { return pose_; }
    /// Skinned on the CPU on first use after each `setTime`, and cached. Not thread-safe.
    const SharedArray<DrawVertex>& vertices() const;
    /// With a clip `bounds` is conservative, and `computeExactBounds` gives the bounds of `vertices`.
    const Box& bounds() const { return bounds_; }
    Box computeExactBounds() const;
    /// The union of the bounds of poses sampled uniformly over the clip.
    const Box& animatedBounds() const { return animatedBounds_; }
    /// Conservative; empty without a clip.
    const std::vector<Box>& submeshBounds() const { return submeshBounds_; }
    const std::vector<InstancedMesh>& instancedMeshes() const {
        return clip_ != nullptr ? instancedMeshes_ : mesh_->instancedMeshes();
    }
    /// Calls `visitor(submeshes, vertexRange, localFromMesh)` for the non-instanced geometry, then for each instance.
    template <class Visitor>
    void forEachMesh(const Visitor& visitor) const {
        const std::span<const DrawVertex> allVertices = *vertices();
        const std::vector<InstancedMesh>& meshes = instancedMeshes();
        visitor(mesh_->submeshes(), allVertices.first(meshes.empty() ? allVertices.size() : meshes[0].firstVertex),
                dmat4(1));
        for (const InstancedMesh& instancedMesh : meshes) {
            for (const InstancedMesh::Instance& instance : instancedMesh.instances)
                visitor(instancedMesh.submeshes,
                        allVertices.subspan(instancedMesh.firstVertex, instancedMesh.vertexCount),
                        dmat4(instance.transform.localFromMesh));
        }
    }

private:
    std::shared_ptr<const Mesh> mesh_;
    const Clip* clip_;
    std::optional<double> seconds_;
    RigPose pose_;
    /// Lazy cache, derived from `pose_`.
    mutable SharedArray<DrawVertex> vertices_;
    Box bounds_;
    Box animatedBounds_;
    std::vector<Box> submeshBounds_;
    /// Empty if `clip_` is null.
    std::vector<InstancedMesh> instancedMeshes_;
};

}  // namespace celview
