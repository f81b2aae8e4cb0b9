#include "world/scene_bounds.h"

#include <algorithm>

namespace celview {

Box computeSceneBounds(const RenderScene& renderScene) {
    Box bounds = renderScene.chunkGrid().bounds();
    bounds.add(renderScene.staticObjects().bounds);
    bounds.add(renderScene.dynamicObjects().bounds);
    return bounds;
}

Box computeAnimatedSceneBounds(const RenderScene& renderScene) {
    Box bounds = renderScene.chunkGrid().bounds();
    bounds.add(renderScene.objectSummary().animatedBounds);
    return bounds;
}

Box computeExactSceneBounds(const RenderScene& renderScene) {
    Box bounds = renderScene.chunkGrid().bounds();
    for (const MeshInstance& instance : renderScene.instances()) {
        const std::vector<DrawVertex>& vertices = *instance.posedMesh->vertices();
        instance.posedMesh->forEachMesh(
            [&](const std::vector<Submesh>& submeshes, auto /*vertexRange*/, const dmat4& localFromMesh) {
                const dmat4 worldFromMesh = instance.worldFromModel * localFromMesh;
                for (const Submesh& submesh : submeshes) {
                    for (const uint32_t index : *submesh.indices)
                        bounds.add(dvec3(worldFromMesh * dvec4(vertices[index].position, 1)));
                }
            });
    }
    return bounds;
}

double computeHullExtent(const RenderScene& renderScene) {
    const double scale = renderScene.objectSummary().maxPieceScale;
    return std::max(renderScene.materials().findMaxHullWidth(HullSpace::View),
                    scale * renderScene.materials().findMaxHullWidth(HullSpace::Object));
}

}  // namespace celview
