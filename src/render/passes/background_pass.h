#pragma once

#include "render/frame_params.h"
#include "render/gbuffer.h"
#include "render/gpu_cache.h"

namespace celview {

/// Resizes the G-buffer for `frame`, and clears it to the background's bottom color.
void clearToBackground(GBuffer& gbuffer, const Settings& settings, const FrameParams& frame);

/// Draws the background gradient at the far plane. Does nothing for a solid background.
void drawBackgroundGradient(GpuCache& gpu, GBuffer& gbuffer, const Settings& settings, const FrameParams& frame);

}  // namespace celview
