#pragma once

#include "assets/rig.h"
#include "geometry/mesh_lod.h"
#include "geometry/texel_array.h"

namespace celview {

/// The vertex shader's inputs for posing an animated mesh. shaders/shared/instance_layout.glsl gives the texel layout.
class Skin {
public:
    /// `sourceIndices` maps each vertex of `restMesh` to its entry in `rig.vertices`.
    Skin(const Rig& rig, const MeshLod& restMesh, const std::vector<uint32_t>& sourceIndices);

    /// The vertices of the mesh before morphing and skinning.
    const SharedArray<DrawVertex>& bindVertices() const { return bindVertices_; }
    const TexelArray& texels() const { return texels_; }
    bool hasMorphTargets() const { return !morphExtents_.empty(); }
    /// The offset of the morph weights within a pose's texels.
    int getMorphWeightTexel() const;

    void appendPoseTexels(const RigPose& pose, std::vector<glm::uvec4>& texels) const;
    /// Conservative bounds of each submesh in `pose`, in time proportional to the bone count.
    std::vector<Box> computeSubmeshBounds(const RigPose& pose) const;

private:
    /// The bind-space bounds of the vertices of one submesh that one bone moves.
    struct BoneBounds {
        size_t submeshIndex;
        uint32_t bone;
        vec3 center;
        vec3 halfSize;
        bool isMorphed;
    };

    void buildTexels(const Rig& rig, const std::vector<uint32_t>& sourceIndices);

    SharedArray<DrawVertex> bindVertices_;
    TexelArray texels_;
    /// The indices into `Rig::bones` that the mesh uses. A pose's texels hold only these bones.
    std::vector<uint32_t> usedBones_;
    /// The largest position offset of each of `Rig::morphs`, on each axis.
    std::vector<vec3> morphExtents_;
    std::vector<BoneBounds> boneBounds_;
    size_t submeshCount_;
};

}  // namespace celview
