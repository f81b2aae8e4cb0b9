#include "render/software/software_visibility_pass.h"

#include "gl/context.h"
#include "render/passes/mesh_passes.h"

namespace celview {
namespace {

/// Deferred shading reconstructs position from inverse depth, a float with 4 mantissa bits dropped. In an orthographic
/// view that precision is spread over the full depth range, so the error must stay below 1/20 pixel.
bool canReconstructPosition(const View& view) {
    return !view.orthographic ||
           (view.farPlane - view.nearPlane) * 8 * std::numeric_limits<float>::epsilon() < view.pixelSize().y / 20;
}

/// Sets the uniforms of shaders/software/deferred.vert.
void setReconstructionUniforms(const ShaderProgram& shader, const View& view, int imageHeight) {
    const double range = view.farPlane - view.nearPlane;
    const dvec2 center = (view.windowMin + view.windowMax) / 2.0;
    shader.setUniform("rayFromClip", mat3(view.axes * dmat3(dvec3(view.windowMax.x - center.x, 0, 0),
                                                            dvec3(0, view.windowMax.y - center.y, 0),
                                                            dvec3(center, view.orthographic ? 0 : 1))));
    const dvec2 depthFromInverseDepth = view.orthographic ? dvec2(1, 0) : dvec2(view.farPlane, -view.nearPlane) / range;
    shader.setUniform("depthFromInverseDepth", vec4(depthFromInverseDepth, view.getDepthBiasStep(imageHeight)));
    shader.setUniform("clipPlanes", vec2(view.nearPlane, view.farPlane));
    shader.setUniform("samplesPerRow", view.size.x);
}

}  // namespace

void SoftwareVisibilityPass::draw(Rasterizer& rasterizer, MeshRenderer& meshRenderer, const Lighting& lighting,
                                  GBuffer& gbuffer, std::vector<DrawCommand>& draws) {
    const MeshRenderer::Inputs& meshInputs = meshRenderer.inputs();
    const Settings& settings = meshRenderer.settings();
    const int supersampleFactor = gbuffer.size().y / meshInputs.view.size.y;
    RasterInputs inputs{meshInputs.renderScene, meshInputs.drawList, meshInputs.view,
                        meshInputs.imageHeight * supersampleFactor};
    inputs.view.size = gbuffer.size();
    if (settings.exact || settings.edgeBorders != EdgeBorders::None || !canReconstructPosition(inputs.view)) return;
    // Break-even point measured on llvmpipe. With 2x supersampling, a thin triangle overlaps twice as many 4x4 blocks.
    const size_t maxPixelsPerTriangle = size_t{42} * supersampleFactor;
    const std::vector<DrawCommand> softwareDraws = Rasterizer::extractDenseDraws(draws, inputs, maxPixelsPerTriangle);
    if (softwareDraws.empty()) return;
    GpuCache& gpu = meshRenderer.gpu();
    for (const DrawCommand& draw : softwareDraws) {
        gpu.stats.triangleCount += draw.triangleCount();
        gpu.stats.softwareTriangleCount += draw.triangleCount();
    }

    const size_t pixelCount = static_cast<size_t>(inputs.view.size.x) * inputs.view.size.y;
    std::vector<Rasterizer::MaterialCoverage> coverages;
    gbuffer.bindAllAttachments();
    // Lets llvmpipe execute the queued commands while the CPU rasterizes.
    gl::flushCommands();
    sampleBuffer_.write(pixelCount * sizeof(SurfaceSample), [&](void* memory) {
        coverages =
            rasterizer.rasterizeSamples(softwareDraws, inputs, {static_cast<SurfaceSample*>(memory), pixelCount});
    });
    for (int slot = 1; const auto& [materialId, tileMask] : coverages) {
        PipelineDesc pipeline =
            makeOpaquePipeline(meshRenderer.materials()[materialId], {materialId}, settings, lighting);
        pipeline.program.vertexFile = "software/deferred.vert";
        pipeline.program.fragmentFile = "software/deferred.frag";
        const ShaderProgram& shader = meshRenderer.bindPipeline({materialId}, pipeline);
        lighting.setUniforms(shader);
        setReconstructionUniforms(shader, inputs.view, inputs.imageHeight);
        shader.setUniform("slot", slot++);
        shader.bindTexture("surfaceSamples", sampleBuffer_);
        gl::applyDrawState(pipeline.state);
        gpu.drawClipSpaceTriangles(tileMask.buildTriangles());
    }
}

}  // namespace celview
