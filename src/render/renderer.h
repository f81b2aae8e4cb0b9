#pragma once

#include "render/accumulator.h"
#include "render/frame_renderer.h"

namespace celview {

/// What may have changed since the previous frame.
enum class Invalidation { All, EdgesOnly };

/// Renders images for the viewer and for export, directly or by accumulation. A GL context must be current for its
/// whole lifetime. Each `frame.time` must equal `renderScene.time()`: the caller advances the animation with
/// `RenderScene::setTime`.
class Renderer {
public:
    Renderer() = default;
    /// `output_` points into the members.
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;

    /// Renders `frame` without supersampling.
    FrameStats renderFrame(const RenderScene& renderScene, const FrameParams& frame,
                           Invalidation invalidation = Invalidation::All);

    /// Refines the output, which holds `frame`, by one of the `Accumulator`'s steps.
    FrameStats renderAccumulationStep(const RenderScene& renderScene, const FrameParams& frame, int step);

    /// Renders `frame` with the `QualityPolicy` of the scene's settings.
    FrameStats renderAtQuality(const RenderScene& renderScene, FrameParams frame, bool isIdle,
                               Invalidation invalidation = Invalidation::All);

    /// The last rendered image, with premultiplied alpha. Null before the first one.
    const gl::RenderTexture* output() const { return output_; }

    FrameRenderer& frameRenderer() { return frameRenderer_; }
    ShaderCache& shaders() { return frameRenderer_.gpu().shaders(); }
    Warnings takeWarnings() { return frameRenderer_.gpu().takeWarnings(); }

private:
    FrameRenderer frameRenderer_;
    Accumulator accumulator_;
    const gl::RenderTexture* output_ = nullptr;
};

}  // namespace celview
