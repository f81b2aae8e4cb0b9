#pragma once

#include "render/mesh_renderer.h"
#include "render/shadow_cache_key.h"
#include "world/draw_list_builder.h"
#include "world/render_scene.h"

namespace celview {

/// A cascaded shadow map for a directional source: the sun, or the sky for snow occlusion. A scene too large for one
/// cascade gets a near cascade around the camera's target, and as many far cascades as the view needs, in one atlas.
class ShadowMap {
public:
    ShadowMap();

    /// Static casters are rendered again only when they or the cascades change. With `castersOnly`, `shadows.cast`
    /// applies.
    void update(GpuCache& gpu, const RenderScene& renderScene, const FrameParams& frame, const dvec3& lightDirection,
                bool castersOnly);

    int farCascadeCount() const { return std::max(static_cast<int>(cascades_.size()) - 1, 0); }

    /// Sets the uniforms of shaders/lib/shadows.glsl that start with `prefix`.
    void setUniforms(const ShaderProgram& shader, const std::string& prefix, const dvec3& eye) const;

private:
    /// The size of a texel of the near cascade, in world units.
    double texelWorldSize() const { return cascades_[0].pixelSize().x; }
    ivec2 getCascadeOrigin(size_t index) const;
    /// Returns whether no level of detail was substituted.
    bool drawCasters(GpuCache& gpu, const RenderScene& renderScene, const DrawListOptions& options, bool castersOnly,
                     const gl::RenderTexture& atlas);

    std::vector<View> cascades_;
    std::optional<ShadowCacheKey> cacheKey_;
    /// The time at which dynamic casters were rendered; unset if there are none.
    std::optional<double> dynamicTime_;
    gl::RenderTexture staticDepth_;
    gl::RenderTexture combinedDepth_;
    gl::Sampler comparisonSampler_;
};

}  // namespace celview
