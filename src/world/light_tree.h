#pragma once

#include <span>

#include "core/math.h"
#include "core/shader_constants.h"

namespace celview {

/// A k-d tree over the bounding spheres of point lights. The leaf that contains a point lists every light whose range
/// includes the point, in ascending index order. The length of that list does not depend on the image size or the
/// camera.
struct LightTree {
    static constexpr uint32_t kLeafAxis = glsl::LIGHT_TREE_LEAF_AXIS;

    struct Node {
        /// 0, 1 or 2 for an inner node, else `kLeafAxis`.
        uint32_t axis = kLeafAxis;
        /// A point whose coordinate on `axis` is below `splitCoordinate` lies in child `begin`, else in `begin + 1`.
        float splitCoordinate = 0;
        /// For a leaf, [`begin`, `end`) is a range of `lightIndices`.
        uint32_t begin = 0;
        uint32_t end = 0;
    };

    /// Node 0 is the root.
    std::vector<Node> nodes;
    std::vector<uint32_t> lightIndices;
};

/// Each of `spheres` is a light's position and range. The size of the tree is linear in their count.
LightTree buildLightTree(std::span<const vec4> spheres);

}  // namespace celview
