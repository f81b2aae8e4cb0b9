#include "render/passes/mesh_passes.h"

namespace celview {
namespace {

bool isBlack(const Color& color) {
    return vec3(color) == vec3(0);
}

bool receivesSnow(const Material& material, const Settings& settings) {
    return material.snow && settings.snowLevel > 0;
}

/// Shading terms that contribute nothing are compiled out.
ShaderVariant makeShadingVariant(const ResolvedMaterial& resolvedMaterial, const Settings& settings,
                                 const Lighting& lighting) {
    const Material& material = resolvedMaterial.material;
    const bool hasStops = material.shading == Shading::Ramp && !resolvedMaterial.ramp;
    const Hatch hatch = material.shading == Shading::Unlit ? Hatch::None : material.hatch;
    ShaderVariant variant = lighting.variant();
    if (hasStops) variant.setValue(ShaderMacro::RAMP_STOPS, static_cast<int>(material.ramp.stops.size()));
    return variant.setFlag(ShaderMacro::SHADING_STEPS, material.shading == Shading::Steps)
        .setFlag(ShaderMacro::SHADING_RAMP, material.shading == Shading::Ramp)
        .setFlag(ShaderMacro::SHADING_CEL, material.shading == Shading::Cel)
        .setFlag(ShaderMacro::SHADING_UNLIT, material.shading == Shading::Unlit)
        .setFlag(ShaderMacro::RAMP_SMOOTH, hasStops && material.rampSmooth)
        .setFlag(ShaderMacro::SHADE_REPLACE, material.shadeMode == ShadeMode::Replace)
        .setFlag(ShaderMacro::RIM, !isBlack(material.rimColor))
        .setFlag(ShaderMacro::EMISSION, !isBlack(material.emissionColor))
        .setFlag(ShaderMacro::HARD_RIM, material.rimHard)
        .setFlag(ShaderMacro::HIGHLIGHT, !isBlack(material.highlightColor))
        .setFlag(ShaderMacro::HATCH_LINES, hatch == Hatch::Lines)
        .setFlag(ShaderMacro::HATCH_DOTS, hatch == Hatch::Dots)
        .setFlag(ShaderMacro::SHADOWS,
                 settings.lightShadows && material.receiveShadows && material.shading != Shading::Unlit)
        .setFlag(ShaderMacro::GRADE, settings.gradeSaturation != 1 || settings.gradeWash.a > 0)
        .setFlag(ShaderMacro::SNOW, receivesSnow(material, settings))
        .setFlag(ShaderMacro::SNOW_BORDER, settings.snowBorderColor.a > 0);
}

/// Whether the shaded color depends only on the normal and the vertex colors.
bool isConstantPerFace(const ResolvedMaterial& resolvedMaterial) {
    const Material& material = resolvedMaterial.material;
    return resolvedMaterial.isOpaque() && (isBlack(material.rimColor) || material.rimHard) &&
           material.hatch == Hatch::None && !material.faceted && !resolvedMaterial.hasOtherTextures();
}

ShaderVariant addHullFlags(ShaderVariant variant, const Material& material) {
    if (material.hullWidth <= 0) return variant;
    return variant.setFlag(ShaderMacro::HULL_OBJECT, material.hullSpace == HullSpace::Object)
        .setFlag(ShaderMacro::HULL_VIEW, material.hullSpace == HullSpace::View)
        .setFlag(ShaderMacro::HULL_CLIP, material.hullSpace == HullSpace::Clip);
}

}  // namespace

PipelineDesc makeOpaquePipeline(const ResolvedMaterial& resolvedMaterial, const MaterialKey& materialKey,
                                const Settings& settings, const Lighting& lighting, bool withXray) {
    const Material& material = resolvedMaterial.material;
    // Per-fragment uniform loads cost llvmpipe about half of a pixel's time, so shade per vertex where possible.
    const bool perVertexToonColors = !materialKey.textured && !resolvedMaterial.textures[kShadeTexture].image &&
                                     !receivesSnow(material, settings) && !lighting.hasPointLights();
    const bool vertexLit =
        perVertexToonColors && materialKey.flatShaded && !withXray && isConstantPerFace(resolvedMaterial);
    const ShaderVariant variant =
        makeShadingVariant(resolvedMaterial, settings, lighting)
            .setFlag(ShaderMacro::VERTEX_LIT, vertexLit)
            .setFlag(ShaderMacro::VERTEX_TOON_COLORS, perVertexToonColors)
            .setFlag(ShaderMacro::WRITE_XRAY, withXray)
            .setFlag(ShaderMacro::XRAY_ADD, withXray && material.xrayMode == XrayMode::Add)
            .setFlag(ShaderMacro::XRAY_BLEND, withXray && material.xrayMode == XrayMode::Blend)
            .setFlag(ShaderMacro::XRAY_SOLID, withXray && material.xrayMode == XrayMode::Solid);
    return {.program = {kMeshVertexFile, vertexLit ? "passes/vertex_lit.frag" : "passes/surface.frag",
                        addHullFlags(variant, material)},
            .state = {.depthTest = GL_GREATER,
                      .writeDepth = true,
                      .cull = material.doubleSided ? gl::CullMode::None : gl::CullMode::Back}};
}

void drawOpaque(MeshRenderer& meshRenderer, const Lighting& lighting, GBuffer& gbuffer,
                std::span<const DrawCommand> draws, const gl::RenderTexture* xrayTexture) {
    const bool withXray = xrayTexture != nullptr;
    if (withXray) {
        gbuffer.bindAllAttachments(*xrayTexture);
    } else {
        gbuffer.bindAllAttachments();
    }
    const auto selectPipeline = [&](const ResolvedMaterial& resolvedMaterial, const MaterialKey& materialKey) {
        return makeOpaquePipeline(resolvedMaterial, materialKey, meshRenderer.settings(), lighting, withXray);
    };
    meshRenderer.submitDraws(draws, selectPipeline, [&](const ShaderProgram& shader) { lighting.setUniforms(shader); });
}

void drawHulls(MeshRenderer& meshRenderer, GBuffer& gbuffer, std::span<const DrawCommand> draws) {
    gbuffer.bindAllAttachments();
    meshRenderer.submitDraws(draws, [](const ResolvedMaterial& resolvedMaterial, const MaterialKey& /*materialKey*/) {
        const Material& material = resolvedMaterial.material;
        const ShaderVariant variant = addHullFlags(ShaderVariant().setFlag(ShaderMacro::HULL_PASS), material);
        return PipelineDesc{.program = {kMeshVertexFile, "passes/hull.frag", variant},
                            .state = {.depthTest = GL_GREATER, .writeDepth = true, .cull = gl::CullMode::Front},
                            .readsColor = material.hullTint > 0};
    });
}

void drawTransparent(MeshRenderer& meshRenderer, const Lighting& lighting, GBuffer& gbuffer,
                     std::span<const DrawCommand> draws) {
    if (draws.empty()) return;
    gbuffer.bindColorAndDepth();
    const auto setUniforms = [&](const ShaderProgram& shader) { lighting.setUniforms(shader); };
    const auto isDoubleSided = [&](const DrawCommand& draw) {
        return meshRenderer.materials()[draw.materialKey().materialId].material.doubleSided;
    };
    while (!draws.empty()) {
        const size_t count = std::max<size_t>(std::ranges::find_if(draws, isDoubleSided) - draws.begin(), 1);
        // Draw back faces before front faces, so that a closed transparent mesh blends back to front.
        for (const gl::CullMode cull : {gl::CullMode::Front, gl::CullMode::Back}) {
            const auto selectPipeline = [&](const ResolvedMaterial& resolvedMaterial,
                                            const MaterialKey& /*materialKey*/) -> std::optional<PipelineDesc> {
                if (cull == gl::CullMode::Front && !resolvedMaterial.material.doubleSided) return std::nullopt;
                const ShaderVariant variant = makeShadingVariant(resolvedMaterial, meshRenderer.settings(), lighting)
                                                  .setFlag(ShaderMacro::TRANSPARENT_PASS);
                return PipelineDesc{.program = {kMeshVertexFile, "passes/surface.frag", variant},
                                    .state = {.depthTest = GL_GEQUAL, .cull = cull, .blend = gl::BlendMode::Over}};
            };
            meshRenderer.submitDraws(draws.first(count), selectPipeline, setUniforms);
        }
        draws = draws.subspan(count);
    }
}

}  // namespace celview
