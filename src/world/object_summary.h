#pragma once

#include "world/mesh_instance.h"

namespace celview {

/// Aggregate data of all objects, computed once for each edit.
struct ObjectSummary {
    /// Indices into `RenderScene::instances`.
    std::vector<uint32_t> staticIndices;
    std::vector<uint32_t> dynamicIndices;
    std::vector<uint32_t> lightIndices;
    std::vector<uint32_t> labelIndices;
    Box animatedBounds;
    double animationPeriod = 0;
    size_t triangleCount = 0;
    /// The largest scale factor of any piece, including tile pieces.
    double maxPieceScale = 0;
};

ObjectSummary summarizeObjects(const Scene& scene, const std::vector<MeshInstance>& instances);

}  // namespace celview
