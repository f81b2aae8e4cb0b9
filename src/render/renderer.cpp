#include "render/renderer.h"

#include <cassert>

#include "render/quality_policy.h"

namespace celview {

FrameStats Renderer::renderFrame(const RenderScene& renderScene, const FrameParams& frame, Invalidation invalidation) {
    if (invalidation != Invalidation::EdgesOnly || !frameRenderer_.hasGBuffer(frame))
        frameRenderer_.renderGBuffer(renderScene, frame);
    output_ = &frameRenderer_.compositeImage(renderScene, frame);
    return frameRenderer_.finishFrame();
}

FrameStats Renderer::renderAccumulationStep(const RenderScene& renderScene, const FrameParams& frame, int step) {
    assert(output_ != nullptr && output_->size() == frame.outputSize());
    accumulator_.copyPreview(*output_);
    output_ = &accumulator_.renderStep(frameRenderer_, renderScene, frame, step);
    return frameRenderer_.finishFrame();
}

FrameStats Renderer::renderAtQuality(const RenderScene& renderScene, FrameParams frame, bool isIdle,
                                     Invalidation invalidation) {
    const Settings& settings = renderScene.scene().settings;
    const QualityPolicy policy(settings.antialias);
    frame.postAntialias = policy.postAntialias;
    if (!policy.shouldSupersample(isIdle)) return renderFrame(renderScene, frame, invalidation);
    const int lastStep = Accumulator::countSteps(settings, frame) - 1;
    for (int step = 0; step < lastStep; ++step) accumulator_.renderStep(frameRenderer_, renderScene, frame, step);
    output_ = &accumulator_.renderStep(frameRenderer_, renderScene, frame, lastStep);
    return frameRenderer_.finishFrame();
}

}  // namespace celview
