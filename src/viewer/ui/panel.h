#pragma once

#include "gl/frame_timer.h"
#include "render/frame_params.h"
#include "viewer/ui/look_tab.h"

namespace celview {

/// The side panel: menu bar and tabs.
class Panel {
public:
    void draw(ViewerState& state, const dvec2& windowSize, const gl::FrameTimes& times, const FrameStats& stats);
    Tab tab() const { return activeTab_; }

private:
    void drawTabs(ViewerState& state);

    Tab activeTab_ = Tab::Look;
    LookTab lookTab_;
};

}  // namespace celview
