#pragma once

#include "gl/state.h"
#include "render/frame_params.h"
#include "render/gbuffer.h"
#include "render/gpu_cache.h"
#include "world/material_table.h"
#include "world/view.h"

namespace celview {

/// Whether the edge pass anti-aliases its own lines, which cover most discontinuities, instead of the costlier
/// post-process pass.
bool usesEdgePassAntialiasing(const Settings& settings, const FrameParams& frame);

/// Detects edges in the G-buffer (Roberts cross), dilates them, and composites them over its color.
class EdgePass {
public:
    struct Inputs {
        const Settings& settings;
        const MaterialTable& materials;
        const FrameParams& frame;
        /// The G-buffer's view, including its margin.
        const View& view;
        const GBuffer& gbuffer;
    };

    /// Returns the G-buffer's color with edges, or the debug view that `frame.channel` selects. The result is valid
    /// until the next call.
    const gl::RenderTexture& draw(GpuCache& gpu, const Inputs& inputs);

    /// Adds the image of `draw` for sample `frame.sampleIndex`, divided by `frame.sampleCount`, to `sum`. Samples must
    /// come in order from 0, and `sum` is up to date after the last sample of each G-buffer. Overwrites the G-buffer's
    /// color.
    void accumulateSample(GpuCache& gpu, const Inputs& inputs, gl::RenderTexture& sum);

    /// Returns the output of shaders/passes/edge_debug.frag for each pixel.
    std::vector<vec4> readDiagnostics(GpuCache& gpu, const Inputs& inputs);

private:
    const gl::RenderTexture& detectEdgeMask(GpuCache& gpu, const Inputs& inputs);
    const gl::RenderTexture& despeckleEdgeMask(GpuCache& gpu, const Inputs& inputs, const gl::RenderTexture& edgeMask);
    /// Returns null if the settings disable despeckling.
    const gl::RenderTexture* buildDespeckledMask(GpuCache& gpu, const Inputs& inputs);
    /// Without `edgeMask`, edges are detected per pixel.
    const gl::RenderTexture& dilateHorizontally(GpuCache& gpu, const Inputs& inputs, const gl::RenderTexture* edgeMask);

    /// Writes only the edge pixels of `image`, with image stores.
    void compositeBlocks(GpuCache& gpu, const Inputs& inputs, const gl::RenderTexture& image);
    /// Writes every pixel of `target`.
    void compositePixels(GpuCache& gpu, const Inputs& inputs, const gl::RenderTexture& target, gl::BlendMode blend);

    /// One texel for each 4x4 block.
    gl::RenderTexture detectedMask_;
    gl::RenderTexture despeckledMask_;
    /// `blockGrid_` is never written: its size sets the number of fragments, one for each 4x4 block.
    gl::RenderTexture blockGrid_;
    /// Separable dilation: its input, and the result of its horizontal pass.
    gl::RenderTexture dilationSeeds_;
    gl::RenderTexture dilatedRows_;
    gl::RenderTexture output_;
};

}  // namespace celview
