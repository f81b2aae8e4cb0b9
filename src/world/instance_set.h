#pragma once

// Per-instance vertex data. The arrays stay resident on the GPU, and a draw references a range of one.

#include <array>

#include "geometry/bounding_tree.h"
#include "geometry/shared_array.h"

namespace celview {

struct TileInstance {
    ivec2 cell{0};
    float level = 0;
    /// Bit 0 shifts the tile by half a cell along x, as in the odd rows of a hexagonal grid. The other bits are a hash
    /// of the tile's symbol, which is equal for all of its variants.
    int32_t shiftAndSymbolId = 0;

    /// The grid-space translation from `originCell`. The offset is exact in single precision near that cell.
    dvec3 getOffset(ivec2 originCell = ivec2(0)) const {
        return {cell.x - originCell.x + 0.5 * (shiftAndSymbolId & 1), level, cell.y - originCell.y};
    }
};

struct ObjectInstance {
    /// The rows of `worldFromModel`.
    std::array<vec4, 3> rows{};
    /// The rounding error of the translation in `rows`, which keeps the precision far from the origin.
    vec3 translationError{0};
    /// The length of the longest axis.
    float scale = 1;
    /// Index into `RenderScene::instances`.
    int32_t objectIndex = 0;
    /// The first texel of the object's pose in `ObjectBatches::poseTexels`.
    int32_t poseTexel = 0;
};

/// Instances of one mesh, in the order of `tree`. Exactly one of `tiles` and `objects` is set.
struct InstanceSet {
    SharedArray<TileInstance> tiles{};
    SharedArray<ObjectInstance> objects{};
    /// In grid space for tiles, and in world space for objects.
    BoundingTree tree{};
    /// Whether `tiles` or `objects` is replaced in every frame.
    bool isTransient = false;

    size_t size() const { return tiles ? tiles->size() : objects->size(); }
};

/// `meshBounds` is the bounding box of the mesh that `tiles` share.
InstanceSet makeTileInstanceSet(const std::vector<TileInstance>& tiles, const Box& meshBounds, size_t maxLeafSize);

}  // namespace celview
