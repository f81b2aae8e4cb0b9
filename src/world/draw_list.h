#pragma once

// The draw commands of one frame, independent of the graphics API. The commands point into the `RenderScene`, and are
// valid until its next edit or change of time.

#include <memory>

#include "geometry/mesh.h"
#include "world/instance_set.h"

namespace celview {

/// A range of the nodes of an instanced mesh.
struct NodeRange {
    /// Null if the mesh is not instanced.
    const NodeGroup* group = nullptr;
    uint32_t first = 0;
    uint32_t count = 1;

    bool operator==(const NodeRange&) const = default;
};

/// One submesh, drawn for each of `nodes` of each of a range of instances.
struct DrawCommand {
    const SharedArray<DrawVertex>* vertices = nullptr;
    const Submesh* submesh = nullptr;
    const InstanceSet* instances = nullptr;
    uint32_t firstInstance = 0;
    uint32_t instanceCount = 1;
    NodeRange nodes{};
    /// If set, `vertices` are in the bind pose.
    const Skin* skin = nullptr;
    /// The sort key within a pass: a view-space depth.
    float depth = 0;
    /// Front faces wind clockwise.
    bool mirrored = false;
    /// Ground is drawn last: floors occlude nothing, are often occluded, and coplanar objects take priority.
    bool isGround = false;

    const MaterialKey& materialKey() const { return submesh->materialKey; }
    size_t triangleCount() const { return submesh->indices->size() / 3 * instanceCount * nodes.count; }
};

struct RenderQueue {
    std::vector<DrawCommand> surfaces;
    std::vector<DrawCommand> hulls;
};

struct DrawList {
    /// Positions are relative to a point near the eye, so that single precision suffices for any scene size. Tiles are
    /// relative to `originCell`, which `worldFromTiles` includes, and objects to `objectOrigin`.
    ivec2 originCell{0};
    dmat4 worldFromTiles{1};
    vec3 objectOrigin{0};
    /// See `ObjectBatches`.
    TexelArray poseTexels;
    /// Tiles and objects without X-ray, sorted by material and then front to back.
    RenderQueue mainQueue;
    /// Objects with an X-ray material, and world-space boxes that cover them.
    RenderQueue xrayQueue;
    std::vector<Box> xrayBounds;
    /// Alpha-blended submeshes, sorted back to front. Their opaque fragments are drawn by `RenderQueue::surfaces`.
    std::vector<DrawCommand> transparentDraws;
    /// The tiles and the objects of `transparentDraws`, in that order.
    std::unique_ptr<std::array<InstanceSet, 2>> transparentInstances;
    /// False if a level of detail that is still being built was replaced by another one.
    bool isComplete = true;
};

}  // namespace celview
