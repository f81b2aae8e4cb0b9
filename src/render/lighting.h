#pragma once

#include "render/light_tree_buffer.h"
#include "render/shadow_map.h"

namespace celview {

/// Scene-wide shading inputs: the sun's shadow map, the sky occlusion map for snow, and the point lights.
class Lighting {
public:
    /// Renders the shadow maps that are out of date, and culls the point lights. `view` is the G-buffer view.
    void update(GpuCache& gpu, const RenderScene& renderScene, const FrameParams& frame, const View& view);

    /// Selects another sample of the frame that `update` was called for.
    void setSample(const FrameParams& frame) { frame_ = frame; }
    bool hasPointLights() const { return hasPointLights_; }
    /// The shader macros that are constant for the frame.
    const ShaderVariant& variant() const { return variant_; }
    void setUniforms(const ShaderProgram& shader) const;

private:
    void uploadLightGrid(const std::vector<PointLight>& lights, const LightGrid& grid, const dvec3& eye);

    ShadowMap sunShadowMap_;
    ShadowMap skyOcclusionMap_;
    bool hasPointLights_ = false;
    gl::RenderTexture lightGridTexture_;
    int lightGridColumnCount_ = 0;
    LightTreeBuffer lightTree_;
    FrameParams frame_;
    double pixelScale_ = 1;
    ShaderVariant variant_;
};

}  // namespace celview
