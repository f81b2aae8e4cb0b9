#pragma once

#include "geometry/mesh_lod.h"

namespace celview {

/// How a simplified mesh stays in contact with its neighbors.
enum class ContactRule {
    /// Positions on the sides of the bounds are locked, since objects may be flush with each other.
    Object,
    /// Positions on the sides of the cell are locked.
    Tile,
    /// Positions on an open border are locked.
    Merged,
};

struct SimplificationOptions {
    /// The size of one position unit on each axis.
    vec3 unit{1};
    ContactRule contactRule = ContactRule::Object;
    /// Also locks open borders, such as those that hidden-face removal leaves, unless `isDistant`.
    bool lockBorders = false;
    /// The bound on the displacement of any face, in the space of `unit`.
    float maxError = 0;
    /// For a mesh that is only a few pixels wide, where mean coverage matters more than shape. The positions of a
    /// modular mesh slide along its sides instead of being locked; `preserveCoverage` applies to any other mesh.
    bool isDistant = false;
};

/// Returns `source` with fewer triangles. Submeshes keep their order, and may become empty.
MeshLod simplifyMesh(const MeshLod& source, const SimplificationOptions& options);

}  // namespace celview
