#include "render/passes/edge_pass.h"

#include <cassert>

#include "core/shader_constants.h"
#include "gl/context.h"

namespace celview {
namespace {

/// Sets the uniforms that shaders/lib/roberts.glsl declares and documents.
void setDetectorUniforms(const ShaderProgram& shader, const EdgePass::Inputs& inputs) {
    const View& view = inputs.view;
    const double sensitivity = inputs.settings.edgeSensitivity;
    const double range = view.farPlane - view.nearPlane;
    const double pixelHeight = view.pixelSize().y;
    // In perspective, inverseDepth = 1 / z, so depthDelta * sensitivity >= threshold * z becomes
    // inverseDepthDelta >= inverseDepth * threshold / (sensitivity + threshold).
    const double threshold = glsl::DEPTH_EDGE_THRESHOLD;
    const dvec2 depthThreshold = view.orthographic
                                     ? dvec2(0, threshold * pixelHeight * inputs.frame.size.y / (sensitivity * range))
                                     : dvec2(threshold / (sensitivity + threshold), 0);
    constexpr double kDisabledThreshold = 1e30;
    shader.setUniform("depthThreshold", sensitivity > 0 ? vec2(depthThreshold) : vec2(0, kDisabledThreshold));
    shader.setUniform("pixelDepth", view.orthographic ? vec2(0, pixelHeight / range) : vec2(pixelHeight, 0));
    const double angle = inputs.settings.computeCreaseAngle();
    shader.setUniform("creaseThreshold", angle < 180 ? 2 - 2 * std::cos(glm::radians(angle)) : kDisabledThreshold);
    shader.setUniform("rawDepthScale", view.orthographic ? 1 : view.nearPlane * view.farPlane / range);
    shader.setUniform("depthRange", vec2(view.nearPlane, view.farPlane));
}

double computeIntegerLineWidth(const EdgePass::Inputs& inputs) {
    return std::floor(inputs.settings.computeLineWidth(inputs.frame.size.y) + inputs.frame.ditherOffset());
}

ivec2 computeBlockCount(const EdgePass::Inputs& inputs) {
    return (inputs.frame.outputSize() + glsl::EDGE_BLOCK_SIZE - 1) / glsl::EDGE_BLOCK_SIZE;
}

/// `edge.depth: raw` is the unmodified Roberts cross, so it is never despeckled.
bool usesDespeckle(const Settings& settings) {
    return settings.edgeDeclutter > 0 && settings.edgeDepth != EdgeDepth::Raw;
}

/// Above this line width in pixels, dilation in 4x4 blocks is slower than separable dilation.
constexpr double kMaxBlockLineWidth = 10;

/// Whether edges can be composited with image stores, in 4x4 blocks. Supersampled frames composite in place, so every
/// sample must qualify and none may read a neighbor's color. A dilated block has no data of the surface that owns the
/// edge.
bool canCompositeInBlocks(const EdgePass::Inputs& inputs) {
    const Settings& settings = inputs.settings;
    const FrameParams& frame = inputs.frame;
    const double maxLineWidth =
        frame.sampleIndex ? settings.computeLineWidth(frame.size.y) : computeIntegerLineWidth(inputs);
    const bool dependsOnSurface =
        settings.edgeTint > 0 || settings.fogEnd > 0 || !inputs.materials.hasEdgesOnAllMaterials();
    const bool withinLimits =
        maxLineWidth <= (dependsOnSurface ? 2 : kMaxBlockLineWidth) && !(frame.sampleIndex && settings.edgeTint > 0);
    return frame.channel == Channel::Color &&
           (!settings.edgeEnabled || (withinLimits && settings.edgeDepth != EdgeDepth::Raw &&
                                      settings.edgeWobble == 0 && gl::getDeviceCaps().hasImageStore));
}

/// Edges are detected at most 2 pixels wide, except with raw depth.
bool usesDilation(const EdgePass::Inputs& inputs) {
    return inputs.settings.edgeDepth != EdgeDepth::Raw && computeIntegerLineWidth(inputs) > 2;
}

/// Binds `fragmentFile` with the macros and the uniforms that all edge shaders share. `edgeMask` may be null.
const ShaderProgram& useEdgeProgram(GpuCache& gpu, const EdgePass::Inputs& inputs, std::string_view fragmentFile,
                                    ShaderVariant variant = {}, const gl::RenderTexture* edgeMask = nullptr) {
    const Settings& settings = inputs.settings;
    const FrameParams& frame = inputs.frame;
    if (frame.sampleIndex) variant.setValue(ShaderMacro::SAMPLE_COUNT, frame.sampleCount);
    variant.setFlag(ShaderMacro::ORTHOGRAPHIC, inputs.view.orthographic)
        .setFlag(ShaderMacro::HAIRLINE, settings.edgeDepth != EdgeDepth::Raw && computeIntegerLineWidth(inputs) == 1)
        .setFlag(ShaderMacro::ANTIALIAS_EDGES, usesEdgePassAntialiasing(settings, frame))
        .setFlag(ShaderMacro::DECLUTTER, settings.edgeDeclutter > 0)
        .setFlag(ShaderMacro::TINT, settings.edgeTint > 0)
        .setFlag(ShaderMacro::FOG, settings.fogEnd > 0)
        .setFlag(ShaderMacro::WOBBLE, settings.edgeWobble > 0)
        .setFlag(ShaderMacro::BORDERS, settings.edgeBorders != EdgeBorders::None);
    const ShaderProgram& shader = gpu.shaders().useProgram({kFullscreenVertexFile, fragmentFile, variant});
    shader.setParameters(settings);
    setDetectorUniforms(shader, inputs);
    const double meanWidth = settings.computeLineWidth(frame.size.y);
    shader.setUniform("lineWidth", computeIntegerLineWidth(inputs));
    shader.setUniform("meanLineWidth", meanWidth);
    // At the default declutter, `declutterPixels` is the size of a component that is 4 line widths across.
    const double declutterPixels = 8 * meanWidth * std::max(settings.edgeDeclutter, 1e-3);
    shader.setUniform("declutterLogSize", glsl::EDGE_CODE_STEPS_PER_OCTAVE * std::log2(declutterPixels));
    shader.setUniform("wobbleOrigin", vec3(dvec2(frame.regionOrigin) + frame.jitter() + frame.sampleOffset(),
                                           settings.computePixelScale(frame.size.y)));
    shader.setUniform("sampleOffset", vec2(frame.sampleOffset()));
    shader.setUniform("outputTexelSize", 1.0F / vec2(frame.outputSize()));
    shader.setUniform("gbufferTexelSize", 1.0F / vec2(inputs.view.size));
    shader.bindTexture("gbufferColor", inputs.gbuffer.color().texture());
    shader.bindTexture("gbufferSamples", inputs.gbuffer.samples().texture());
    if (edgeMask != nullptr) {
        shader.bindTexture("edgeMask", edgeMask->texture());
        shader.setUniform("edgeMaskTexelSize", 1.0F / vec2(edgeMask->size()));
    }
    return shader;
}

/// Runs the current program for each texel of `target`, and returns `target`.
const gl::RenderTexture& drawToTexture(GpuCache& gpu, const gl::RenderTexture& target,
                                       gl::BlendMode blend = gl::BlendMode::None) {
    target.bindAsTarget();
    gl::applyDrawState({.blend = blend});
    gpu.drawFullscreenTriangle();
    return target;
}

}  // namespace

bool usesEdgePassAntialiasing(const Settings& settings, const FrameParams& frame) {
    return frame.postAntialias && frame.channel == Channel::Color && settings.edgeEnabled &&
           std::round(settings.computeLineWidth(frame.size.y)) == 2;
}

const gl::RenderTexture& EdgePass::detectEdgeMask(GpuCache& gpu, const Inputs& inputs) {
    useEdgeProgram(gpu, inputs, "passes/edge_detect.frag");
    return drawToTexture(gpu, detectedMask_.ensureStorage(computeBlockCount(inputs), GL_RGBA32UI));
}

const gl::RenderTexture& EdgePass::despeckleEdgeMask(GpuCache& gpu, const Inputs& inputs,
                                                     const gl::RenderTexture& edgeMask) {
    useEdgeProgram(gpu, inputs, "passes/edge_despeckle.frag", {}, &edgeMask);
    return drawToTexture(gpu, despeckledMask_.ensureStorage(edgeMask.size(), GL_RGBA32UI));
}

const gl::RenderTexture* EdgePass::buildDespeckledMask(GpuCache& gpu, const Inputs& inputs) {
    return usesDespeckle(inputs.settings) ? &despeckleEdgeMask(gpu, inputs, detectEdgeMask(gpu, inputs)) : nullptr;
}

const gl::RenderTexture& EdgePass::dilateHorizontally(GpuCache& gpu, const Inputs& inputs,
                                                      const gl::RenderTexture* edgeMask) {
    const ivec2 size = inputs.frame.outputSize();
    useEdgeProgram(gpu, inputs, "passes/edge_dilate_init.frag",
                   ShaderVariant().setFlag(ShaderMacro::USE_EDGE_MASK, edgeMask != nullptr), edgeMask);
    const gl::RenderTexture& seeds = drawToTexture(gpu, dilationSeeds_.ensureStorage(size, GL_RG32UI));
    useEdgeProgram(gpu, inputs, "passes/edge_dilate_horizontal.frag").bindTexture("dilationSeeds", seeds.texture());
    return drawToTexture(gpu, dilatedRows_.ensureStorage(size, GL_RG32UI));
}

void EdgePass::compositeBlocks(GpuCache& gpu, const Inputs& inputs, const gl::RenderTexture& image) {
    const Settings& settings = inputs.settings;
    if (!settings.edgeEnabled) return;
    // The shader performs the last needed step of detection, despeckling and dilation; `edgeMask` holds earlier steps.
    const bool dilates = usesDilation(inputs);
    const gl::RenderTexture* edgeMask = dilates || usesDespeckle(settings) ? &detectEdgeMask(gpu, inputs) : nullptr;
    if (dilates && usesDespeckle(settings)) edgeMask = &despeckleEdgeMask(gpu, inputs, *edgeMask);
    const bool hasVariableColor =
        usesEdgePassAntialiasing(settings, inputs.frame) || settings.edgeDeclutter > 0 || settings.edgeColor.a < 1;
    const ShaderVariant variant = ShaderVariant()
                                      .setFlag(ShaderMacro::DILATE, dilates)
                                      .setFlag(ShaderMacro::VARIABLE_EDGE_COLOR, hasVariableColor);
    useEdgeProgram(gpu, inputs, "passes/edge_composite_blocks.frag", variant, edgeMask)
        .bindImage("outputImage", image.texture());
    drawToTexture(gpu, blockGrid_.ensureStorage(computeBlockCount(inputs), GL_R8));
    gl::insertImageStoreBarrier();
}

void EdgePass::compositePixels(GpuCache& gpu, const Inputs& inputs, const gl::RenderTexture& target,
                               gl::BlendMode blend) {
    const Channel channel = inputs.frame.channel;
    const bool drawsEdges = inputs.settings.edgeEnabled && (channel == Channel::Color || channel == Channel::Edges);
    const gl::RenderTexture* edgeMask = drawsEdges ? buildDespeckledMask(gpu, inputs) : nullptr;
    const gl::RenderTexture* dilatedRows =
        drawsEdges && usesDilation(inputs) ? &dilateHorizontally(gpu, inputs, edgeMask) : nullptr;
    const ShaderVariant variant =
        ShaderVariant()
            .setFlag(ShaderMacro::SHOW_DEPTH, channel == Channel::Depth)
            .setFlag(ShaderMacro::SHOW_NORMALS, channel == Channel::Normals)
            .setFlag(ShaderMacro::SHOW_EDGES, channel == Channel::Edges)
            .setFlag(ShaderMacro::DRAW_EDGES, drawsEdges)
            .setFlag(ShaderMacro::USE_EDGE_MASK, edgeMask != nullptr)
            .setFlag(ShaderMacro::RAW_DEPTH, drawsEdges && inputs.settings.edgeDepth == EdgeDepth::Raw)
            .setFlag(ShaderMacro::DILATE, dilatedRows != nullptr);
    const ShaderProgram& shader = useEdgeProgram(gpu, inputs, "passes/composite.frag", variant, edgeMask);
    if (dilatedRows != nullptr) shader.bindTexture("dilatedRows", dilatedRows->texture());
    drawToTexture(gpu, target, blend);
}

const gl::RenderTexture& EdgePass::draw(GpuCache& gpu, const Inputs& inputs) {
    assert(!inputs.frame.sampleIndex);
    output_.ensureStorage(inputs.frame.outputSize(), GL_RGBA8);
    if (canCompositeInBlocks(inputs)) {
        inputs.gbuffer.color().blitTo(output_, ivec2(GBuffer::kMargin), output_.size());
        compositeBlocks(gpu, inputs, output_);
    } else {
        compositePixels(gpu, inputs, output_, gl::BlendMode::None);
    }
    return output_;
}

void EdgePass::accumulateSample(GpuCache& gpu, const Inputs& inputs, gl::RenderTexture& sum) {
    assert(inputs.frame.sampleIndex);
    const int sampleIndex = *inputs.frame.sampleIndex;
    sum.ensureStorage(inputs.frame.outputSize(), GL_RGBA16);
    if (!canCompositeInBlocks(inputs))
        return compositePixels(gpu, inputs, sum, sampleIndex > 0 ? gl::BlendMode::Add : gl::BlendMode::None);
    // Each sample's edges are composited in place. One resolve then adds all samples of the G-buffer.
    compositeBlocks(gpu, inputs, inputs.gbuffer.color());
    if ((sampleIndex + 1) % FrameParams::kSamplesPerPass != 0) return;
    useEdgeProgram(gpu, inputs, "passes/resolve.frag");
    drawToTexture(gpu, sum, sampleIndex >= FrameParams::kSamplesPerPass ? gl::BlendMode::Add : gl::BlendMode::None);
}

std::vector<vec4> EdgePass::readDiagnostics(GpuCache& gpu, const Inputs& inputs) {
    const gl::RenderTexture* edgeMask = buildDespeckledMask(gpu, inputs);
    const ShaderVariant variant = ShaderVariant()
                                      .setFlag(ShaderMacro::USE_EDGE_MASK, edgeMask != nullptr)
                                      .setFlag(ShaderMacro::RAW_DEPTH, inputs.settings.edgeDepth == EdgeDepth::Raw);
    useEdgeProgram(gpu, inputs, "passes/edge_debug.frag", variant, edgeMask);
    gl::RenderTexture diagnostics;
    return drawToTexture(gpu, diagnostics.ensureStorage(inputs.frame.outputSize(), GL_RGBA32F)).readFloatPixels();
}

}  // namespace celview
