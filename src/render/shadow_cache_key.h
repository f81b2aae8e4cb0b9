#pragma once

#include "world/render_scene.h"

namespace celview {

/// A snapshot of all inputs of a shadow map except the time. The parameter tables determine which values are compared.
class ShadowCacheKey {
public:
    ShadowCacheKey(std::vector<View> cascades, const RenderScene& renderScene);

    /// Whether a shadow map that was rendered from this snapshot is valid for `cascades` and `renderScene`.
    bool matches(const std::vector<View>& cascades, const RenderScene& renderScene);

private:
    std::vector<View> cascades_;
    /// The last revision of the scene that matched.
    uint64_t revision_;
    Settings settings_;
    TileMapGeometry tiles_;
    std::vector<MeshInstance> instances_;
    std::vector<Material> materials_;
};

}  // namespace celview
