#pragma once

#include "render/frame_renderer.h"

namespace celview {

/// Supersampling by accumulation, in steps that are short enough to run between two frames of the viewer. A step
/// renders one G-buffer of one image tile, and adds its `FrameParams::kSamplesPerPass` samples to that tile's sum.
class Accumulator {
public:
    static int countSteps(const Settings& settings, const FrameParams& frame);

    /// Makes a copy of `preview` the image whose tiles the following steps replace.
    void copyPreview(const gl::RenderTexture& preview);

    /// Steps must run in order. The last step of each tile writes that tile of the returned image.
    const gl::RenderTexture& renderStep(FrameRenderer& frameRenderer, const RenderScene& renderScene,
                                        const FrameParams& frame, int step);

private:
    gl::RenderTexture tileSum_;
    gl::RenderTexture resolvedTile_;
    gl::RenderTexture image_;
};

}  // namespace celview
