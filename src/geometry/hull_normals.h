#pragma once

#include "geometry/mesh.h"

namespace celview {

/// Returns the vertices of `mesh`, in the bind pose if it has a skin, with extrusion directions for inverted-hull
/// outlines as their normals: the averages by position, one model unit long.
std::vector<DrawVertex> computeHullVertices(const Mesh& mesh);

}  // namespace celview
