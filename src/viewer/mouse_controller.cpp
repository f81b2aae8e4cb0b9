#include "viewer/mouse_controller.h"

#include <GLFW/glfw3.h>

#include "viewer/navigation.h"
#include "viewer/view_geometry.h"

namespace celview {

dvec3 MouseController::findPointUnderCursor(ViewerState& state) const {
    if (const std::optional<RayHit> hit = pickSurface(state, cursorPosition_)) return hit->point;
    const Camera& camera = state.session().camera;
    return camera.target +
           camera.computeBasis() * dvec3((cursorPosition_ - state.viewportSize / 2.0) * dvec2(1, -1) /
                                             computeShotViewportSize(state).y * camera.computeViewHeight(),
                                         0);
}

bool MouseController::isOverWipeHandle(const ViewerState& state) const {
    return state.document->comparison.isPinned() &&
           std::abs(cursorPosition_.x - state.document->comparison.wipeFraction * state.viewportSize.x) < 8;
}

void MouseController::handleClick(ViewerState& state) const {
    if (state.document->tool == Tool::Eyedropper) {
        state.document->colorPickPosition = cursorPosition_;
        state.document->tool = Tool::Select;
        return;
    }
    const std::optional<RayHit> hit = pickSurface(state, cursorPosition_);
    state.document->selection = {};
    if (!hit) return;
    state.document->selection.selectHit(*hit);
    if (state.document->tool == Tool::Select) state.document->revealedKey = {"materials"};
}

void MouseController::handleEvent(ViewerState& state, const MouseButtonEvent& event, bool inViewport) {
    dragMode_ = DragMode::None;
    if (std::exchange(pressPosition_, std::nullopt) && !event.pressed) handleClick(state);
    if (!event.pressed || !inViewport) return;

    const auto hasModifier = [&](int modifier) { return (event.modifiers & modifier) != 0; };
    const bool isLeftButton = event.button == GLFW_MOUSE_BUTTON_LEFT;
    if (event.button == GLFW_MOUSE_BUTTON_RIGHT) {
        dragMode_ = hasModifier(GLFW_MOD_ALT)                                       ? DragMode::Zoom
                    : state.session().camera.projection == Projection::Orthographic ? DragMode::Pan
                                                                                    : DragMode::FreeLook;
    } else if (hasModifier(GLFW_MOD_SHIFT) || (hasModifier(GLFW_MOD_ALT) && !isLeftButton)) {
        dragMode_ = DragMode::Pan;
    } else {
        dragMode_ = hasModifier(GLFW_MOD_CONTROL)             ? DragMode::Zoom
                    : isLeftButton && isOverWipeHandle(state) ? DragMode::Wipe
                                                              : DragMode::Orbit;
    }
    if (isLeftButton && event.modifiers == 0 && dragMode_ == DragMode::Orbit) pressPosition_ = cursorPosition_;
    const std::optional<RayHit> hit = pickSurface(state, cursorPosition_);
    pivot_ = hit ? hit->point : state.session().camera.target;
}

void MouseController::handleEvent(ViewerState& state, const MouseMoveEvent& event) {
    const dvec2 previousPosition = pressPosition_.value_or(cursorPosition_);
    cursorPosition_ = event.position;
    if (pressPosition_ && glm::distance(previousPosition, cursorPosition_) < 4) return;
    pressPosition_.reset();

    const dvec2 dragDelta = (cursorPosition_ - previousPosition) / computeShotViewportSize(state).y;
    Camera& camera = state.session().camera;
    if (dragMode_ == DragMode::Orbit) camera = orbitCamera(camera, dragDelta, pivot_);
    if (dragMode_ == DragMode::FreeLook) camera = orbitCamera(camera, dragDelta / 2.0, camera.position);
    if (dragMode_ == DragMode::Pan) camera = panCamera(camera, dragDelta, pivot_);
    if (dragMode_ == DragMode::Zoom) camera = zoomCamera(camera, 20 * (dragDelta.x - dragDelta.y), pivot_);
    if (dragMode_ == DragMode::Wipe)
        state.document->comparison.wipeFraction = std::clamp(cursorPosition_.x / state.viewportSize.x, 0.0, 1.0);
}

void MouseController::handleEvent(ViewerState& state, const ScrollEvent& event) const {
    Camera& camera = state.session().camera;
    const dvec2 dragDelta = event.offset * 0.04;
    if ((event.modifiers & GLFW_MOD_SHIFT) != 0) {
        camera = panCamera(camera, dragDelta, camera.target);
    } else if ((event.modifiers & GLFW_MOD_ALT) != 0) {
        camera = orbitCamera(camera, dragDelta, camera.target);
    } else if (std::abs(event.offset.x) > std::abs(event.offset.y)) {
        camera = orbitCamera(camera, {dragDelta.x, 0}, camera.target);
    } else {
        camera = zoomCamera(camera, event.offset.y, findPointUnderCursor(state));
    }
}

}  // namespace celview
