#pragma once

#include "gl/frame_timer.h"
#include "render/edge_diagnostics.h"
#include "render/renderer.h"
#include "viewer/edit_session.h"

namespace celview {

/// A rendered image in the window. Redraws only the passes that are invalidated.
class Viewport {
public:
    /// Re-renders the image if it is stale, or refines it for a few milliseconds if `idle`. Then blits the columns from
    /// `firstColumn` to the default framebuffer.
    void present(RenderScene& renderScene, Revision revision, const FrameParams& frame, bool idle, int firstColumn = 0);
    /// The rendering step of `present`, which needs no window. Throws if rendering fails.
    void updateImage(RenderScene& renderScene, Revision revision, FrameParams frame, bool idle);
    /// The error of the last render, if it failed. The previous image remains displayed.
    const std::string& errorMessage() const { return errorMessage_; }
    /// Whether the image is final: no level of detail is substituted, and no refinement step is left.
    bool isRefined() const { return !stats_.hasSubstitutedLods && refinementStep_ == refinementStepCount_; }
    /// The last rendered image, or null.
    const gl::RenderTexture* image() const { return renderer_.output(); }

    /// Returns the renderer for other use, and invalidates the cached image.
    Renderer& acquireRenderer();
    /// `pixel` is in viewport pixels, with a bottom-left origin.
    EdgeDiagnostics inspectEdge(RenderScene& renderScene, ivec2 pixel);

    /// Timing and statistics of the last rendered frame.
    const gl::FrameTimes& readFrameTimes() { return frameTimer_.readTimes(); }
    const FrameStats& stats() const { return stats_; }
    Warnings takeWarnings() { return renderer_.takeWarnings(); }

private:
    void refineImage(const RenderScene& renderScene);

    std::string errorMessage_;
    Renderer renderer_;
    FrameParams frame_;
    Revision revision_;
    int refinementStep_ = 0;
    int refinementStepCount_ = 0;
    /// The next refinement step needs a level of detail that is being built.
    bool isStepBlocked_ = false;
    /// The number of unfinished background tasks after the last frame.
    size_t backgroundTaskCount_ = 0;
    gl::FrameTimer frameTimer_;
    FrameStats stats_;
};

}  // namespace celview
