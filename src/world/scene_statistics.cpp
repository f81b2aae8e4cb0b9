#include "world/scene_statistics.h"

namespace celview {

size_t countSceneTiles(const RenderScene& renderScene) {
    size_t count = 0;
    for (const TileLayer* layer : renderScene.tiles().layers) {
        for (const auto& [variantId, usage] : layer->usageByVariant) count += usage.count;
    }
    return count;
}

size_t countSceneTriangles(const RenderScene& renderScene) {
    size_t count = 0;
    const TileMapGeometry& tiles = renderScene.tiles();
    for (const TileLayer* layer : tiles.layers) {
        for (const auto& [variantId, usage] : layer->usageByVariant)
            count += tiles.meshes[variantId] ? usage.count * tiles.meshes[variantId]->mesh().triangleCount() : 0;
    }
    return count + renderScene.objectSummary().triangleCount;
}

}  // namespace celview
