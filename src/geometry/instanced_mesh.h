#pragma once

#include "geometry/bounding_tree.h"
#include "geometry/lod_chain.h"
#include "geometry/texel_array.h"

namespace celview {

/// Transforms the vertices of an `InstancedMesh` to the local space of the `Mesh` that contains it.
struct MeshTransform {
    mat4 localFromMesh{1};
    /// The linear parts of the instance's transform and of the piece's transform.
    mat3 modelFromMesh{1};
    mat3 pieceFromModel{1};
    /// Multiplies `DrawVertex::componentSize`.
    float componentScale = 1;

    dmat3 getPieceFromMesh() const { return dmat3(pieceFromModel) * dmat3(modelFromMesh); }
    bool isMirrored() const { return glm::determinant(getPieceFromMesh()) < 0; }
};

/// The nodes of an `InstancedMesh` that one draw call can render: `mirrored` is equal, and their scales differ by at
/// most a factor of 2.
struct NodeGroup {
    /// In the local space of the containing `Mesh`.
    BoundingTree tree;
    /// `transforms` and `texels` follow `tree`. shaders/shared/instance_layout.glsl gives the texel layout.
    std::vector<MeshTransform> transforms;
    TexelArray texels;
    double maxScale = 0;
    bool mirrored = false;
};

/// The render geometry of a `ModelMesh`, with its visible instances.
struct InstancedMesh {
    struct Instance {
        /// Index into `Model::instances`.
        uint32_t sourceIndex = 0;
        MeshTransform transform;
        /// In the local space of the containing `Mesh`.
        Box bounds;
    };

    size_t pieceIndex = 0;
    /// The range of this mesh in `Mesh::vertices`, where positions are in the space of the `ModelMesh`.
    uint32_t firstVertex = 0;
    uint32_t vertexCount = 0;
    std::vector<Submesh> submeshes;
    std::shared_ptr<const LodChain> lods;
    std::vector<Instance> instances;
    std::vector<NodeGroup> groups;
};

}  // namespace celview
