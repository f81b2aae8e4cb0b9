#pragma once

#include "core/shader_constants.h"
#include "world/render_scene.h"

namespace celview {

struct PointLight {
    dvec3 position;
    double range;
    vec3 color;

    bool operator==(const PointLight&) const = default;
};

/// The point lights of tiles and objects whose range intersects the frustum of `view`, sorted by distance to `focus`.
std::vector<PointLight> collectVisibleLights(const RenderScene& renderScene, const View& view, const dvec3& focus);

/// Tiled light culling: lists the point lights that overlap each screen tile, so that a fragment evaluates only those.
struct LightGrid {
    static constexpr int kTileSize = glsl::LIGHT_GRID_TILE_SIZE;
    static constexpr size_t kMaxLightsPerTile = 128;

    /// `view` has one pixel for each sample, and `supersampleFactor` samples span one pixel of the image.
    LightGrid(const std::vector<PointLight>& lights, const View& view, int supersampleFactor);

    ivec2 tileCount;
    /// The light indices of each tile, in row-major order from the bottom row.
    std::vector<std::vector<uint32_t>> tileLights;
    /// A list exceeded `kMaxLightsPerTile`, so `tileLights` is incomplete and the frame needs a `LightTree`.
    bool overflowed = false;
};

}  // namespace celview
