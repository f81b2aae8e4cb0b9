#pragma once

#include "render/edge_diagnostics.h"
#include "render/frame_renderer.h"

namespace celview {

/// Renders the neighborhood of `pixel` (bottom-left origin) of `frame`, and diagnoses the edge nearest to it. The image
/// that `frameRenderer` last composited stays valid.
EdgeDiagnostics inspectPixel(FrameRenderer& frameRenderer, const RenderScene& renderScene, FrameParams frame,
                             ivec2 pixel);

}  // namespace celview
