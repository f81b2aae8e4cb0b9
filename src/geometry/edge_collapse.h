#pragma once

// Error-bounded mesh simplification by half-edge collapse.
//
// meshoptimizer 0.18 locks every vertex at which three normals meet, which is nearly every vertex of a flat-shaded kit,
// and has neither attribute errors nor vertex locks. Here a remaining triangle keeps its own normals, colors and
// component attributes, and only its corners move, so creases and color borders are preserved.

#include <array>
#include <span>

#include "geometry/draw_vertex.h"

namespace celview {

struct CollapseTriangle {
    /// Indices into `CollapseMesh::positions`.
    std::array<uint32_t, 3> positionIndices;
    /// Indices into `CollapseMesh::vertices`, which supply all attributes except the position.
    std::array<uint32_t, 3> vertexIndices;
    uint32_t submeshIndex;
    bool readsUv;
};

struct CollapseMesh {
    /// The constraint of a position that does not move.
    static constexpr uint16_t kLocked = 0x8000;

    std::span<const DrawVertex> vertices;
    /// Welded, and in a space with the same unit on all axes.
    std::vector<vec3> positions;
    /// For each position, `kLocked`, or a mask of planes. A collapse target must have all bits of that mask.
    std::vector<uint16_t> constraints;
    std::vector<CollapseTriangle> triangles;
};

/// Removes triangles from `mesh` while every face, border and color seam stays within `maxError` of its original
/// plane. The topology is preserved. With `lockBorders`, positions on an open border do not move.
void collapseEdges(CollapseMesh& mesh, float maxError, bool lockBorders);

}  // namespace celview
