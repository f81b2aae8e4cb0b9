#include "world/light_culling.h"

#include <algorithm>
#include <cassert>

#include "world/frustum.h"
#include "world/screen_projection.h"

namespace celview {
namespace {

bool intersectsFrustum(const PointLight& light, const Frustum& frustum) {
    return frustum.intersectsBox(Box{light.position, light.position}.expandBy(dvec3(light.range)));
}

PointLight makeLight(const Piece& piece, const dmat4& worldFromModel) {
    return {worldFromModel * dvec4(piece.lightOffset, 1), piece.lightRange, piece.lightColor};
}

/// Appends the lights of the tiles in `layer` that intersect `frustum`, ordered by variant, piece, row and column.
void appendLayerLights(const RenderScene& renderScene, const TileLayer& layer, const Frustum& frustum,
                       std::vector<PointLight>& lights) {
    struct Emitter {
        /// `light.position` is relative to the cell.
        PointLight light;
        std::vector<PointLight> visibleLights;
    };
    const Scene& scene = renderScene.scene();
    std::map<TileVariantId, std::vector<Emitter>> emittersByVariant;
    Box extent;
    for (const auto& [variantId, usage] : layer.usageByVariant) {
        for (const Piece& piece : scene.variantPieces[variantId]) {
            if (piece.lightRange <= 0 || !renderScene.tiles().meshes[variantId]) continue;
            const PointLight light = makeLight(piece, piece.computeTransform());
            emittersByVariant[variantId].push_back({light, {}});
            extent.add(Box{light.position, light.position}.expandBy(dvec3(light.range)));
        }
    }
    if (emittersByVariant.empty()) return;

    const dmat4 worldFromGrid = scene.layout.worldFromGrid();
    const TileVariantId minVariantId = emittersByVariant.begin()->first;
    const TileVariantId maxVariantId = emittersByVariant.rbegin()->first;
    for (const CellGrid::Run& run : layer.cells.runs()) {
        const auto getCellPosition = [&](int x) {
            const int row = run.origin.y;
            return dvec3(worldFromGrid * dvec4(scene.layout.getCellX(run.origin.x + x, row), layer.level, row, 1));
        };
        if (!frustum.intersectsBox(
                Box{getCellPosition(0), getCellPosition(run.length - 1)}.computeMinkowskiSum(extent)))
            continue;
        const std::span<const TileVariantId> variantIds = layer.cells.getCells(run);
        for (int x = 0; x < run.length; ++x) {
            if (variantIds[x] < minVariantId || variantIds[x] > maxVariantId) continue;
            const auto emitters = emittersByVariant.find(variantIds[x]);
            if (emitters == emittersByVariant.end()) continue;
            for (Emitter& emitter : emitters->second) {
                PointLight light = emitter.light;
                light.position += getCellPosition(x);
                if (intersectsFrustum(light, frustum)) emitter.visibleLights.push_back(light);
            }
        }
    }
    for (const auto& [variantId, emitters] : emittersByVariant) {
        for (const Emitter& emitter : emitters) std::ranges::copy(emitter.visibleLights, std::back_inserter(lights));
    }
}

}  // namespace

std::vector<PointLight> collectVisibleLights(const RenderScene& renderScene, const View& view, const dvec3& focus) {
    const Frustum frustum(view, dmat4(1));
    std::vector<PointLight> lights;
    for (const uint32_t index : renderScene.objectSummary().lightIndices) {
        const MeshInstance& instance = renderScene.instances()[index];
        const PointLight light = makeLight(instance.object.piece, instance.worldFromModel);
        if (intersectsFrustum(light, frustum)) lights.push_back(light);
    }
    for (const TileLayer* layer : renderScene.tiles().layers) appendLayerLights(renderScene, *layer, frustum, lights);
    std::ranges::stable_sort(lights, {}, [&](const PointLight& light) { return glm::distance(light.position, focus); });
    return lights;
}

LightGrid::LightGrid(const std::vector<PointLight>& lights, const View& view, int supersampleFactor)
    : tileCount((view.size / supersampleFactor + kTileSize - 1) / kTileSize),
      tileLights(static_cast<size_t>(tileCount.x) * tileCount.y) {
    assert(supersampleFactor >= 1);
    const int tileSize = kTileSize * supersampleFactor;
    // One more pixel on each side covers the jitter between the samples that share the grid.
    const int margin = supersampleFactor;
    const View paddedView = view.getSubview(dvec2(-margin), view.size + 2 * margin);
    for (uint32_t i = 0; i < lights.size() && !overflowed; ++i) {
        ScreenBounds screenBounds = computeScreenBounds(
            paddedView, Box{lights[i].position, lights[i].position}.expandBy(dvec3(lights[i].range)));
        if (screenBounds.empty()) continue;
        screenBounds.min = glm::clamp(screenBounds.min - 2 * margin, ivec2(0), view.size - 1);
        screenBounds.max = glm::min(screenBounds.max, view.size - 1);
        for (int y = screenBounds.min.y / tileSize; y <= screenBounds.max.y / tileSize; ++y) {
            for (int x = screenBounds.min.x / tileSize; x <= screenBounds.max.x / tileSize; ++x) {
                std::vector<uint32_t>& lightIndices = tileLights[y * tileCount.x + x];
                lightIndices.push_back(i);
                overflowed = overflowed || lightIndices.size() > kMaxLightsPerTile;
            }
        }
    }
}

}  // namespace celview
