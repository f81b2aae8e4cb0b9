#include "render/lighting.h"

#include "core/shader_constants.h"
#include "world/scene_bounds.h"

namespace celview {

void Lighting::update(GpuCache& gpu, const RenderScene& renderScene, const FrameParams& frame, const View& view) {
    const Settings& settings = renderScene.scene().settings;
    frame_ = frame;
    pixelScale_ = settings.computePixelScale(frame.size.y);
    if (settings.lightShadows)
        sunShadowMap_.update(gpu, renderScene, frame, settings.lightDirection.toUnitVector(),
                             /*castersOnly=*/true);
    if (settings.snowLevel > 0)
        skyOcclusionMap_.update(gpu, renderScene, frame, -settings.snowDirection.toUnitVector(),
                                /*castersOnly=*/false);
    // Cull against the full image's view, so that all image tiles use the same lights.
    std::vector<PointLight> lights = collectVisibleLights(
        renderScene, View::fromCamera(frame.camera, frame.size, computeSceneBounds(renderScene)), frame.camera.target);
    hasPointLights_ = !lights.empty();
    bool usesLightTree = false;
    if (hasPointLights_) {
        View supersampledView = view;
        supersampledView.size *= frame.supersampleFactor();
        const LightGrid grid(lights, supersampledView, frame.supersampleFactor());
        usesLightTree = grid.overflowed;
        if (usesLightTree) {
            lightTree_.update(std::move(lights), view.eye);
        } else {
            uploadLightGrid(lights, grid, view.eye);
        }
    }
    variant_ =
        ShaderVariant()
            .setValue(ShaderMacro::SUN_FAR_CASCADES, settings.lightShadows ? sunShadowMap_.farCascadeCount() : 0)
            .setValue(ShaderMacro::SKY_FAR_CASCADES, settings.snowLevel > 0 ? skyOcclusionMap_.farCascadeCount() : 0)
            .setFlag(ShaderMacro::SUPERSAMPLED, frame.sampleIndex.has_value())
            .setValue(ShaderMacro::SUPERSAMPLE_FACTOR, frame.supersampleFactor())
            .setFlag(ShaderMacro::ANTIALIAS_BANDS, frame.postAntialias)
            .setFlag(ShaderMacro::LIGHT_TREE, usesLightTree)
            .setFlag(ShaderMacro::POINT_LIGHTS, hasPointLights_);
}

void Lighting::setUniforms(const ShaderProgram& shader) const {
    const dvec3& eye = frame_.camera.position;
    sunShadowMap_.setUniforms(shader, "sun", eye);
    skyOcclusionMap_.setUniforms(shader, "sky", eye);
    shader.setUniform("patternOrigin", vec3(dvec2(frame_.regionOrigin) + frame_.jitter(), pixelScale_));
    shader.setUniform("eyeInWorld", vec3(eye));
    shader.bindTexture("lightGrid", lightGridTexture_.texture());
    shader.setUniform("lightGridColumnCount", lightGridColumnCount_);
    lightTree_.setUniforms(shader);
}

/// Uploads the per-tile light lists in the layout that shaders/lib/point_lights.glsl reads.
void Lighting::uploadLightGrid(const std::vector<PointLight>& lights, const LightGrid& grid, const dvec3& eye) {
    constexpr int kTextureWidth = glsl::LIGHT_GRID_TEXTURE_WIDTH;
    lightGridColumnCount_ = grid.tileCount.x;
    std::vector<vec4> texels(grid.tileLights.size());
    for (size_t tile = 0; tile < grid.tileLights.size(); ++tile) {
        texels[tile] = vec4(texels.size(), texels.size() + glsl::TEXELS_PER_LIGHT * grid.tileLights[tile].size(), 0, 0);
        for (const uint32_t i : grid.tileLights[tile])
            texels.insert(texels.end(), {vec4(lights[i].position - eye, lights[i].range), vec4(lights[i].color, 0)});
    }
    const ivec2 size(kTextureWidth, texels.size() / kTextureWidth + 1);
    texels.resize(static_cast<size_t>(size.x) * size.y);
    lightGridTexture_.ensureStorage(size, GL_RGBA32F).uploadTexels(texels);
}

}  // namespace celview
