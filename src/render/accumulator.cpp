#include "render/accumulator.h"

#include <cassert>

#include "render/image_tiles.h"

namespace celview {
namespace {

int countStepsPerTile(const FrameParams& frame) {
    assert(frame.sampleCount > 0 && frame.sampleCount % FrameParams::kSamplesPerPass == 0);
    return frame.sampleCount / FrameParams::kSamplesPerPass;
}

std::vector<ImageTile> splitIntoAccumulationTiles(const Settings& settings, const FrameParams& frame) {
    // With 2x2 supersampling, a tile's G-buffer is about as large as that of a 1080p frame.
    constexpr ivec2 kMaxTileSize{1024, 576};
    return splitIntoImageTiles(settings, frame, kMaxTileSize);
}

}  // namespace

int Accumulator::countSteps(const Settings& settings, const FrameParams& frame) {
    return countStepsPerTile(frame) * static_cast<int>(splitIntoAccumulationTiles(settings, frame).size());
}

void Accumulator::copyPreview(const gl::RenderTexture& preview) {
    if (&preview != &image_) preview.blitTo(image_.ensureStorage(preview.size(), GL_RGBA8), ivec2(0), preview.size());
}

const gl::RenderTexture& Accumulator::renderStep(FrameRenderer& frameRenderer, const RenderScene& renderScene,
                                                 const FrameParams& frame, int step) {
    const Settings& settings = renderScene.scene().settings;
    assert(step >= 0 && step < countSteps(settings, frame));
    const int stepsPerTile = countStepsPerTile(frame);
    const ImageTile tile = splitIntoAccumulationTiles(settings, frame)[step / stepsPerTile];
    FrameParams sampleFrame = tile.frame;
    sampleFrame.postAntialias = false;
    for (int i = 0; i < FrameParams::kSamplesPerPass; ++i) {
        sampleFrame.sampleIndex = step % stepsPerTile * FrameParams::kSamplesPerPass + i;
        if (i == 0) frameRenderer.renderGBuffer(renderScene, sampleFrame);
        frameRenderer.accumulateSample(renderScene, sampleFrame, tileSum_);
    }
    if ((step + 1) % stepsPerTile != 0) return image_;

    tileSum_.blitTo(resolvedTile_.ensureStorage(tileSum_.size(), GL_RGBA8), ivec2(0), tileSum_.size());
    frameRenderer.drawLabels(renderScene, tile.frame, resolvedTile_);
    resolvedTile_.blitTo(image_.ensureStorage(frame.outputSize(), GL_RGBA8), tile.origin - tile.frame.regionOrigin,
                         tile.size, tile.origin - frame.regionOrigin);
    return image_;
}

}  // namespace celview
