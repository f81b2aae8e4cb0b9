#include "viewer/view_geometry.h"

#include <cassert>

#include "world/scene_bounds.h"

namespace celview {

dvec2 computeShotViewportSize(const ViewerState& state) {
    assert(state.viewportSize.x > 0 && state.viewportSize.y > 0);
    const dvec2 shotSize = state.document->shotOptions.size;
    return shotSize == dvec2(0) ? state.viewportSize : shotSize / getMaxComponent(shotSize / state.viewportSize);
}

FrameParams makeFrameParams(const ViewerState& state, double pixelRatio) {
    assert(pixelRatio > 0);
    const auto toPixels = [&](const dvec2& size) { return glm::max(ivec2(glm::round(size * pixelRatio)), 1); };
    const EditSession& session = state.session();
    FrameParams frameParams{
        {session.camera, toPixels(computeShotViewportSize(state)), session.playback.time, state.document->channel}};
    frameParams.regionSize = toPixels(state.viewportSize);
    frameParams.regionOrigin = (frameParams.size - frameParams.regionSize) / 2;
    return frameParams;
}

View makeViewportView(const ViewerState& state) {
    const FrameParams frameParams = makeFrameParams(state, 1);
    return View::fromCamera(frameParams.camera, frameParams.size,
                            computeSceneBounds(state.session().loadedScene().renderScene))
        .getSubview(frameParams.regionOrigin, frameParams.regionSize);
}

std::optional<RayHit> pickSurface(ViewerState& state, const dvec2& position) {
    return castRay(state.session().renderScene(), makeViewportView(state),
                   {position.x, state.viewportSize.y - position.y});
}

void selectCamera(ViewerState& state, const std::string& name) {
    state.session().camera = state.session().loadedScene().resolveCamera(name, computeShotViewportSize(state));
}

}  // namespace celview
