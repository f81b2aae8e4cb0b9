#include "render/passes/background_pass.h"

#include "gl/state.h"

namespace celview {
namespace {

/// The premultiplied background color at `row` of the G-buffer.
vec4 computeBackgroundColor(int row, const Background& background, const FrameParams& frame) {
    const auto premultiply = [&](const Color& color) {
        return frame.transparent ? vec4(0) : vec4(vec3(color) * color.a, color.a);
    };
    const float heightFraction =
        static_cast<float>(frame.regionOrigin.y - GBuffer::kMargin + row) / static_cast<float>(frame.size.y);
    return premultiply(background.bottom) +
           heightFraction * (premultiply(background.top) - premultiply(background.bottom));
}

}  // namespace

void clearToBackground(GBuffer& gbuffer, const Settings& settings, const FrameParams& frame) {
    gbuffer.reset((frame.outputSize() + 2 * GBuffer::kMargin) * frame.supersampleFactor(),
                  settings.edgeBorders != EdgeBorders::None, computeBackgroundColor(0, settings.background, frame));
}

void drawBackgroundGradient(GpuCache& gpu, GBuffer& gbuffer, const Settings& settings, const FrameParams& frame) {
    const vec4 bottom = computeBackgroundColor(0, settings.background, frame);
    const vec4 colorDelta = computeBackgroundColor(frame.size.y, settings.background, frame) - bottom;
    if (colorDelta == vec4(0)) return;
    gbuffer.bindColorAndDepth();
    gl::applyDrawState({.depthTest = GL_GEQUAL});
    const ShaderProgram& shader = gpu.shaders().useProgram({kFullscreenVertexFile, "passes/background.frag"});
    shader.setUniform("backgroundBottomColor", bottom);
    shader.setUniform("backgroundColorPerRow",
                      colorDelta / static_cast<float>(frame.size.y * frame.supersampleFactor()));
    gpu.drawFullscreenTriangle();
}

}  // namespace celview
