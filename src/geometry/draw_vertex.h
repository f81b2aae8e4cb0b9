#pragma once

#include "assets/model.h"
#include "core/shader_constants.h"

namespace celview {

/// A model vertex with the attributes that depth biasing and edge detection use.
struct DrawVertex : Vertex {
    /// Depth bias away from the eye, in units of `View::getDepthBiasStep`. See `FaceOcclusion`.
    uint8_t depthBias = 0;
    /// 128 + 4 log2 of the largest extent of the vertex's connected component, in model units or in units of the cell's
    /// longest side.
    uint8_t componentSize = 0;
    /// 0 on a flat surface. Otherwise 128 + 127 times the fraction of `componentSize` that 8 of its longest adjacent
    /// edges span.
    uint8_t curvature = 0;
    static constexpr uint8_t kJoinsNeighbors = glsl::VERTEX_FLAG_JOINS_NEIGHBORS;
    static constexpr uint8_t kChamfer = glsl::VERTEX_FLAG_CHAMFER;
    /// Set only in hull vertices: the faces at this position meet at a sharp angle.
    static constexpr uint8_t kSharpCorner = glsl::VERTEX_FLAG_SHARP_CORNER;
    uint8_t flags = 0;
};

}  // namespace celview
