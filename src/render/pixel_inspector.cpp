#include "render/pixel_inspector.h"

namespace celview {

EdgeDiagnostics inspectPixel(FrameRenderer& frameRenderer, const RenderScene& renderScene, FrameParams frame,
                             ivec2 pixel) {
    const Settings& settings = renderScene.scene().settings;
    const View fullView = computeGBufferView(renderScene, frame).getSubview(dvec2(GBuffer::kMargin), frame.size);
    // Search slightly beyond the line's radius, because a cursor is not accurate to one pixel.
    const int radius = static_cast<int>(settings.computeLineWidth(frame.size.y) / 2) + 3;
    frame.regionOrigin = pixel - radius;
    frame.regionSize = ivec2(2 * radius + 1);
    frame.postAntialias = false;
    frameRenderer.renderGBuffer(renderScene, frame);
    const std::vector<vec4> samples = frameRenderer.readEdgeDiagnostics(renderScene, frame);
    frameRenderer.finishFrame();
    return diagnoseEdge(samples, frame.regionSize.x, settings, fullView);
}

}  // namespace celview
