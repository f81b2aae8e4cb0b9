#include "render/shadow_map.h"

#include "core/shader_constants.h"
#include "render/shadow_cascades.h"

namespace celview {

ivec2 ShadowMap::getCascadeOrigin(size_t index) const {
    if (index == 0) return ivec2(0);
    const int slot = static_cast<int>(index) - 1;
    return ivec2(cascades_[0].size.x, 0) +
           ivec2(slot / glsl::CASCADE_RESOLUTION_RATIO, slot % glsl::CASCADE_RESOLUTION_RATIO) * cascades_[index].size;
}

bool ShadowMap::drawCasters(GpuCache& gpu, const RenderScene& renderScene, const DrawListOptions& options,
                            bool castersOnly, const gl::RenderTexture& atlas) {
    constexpr float kSlopeBias = 1.5F;
    const auto selectPipeline = [](const ResolvedMaterial& /*material*/, const MaterialKey& /*materialKey*/) {
        return PipelineDesc{.program = {kMeshVertexFile, "passes/depth.frag"},
                            .state = {.depthTest = GL_GREATER, .writeDepth = true, .slopeBias = kSlopeBias},
                            .readsColor = false};
    };
    bool isComplete = true;
    for (size_t index = 0; index < cascades_.size(); ++index) {
        const View& view = cascades_[index];
        const ivec2 origin = getCascadeOrigin(index);
        const DrawList list = buildDrawList(renderScene, view, view.size.y, options);
        isComplete = isComplete && list.isComplete;
        std::vector<DrawCommand> draws = list.mainQueue.surfaces;
        draws.insert(draws.end(), list.xrayQueue.surfaces.begin(), list.xrayQueue.surfaces.end());
        std::erase_if(draws, [&](const DrawCommand& draw) {
            return castersOnly && !renderScene.materials()[draw.materialKey().materialId].material.castShadows;
        });
        MeshRenderer meshRenderer(gpu, {renderScene, list, view, view.size.y});
        // The backend overwrites the cascade, so it cannot add dynamic casters to the static ones.
        if (SoftwareBackend* backend = gpu.softwareBackend();
            backend != nullptr && options.mobility == MobilityFilter::Static)
            backend->rasterizeDenseCasters(meshRenderer, kSlopeBias, atlas, origin, draws);
        atlas.bindAsTarget(origin, view.size);
        meshRenderer.submitDraws(draws, selectPipeline);
    }
    gpu.stats.hasSubstitutedLods |= !isComplete;
    return isComplete;
}

ShadowMap::ShadowMap() : comparisonSampler_(gl::createSampler({.compareFunction = GL_GEQUAL})) {}

void ShadowMap::update(GpuCache& gpu, const RenderScene& renderScene, const FrameParams& frame,
                       const dvec3& lightDirection, bool castersOnly) {
    cascades_ = fitShadowCascades(renderScene, frame, lightDirection);
    const bool hasDynamicCasters = !renderScene.objectSummary().dynamicIndices.empty();
    const ivec2 size = {getCascadeOrigin(cascades_.size() - 1).x + cascades_.back().size.x, cascades_[0].size.y};
    // 16-bit depth is faster to sample, and sufficient while one depth increment is under half a texel's world size.
    const GLenum format = cascades_[0].farPlane - cascades_[0].nearPlane < 32768 * texelWorldSize()
                              ? GL_DEPTH_COMPONENT16
                              : GL_DEPTH_COMPONENT32F;
    if (!cacheKey_ || !cacheKey_->matches(cascades_, renderScene)) {
        staticDepth_.ensureStorage(size, format).clearDepth();
        cacheKey_.reset();
        if (drawCasters(gpu, renderScene, {true, MobilityFilter::Static, frame.lodWait}, castersOnly, staticDepth_))
            cacheKey_.emplace(cascades_, renderScene);
        dynamicTime_.reset();
    }
    if (!hasDynamicCasters || dynamicTime_ == renderScene.time()) return;
    staticDepth_.blitTo(combinedDepth_.ensureStorage(size, format), ivec2(0), size);
    drawCasters(gpu, renderScene, {true, MobilityFilter::Dynamic, LodWait::Block}, castersOnly, combinedDepth_);
    dynamicTime_ = renderScene.time();
}

void ShadowMap::setUniforms(const ShaderProgram& shader, const std::string& prefix, const dvec3& eye) const {
    // A driver may report the sampler as active in a variant that does not use it, before any `update`.
    if (cascades_.empty() || !shader.isUniformActive(prefix + "Map")) return;
    shader.bindTexture(prefix + "Map", (dynamicTime_ ? combinedDepth_ : staticDepth_).texture(), &comparisonSampler_);
    shader.setUniform(prefix + "TexelSize", 1.0F / vec2(staticDepth_.size()));
    shader.setUniform(prefix + "NearFromEye",
                      mat4(cascades_.front().clipFromWorld() * makeAffineMatrix(dmat3(1), eye)));
    const View& farCascade = cascades_[std::min<size_t>(cascades_.size() - 1, 1)];
    shader.setUniform(prefix + "FarFromEye", mat4(farCascade.clipFromWorld() * makeAffineMatrix(dmat3(1), eye)));
    shader.setUniform(prefix + "TexelWorldSizes", vec2(texelWorldSize(), farCascade.pixelSize().x));
    std::vector<vec4> outerFromFar;
    for (size_t index = 2; index < cascades_.size(); ++index) {
        const View& outerCascade = cascades_[index];
        const double scale = farCascade.pixelSize().x / outerCascade.pixelSize().x;
        const dvec2 offset =
            (farCascade.windowMin + farCascade.windowMax - outerCascade.windowMin - outerCascade.windowMax) /
            (outerCascade.windowMax - outerCascade.windowMin);
        outerFromFar.emplace_back(offset, scale, 1 / scale - 1);
    }
    if (!outerFromFar.empty()) shader.setUniform(prefix + "OuterFromFar", outerFromFar);
}

}  // namespace celview
