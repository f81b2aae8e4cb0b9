#pragma once

#include "render/passes/antialias_pass.h"
#include "render/passes/edge_pass.h"
#include "render/passes/label_pass.h"
#include "render/passes/xray_pass.h"
#include "world/render_scene.h"

namespace celview {

/// The view of the G-buffer for `frame`: its region and the margin, jittered, in output pixels.
View computeGBufferView(const RenderScene& renderScene, const FrameParams& frame);

/// Culls the scene for all samples of `frame`, and builds the levels of detail that they need.
DrawList buildFrameDrawList(const RenderScene& renderScene, const FrameParams& frame);

/// Runs the passes of one frame, or of one sample of a frame.
class FrameRenderer {
public:
    /// Runs the shadow and mesh passes.
    void renderGBuffer(const RenderScene& renderScene, const FrameParams& frame);
    /// Whether the last `renderGBuffer` succeeded, and was for `frame`.
    bool hasGBuffer(const FrameParams& frame) const { return gbufferFrame_ == frame; }

    // The next three functions read the G-buffer of the last `renderGBuffer`.

    /// Runs the edge, anti-aliasing and label passes. The result has premultiplied alpha, and is valid until the next
    /// call.
    const gl::RenderTexture& compositeImage(const RenderScene& renderScene, const FrameParams& frame);
    /// See `EdgePass::accumulateSample`.
    void accumulateSample(const RenderScene& renderScene, const FrameParams& frame, gl::RenderTexture& sum);
    /// See `EdgePass::readDiagnostics`.
    std::vector<vec4> readEdgeDiagnostics(const RenderScene& renderScene, const FrameParams& frame);

    /// Draws the labels over `image`, which holds the region of `frame`.
    void drawLabels(const RenderScene& renderScene, const FrameParams& frame, const gl::RenderTexture& image);

    /// Throws if a GL call has failed. Otherwise returns and resets the statistics.
    FrameStats finishFrame();

    GpuCache& gpu() { return gpu_; }

private:
    /// Culls the scene and updates the lighting, unless an earlier sample of `frame` has done so.
    void prepareFrame(const RenderScene& renderScene, const FrameParams& frame);
    EdgePass::Inputs makeEdgeInputs(const RenderScene& renderScene, const FrameParams& frame) const;

    GpuCache gpu_;
    Lighting lighting_;
    View view_;
    /// Shared by the samples of one frame, which `drawListKey_` identifies with the scene's revision.
    DrawList drawList_;
    std::optional<std::pair<FrameParams, uint64_t>> drawListKey_;
    size_t uploadedBytesAtFrameStart_ = gl::uploadedByteCount;
    GBuffer gbuffer_;
    /// The frame whose geometry `gbuffer_` holds; unset while it is incomplete.
    std::optional<FrameParams> gbufferFrame_;
    XrayPass xrayPass_;
    EdgePass edgePass_;
    AntialiasPass antialiasPass_;
    LabelPass labelPass_;
};

}  // namespace celview
