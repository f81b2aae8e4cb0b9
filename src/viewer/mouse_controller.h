#pragma once

#include "viewer/events.h"
#include "viewer/viewer_state.h"

namespace celview {

/// Handles mouse and trackpad input in the viewport: camera navigation, selection and dragging the wipe handle.
class MouseController {
public:
    /// `inViewport` is false if the cursor is over the panel or a popup.
    void handleEvent(ViewerState& state, const MouseButtonEvent& event, bool inViewport);
    void handleEvent(ViewerState& state, const MouseMoveEvent& event);
    void handleEvent(ViewerState& state, const ScrollEvent& event) const;

    const dvec2& cursorPosition() const { return cursorPosition_; }
    bool isFlyMode() const { return dragMode_ == DragMode::FreeLook; }
    bool isOverWipeHandle(const ViewerState& state) const;

private:
    enum class DragMode { None, Orbit, Pan, Zoom, FreeLook, Wipe };

    /// Returns the surface point under the cursor or, if the ray misses, the point at the depth of the camera's target.
    dvec3 findPointUnderCursor(ViewerState& state) const;
    void handleClick(ViewerState& state) const;

    dvec2 cursorPosition_{0};
    DragMode dragMode_ = DragMode::None;
    dvec3 pivot_{0};
    /// The position of a pending click; reset once the cursor moves beyond the click threshold.
    std::optional<dvec2> pressPosition_;
};

}  // namespace celview
