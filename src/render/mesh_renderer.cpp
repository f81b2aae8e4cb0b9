#include "render/mesh_renderer.h"

#include <algorithm>

namespace celview {
namespace {

struct TextureSlotInterface {
    /// Defined, as the index of the UV set, if the slot has a texture.
    ShaderMacro macro;
    std::string_view samplerUniform;
    /// Empty for a texture that is not sampled by UV.
    std::string_view transformUniform;
};
constexpr std::array<TextureSlotInterface, kTextureSlotCount> kTextureSlotInterfaces{{
    {ShaderMacro::BASE_UV_SET, "baseTexture", "baseTransform"},
    {ShaderMacro::SHADE_UV_SET, "shadeTexture", "shadeTransform"},
    {ShaderMacro::EMISSION_UV_SET, "emissionTexture", "emissionTransform"},
    {ShaderMacro::MATCAP, "matcapTexture", ""},
    {ShaderMacro::HULL_WIDTH_UV_SET, "hullWidthTexture", "hullWidthTransform"},
}};

/// Images are uploaded top row first.
constexpr mat3 kImageFromUv{1, 0, 0, 0, -1, 0, 0, 1, 1};

gl::SamplerDesc makeSamplerDesc(const TextureBinding& binding) {
    constexpr std::array<GLint, 3> kWrapModes{GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
    const bool nearest = binding.nearest.value_or(false);
    return {.wrapS = kWrapModes[static_cast<size_t>(binding.wrap[0])],
            .wrapT = kWrapModes[static_cast<size_t>(binding.wrap[1])],
            .minFilter = nearest ? GL_NEAREST_MIPMAP_LINEAR : GL_LINEAR_MIPMAP_LINEAR,
            .magFilter = nearest ? GL_NEAREST : GL_LINEAR};
}

/// Whether two draws use the same program.
bool hasSameProgram(const DrawCommand& a, const DrawCommand& b) {
    return a.materialKey() == b.materialKey() && (a.instances->tiles != nullptr) == (b.instances->tiles != nullptr) &&
           a.skin == b.skin;
}

/// Whether two draws with the same program also have the same uniforms and draw state.
bool hasSameState(const DrawCommand& a, const DrawCommand& b) {
    return a.mirrored == b.mirrored && a.nodes == b.nodes;
}

/// Removes and returns the leading draws that `isEquivalent` to the first one.
template <class Predicate>
std::span<const DrawCommand> takeRun(std::span<const DrawCommand>& draws, const Predicate& isEquivalent) {
    const auto end =
        std::ranges::find_if_not(draws, [&](const DrawCommand& draw) { return isEquivalent(draws[0], draw); });
    const std::span<const DrawCommand> run(draws.begin(), end);
    draws = draws.subspan(run.size());
    return run;
}

}  // namespace

MeshRenderer::MeshRenderer(GpuCache& gpu, const Inputs& inputs)
    : gpu_(gpu), inputs_(inputs), clipFromWorld_(inputs.view.clipFromWorld()) {}

void MeshRenderer::submitDraws(std::span<const DrawCommand> draws, const PipelineSelector& selectPipeline,
                               const UniformSetter& setPassUniforms) {
    while (!draws.empty()) {
        std::span<const DrawCommand> programDraws = takeRun(draws, hasSameProgram);
        const DrawCommand& firstDraw = programDraws[0];
        const MaterialKey& materialKey = firstDraw.materialKey();
        std::optional<PipelineDesc> pipeline = selectPipeline(materials()[materialKey.materialId], materialKey);
        if (!pipeline) continue;
        pipeline->program.variant.setFlag(ShaderMacro::OBJECTS, firstDraw.instances->objects != nullptr)
            .setFlag(ShaderMacro::SKINNING, firstDraw.skin != nullptr)
            .setFlag(ShaderMacro::MORPH_TARGETS, firstDraw.skin != nullptr && firstDraw.skin->hasMorphTargets());
        const ShaderProgram& shader = bindPipeline(materialKey, *pipeline);
        if (setPassUniforms) setPassUniforms(shader);
        setInstanceUniforms(shader, firstDraw);
        while (!programDraws.empty()) {
            const std::span<const DrawCommand> stateDraws = takeRun(programDraws, hasSameState);
            if (const NodeRange& nodes = stateDraws[0].nodes; nodes.group != nullptr) {
                shader.bindTexture("nodeTexels", gpu_.getTexelBuffer(nodes.group->texels));
                shader.setUniform("nodeRange", ivec2(nodes.first, nodes.count));
            }
            pipeline->state.mirrored = stateDraws[0].mirrored;
            gl::applyDrawState(pipeline->state);
            gpu_.stats.drawCallCount += gpu_.submitter().submitDraws(stateDraws, gpu_.softwareBackend());
            for (const DrawCommand& draw : stateDraws) gpu_.stats.triangleCount += draw.triangleCount();
        }
    }
}

const ShaderProgram& MeshRenderer::bindPipeline(const MaterialKey& materialKey, PipelineDesc pipeline) {
    const ResolvedMaterial& resolvedMaterial = materials()[materialKey.materialId];
    const Material& material = resolvedMaterial.material;
    ShaderVariant& variant = pipeline.program.variant;
    variant.setFlag(ShaderMacro::ORTHOGRAPHIC, inputs_.view.orthographic)
        .setFlag(ShaderMacro::ALPHA_MASK, material.alpha == AlphaMode::Mask)
        .setFlag(ShaderMacro::ALPHA_BLEND, material.alpha == AlphaMode::Blend)
        .setFlag(ShaderMacro::DOUBLE_SIDED, material.doubleSided)
        .setFlag(ShaderMacro::MESH_TRANSFORM, materialKey.instanced)
        .setFlag(ShaderMacro::FACETED, material.faceted)
        .setFlag(ShaderMacro::FOG, settings().fogEnd > 0)
        .setFlag(ShaderMacro::BORDERS, settings().edgeBorders != EdgeBorders::None)
        .setFlag(ShaderMacro::TILE_BORDERS, settings().edgeBorders == EdgeBorders::Tile);
    const bool textured = materialKey.textured && (pipeline.readsColor || !resolvedMaterial.isOpaque());
    for (size_t slot = 0; slot < kTextureSlotCount; ++slot) {
        const TextureBinding& binding = resolvedMaterial.textures[slot];
        if (!binding.image || (slot == kBaseTexture && !textured)) continue;
        variant.setValue(kTextureSlotInterfaces[slot].macro, binding.uvSet == 0 ? 0 : 1);
    }

    const ShaderProgram& shader = gpu_.shaders().useProgram(pipeline.program);
    shader.setParameters(settings());
    shader.setParameters(material);
    setViewUniforms(shader);
    bindMaterialTextures(shader, resolvedMaterial);
    if (!material.ramp.stops.empty() && shader.isUniformActive("rampStops")) {
        std::vector<vec4> stops;
        for (const RampStop& stop : material.ramp.stops) stops.emplace_back(vec3(stop.color), stop.position);
        shader.setUniform("rampStops", stops);
    }
    return shader;
}

/// A driver may report an unused sampler as active, so an active sampler does not imply that there is an image.
void MeshRenderer::bindMaterialTextures(const ShaderProgram& shader, const ResolvedMaterial& resolvedMaterial) {
    for (size_t slot = 0; slot < kTextureSlotCount; ++slot) {
        const TextureBinding& binding = resolvedMaterial.textures[slot];
        const TextureSlotInterface& uniformNames = kTextureSlotInterfaces[slot];
        if (!binding.image || !shader.isUniformActive(uniformNames.samplerUniform)) continue;
        shader.bindTexture(uniformNames.samplerUniform, gpu_.getTexture(binding.image),
                           &gpu_.getSampler(makeSamplerDesc(binding)));
        if (!uniformNames.transformUniform.empty())
            shader.setUniform(uniformNames.transformUniform, kImageFromUv * binding.transform);
    }
    if (resolvedMaterial.ramp && shader.isUniformActive("rampTexture"))
        shader.bindTexture("rampTexture", gpu_.getTexture(resolvedMaterial.ramp), &gpu_.getSampler({}));
}

void MeshRenderer::setViewUniforms(const ShaderProgram& shader) const {
    const View& view = inputs_.view;
    const double depthRange = view.farPlane - view.nearPlane;
    const vec2 depthBiasStep = view.getDepthBiasStep(inputs_.imageHeight);
    shader.setUniform("depthBiasStep", depthBiasStep.x * view.nearPlane * view.farPlane / depthRange + depthBiasStep.y);
    shader.setUniform("viewFromWorld", mat3(glm::transpose(view.axes)));
    shader.setUniform("depthExtent", depthRange);
    shader.setUniform("viewForward", vec3(view.axes[2]));
    shader.setUniform("viewSize", vec2(view.size));
    shader.setUniform("imageHeight", static_cast<double>(inputs_.imageHeight));
    shader.setUniform("pixelHeight", view.pixelSize().y);
    shader.setUniform("clipFromVector", mat4(clipFromWorld_ * dmat4(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0)));
}

/// Sets the uniforms of shaders/lib/instance.glsl and shaders/lib/skinning.glsl.
void MeshRenderer::setInstanceUniforms(const ShaderProgram& shader, const DrawCommand& draw) {
    const DrawList& list = inputs_.drawList;
    const bool hasTiles = draw.instances->tiles != nullptr;
    const dmat4 worldFromLocal = hasTiles ? list.worldFromTiles : makeAffineMatrix(dmat3(1), list.objectOrigin);
    shader.setUniform("clipFromLocal", mat4(clipFromWorld_ * worldFromLocal));
    shader.setUniform("eyeFromLocal", mat4(makeAffineMatrix(dmat3(1), -inputs_.view.eye) * worldFromLocal));
    shader.setUniform("originCell", list.originCell);
    shader.setUniform("cellScale", computeMaxAxisScale(dmat3(list.worldFromTiles)));
    shader.setUniform("objectOrigin", list.objectOrigin);
    // The id that border detection compares is x plus y times the instance's id. All tiles are one object.
    const EdgeBorders borders = settings().edgeBorders;
    shader.setUniform("borderIdTerms", borders == EdgeBorders::Material ? ivec2(draw.materialKey().materialId, 0)
                                       : hasTiles ? ivec2(0, borders == EdgeBorders::Object ? 0 : 1)
                                                  : ivec2(-1));
    if (draw.skin == nullptr) return;
    shader.bindTexture("skinTexels", gpu_.getTexelBuffer(draw.skin->texels()));
    shader.bindTexture("poseTexels", gpu_.getTexelBuffer(list.poseTexels));
    shader.setUniform("morphWeightTexel", draw.skin->getMorphWeightTexel());
}

}  // namespace celview
