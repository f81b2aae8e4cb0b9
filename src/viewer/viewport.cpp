#include "viewer/viewport.h"

#include "render/pixel_inspector.h"
#include "render/quality_policy.h"

namespace celview {

void Viewport::updateImage(RenderScene& renderScene, Revision revision, FrameParams frame, bool idle) {
    const Settings& settings = renderScene.scene().settings;
    const QualityPolicy policy(settings.antialias);
    frame.postAntialias = policy.postAntialias;
    frame.lodWait = LodWait::Substitute;
    const bool hasNewLods = countBackgroundTasks() < std::max<size_t>(backgroundTaskCount_, 1);
    const bool needsFullRedraw = std::exchange(frame_, frame) != frame || revision.geometry != revision_.geometry ||
                                 (stats_.hasSubstitutedLods && (revision != revision_ || hasNewLods));
    if (std::exchange(revision_, revision) != revision || needsFullRedraw) {
        // Reset before rendering, so that a frame that throws is not refined or retried.
        refinementStep_ = refinementStepCount_ = 0;
        isStepBlocked_ = stats_.hasSubstitutedLods = false;
        errorMessage_.clear();
        frameTimer_.start();
        renderScene.setTime(frame.time);
        stats_ = renderer_.renderAtQuality(renderScene, frame, /*isIdle=*/false,
                                           needsFullRedraw ? Invalidation::All : Invalidation::EdgesOnly);
        frameTimer_.stop();
        backgroundTaskCount_ = countBackgroundTasks();
        if (policy.supersampleWhenIdle) refinementStepCount_ = Accumulator::countSteps(settings, frame);
    } else if (idle && !stats_.hasSubstitutedLods && (!isStepBlocked_ || countBackgroundTasks() == 0)) {
        renderScene.setTime(frame.time);
        refineImage(renderScene);
    }
}

void Viewport::refineImage(const RenderScene& renderScene) {
    // `kBudgetMilliseconds` is below the refresh interval at 60 Hz, to limit input latency.
    constexpr double kBudgetMilliseconds = 12;
    // The GPU is asynchronous, so `stepMilliseconds` is estimated from the frame time: the G-buffer sizes are similar.
    constexpr double kStepCostInFrames = 1.5;
    const gl::FrameTimes& times = frameTimer_.readTimes();
    const double stepMilliseconds = kStepCostInFrames * std::max(times.cpuMilliseconds, times.gpuMilliseconds);
    const Stopwatch stopwatch;
    for (int stepCount = 1; refinementStep_ < refinementStepCount_; ++stepCount) {
        isStepBlocked_ = renderer_.renderAccumulationStep(renderScene, frame_, refinementStep_).hasSubstitutedLods;
        if (isStepBlocked_) return;
        ++refinementStep_;
        if (std::max(stepCount * stepMilliseconds, 1000 * stopwatch.getElapsedSeconds()) + stepMilliseconds >
            kBudgetMilliseconds)
            return;
    }
}

void Viewport::present(RenderScene& renderScene, Revision revision, const FrameParams& frame, bool idle,
                       int firstColumn) {
    try {
        updateImage(renderScene, revision, frame, idle);
    } catch (const Error& error) {
        errorMessage_ = error.what();
        refinementStep_ = refinementStepCount_;
    }
    if (const gl::RenderTexture* image = renderer_.output()) image->blitToWindow(firstColumn);
}

Renderer& Viewport::acquireRenderer() {
    revision_ = {};
    return renderer_;
}

EdgeDiagnostics Viewport::inspectEdge(RenderScene& renderScene, ivec2 pixel) {
    renderScene.setTime(frame_.time);
    return inspectPixel(renderer_.frameRenderer(), renderScene, frame_, frame_.regionOrigin + pixel);
}

}  // namespace celview
