#include "render/frame_renderer.h"

#include <cassert>

#include "gl/errors.h"
#include "render/passes/background_pass.h"
#include "render/passes/mesh_passes.h"
#include "world/draw_list_builder.h"
#include "world/scene_bounds.h"

namespace celview {

View computeGBufferView(const RenderScene& renderScene, const FrameParams& frame) {
    const Box bounds = computeSceneBounds(renderScene).expandBy(dvec3(computeHullExtent(renderScene)));
    Camera camera = frame.camera;
    if (renderScene.scene().settings.edgeDepth == EdgeDepth::Raw) {
        // Unity's default clip planes, on which raw-depth thresholds ported from Unity depend.
        camera.nearPlane = camera.nearPlane.value_or(0.3);
        camera.farPlane = camera.farPlane.value_or(1000);
    } else if (camera.projection == Projection::Orthographic && frame.channel != Channel::Depth) {
        // Drop clip planes that lie outside the scene bounds: they only reduce depth precision.
        const dvec2 depths = View::fromCamera(camera, frame.size, bounds).computeDepthRange(bounds);
        if (camera.nearPlane < depths.x && camera.farPlane.value_or(kInfinity) > depths.x) camera.nearPlane.reset();
        if (camera.farPlane > depths.y) camera.farPlane.reset();
    }
    return View::fromCamera(camera, frame.size, bounds)
        .getSubview(dvec2(frame.regionOrigin - GBuffer::kMargin) + frame.jitter(),
                    frame.outputSize() + 2 * GBuffer::kMargin);
}

DrawList buildFrameDrawList(const RenderScene& renderScene, const FrameParams& frame) {
    View view = computeGBufferView(renderScene, frame);
    // One more pixel on each side covers the jitter of every sample.
    view = view.getSubview(dvec2(-1), view.size + 2);
    // Levels of detail are selected for the spacing of the samples.
    const int samplesPerAxis = frame.sampleIndex ? static_cast<int>(std::sqrt(frame.sampleCount)) : 1;
    view.size *= samplesPerAxis;
    return buildDrawList(renderScene, view, frame.size.y * samplesPerAxis,
                         {.lodWait = frame.lodWait, .usesDistantLods = !frame.sampleIndex});
}

void FrameRenderer::prepareFrame(const RenderScene& renderScene, const FrameParams& frame) {
    FrameParams firstSample = frame;
    if (frame.sampleIndex) firstSample.sampleIndex = 0;
    const std::pair key(firstSample, renderScene.revision());
    if (frame != firstSample && drawListKey_ == key) return;
    drawListKey_.reset();
    drawList_ = {};
    gpu_.evictExpired(renderScene.revision());
    lighting_.update(gpu_, renderScene, firstSample, computeGBufferView(renderScene, firstSample));
    drawList_ = buildFrameDrawList(renderScene, firstSample);
    gpu_.stats.hasSubstitutedLods |= !drawList_.isComplete;
    drawListKey_ = key;
}

void FrameRenderer::renderGBuffer(const RenderScene& renderScene, const FrameParams& frame) {
    const Settings& settings = renderScene.scene().settings;
    gbufferFrame_.reset();
    assert(frame.time == renderScene.time());
    prepareFrame(renderScene, frame);
    view_ = computeGBufferView(renderScene, frame);
    lighting_.setSample(frame);
    const DrawList& list = drawList_;
    MeshRenderer meshRenderer(gpu_, {renderScene, list, view_, frame.size.y});

    clearToBackground(gbuffer_, settings, frame);
    const XrayLayer* xrayLayer = xrayPass_.drawObjects(meshRenderer, lighting_, gbuffer_);
    SoftwareBackend* backend = gpu_.softwareBackend();
    if (backend != nullptr) {
        drawOpaque(meshRenderer, lighting_, gbuffer_,
                   backend->rasterizeDenseSurfaces(meshRenderer, lighting_, gbuffer_, list.mainQueue.surfaces));
    } else {
        drawOpaque(meshRenderer, lighting_, gbuffer_, list.mainQueue.surfaces);
    }
    drawHulls(meshRenderer, gbuffer_, list.mainQueue.hulls);
    if (xrayLayer != nullptr) compositeXrayLayer(gpu_, *xrayLayer, gbuffer_);
    drawHulls(meshRenderer, gbuffer_, list.xrayQueue.hulls);
    drawBackgroundGradient(gpu_, gbuffer_, settings, frame);
    drawTransparent(meshRenderer, lighting_, gbuffer_, list.transparentDraws);
    gbufferFrame_ = frame;
}

const gl::RenderTexture& FrameRenderer::compositeImage(const RenderScene& renderScene, const FrameParams& frame) {
    const gl::RenderTexture& aliasedImage = edgePass_.draw(gpu_, makeEdgeInputs(renderScene, frame));
    const bool usesAntialiasPass =
        frame.postAntialias && !usesEdgePassAntialiasing(renderScene.scene().settings, frame);
    const gl::RenderTexture& image = usesAntialiasPass ? antialiasPass_.draw(gpu_, aliasedImage) : aliasedImage;
    drawLabels(renderScene, frame, image);
    return image;
}

void FrameRenderer::accumulateSample(const RenderScene& renderScene, const FrameParams& frame, gl::RenderTexture& sum) {
    edgePass_.accumulateSample(gpu_, makeEdgeInputs(renderScene, frame), sum);
}

std::vector<vec4> FrameRenderer::readEdgeDiagnostics(const RenderScene& renderScene, const FrameParams& frame) {
    return edgePass_.readDiagnostics(gpu_, makeEdgeInputs(renderScene, frame));
}

void FrameRenderer::drawLabels(const RenderScene& renderScene, const FrameParams& frame,
                               const gl::RenderTexture& image) {
    assert(frame.time == renderScene.time());
    if (frame.channel != Channel::Color) return;
    labelPass_.draw(gpu_, renderScene, View::fromCamera(frame.camera, frame.size, computeSceneBounds(renderScene)),
                    frame.regionOrigin, image);
}

FrameStats FrameRenderer::finishFrame() {
    gl::checkErrors();
    gpu_.stats.uploadedByteCount =
        gl::uploadedByteCount - std::exchange(uploadedBytesAtFrameStart_, gl::uploadedByteCount);
    return std::exchange(gpu_.stats, {});
}

EdgePass::Inputs FrameRenderer::makeEdgeInputs(const RenderScene& renderScene, const FrameParams& frame) const {
    assert(gbufferFrame_ && gbufferFrame_->outputSize() == frame.outputSize());
    return {renderScene.scene().settings, renderScene.materials(), frame, view_, gbuffer_};
}

}  // namespace celview
