#pragma once

#include "geometry/edge_collapse.h"

namespace celview {

/// Stochastic simplification (Cook et al. 2007) for a mesh that is a few pixels wide. Of the connected components that
/// are small compared with `maxError`, only some are kept. Each component is then given its original
/// centroid and proportions, and scaled so that `mesh` covers as many samples as `original`, from which `collapseEdges`
/// produced it.
void preserveCoverage(CollapseMesh& mesh, const CollapseMesh& original, float maxError);

/// Removes the unconstrained connected components that are small compared with `maxError`.
void removeSmallComponents(CollapseMesh& mesh, float maxError);

}  // namespace celview
