#pragma once

#include "viewer/events.h"
#include "viewer/ui/file_browser.h"

namespace celview {

/// Draws the pending confirmation dialog or file dialog as a modal popup.
class Dialogs {
public:
    void draw(ViewerState& state);
    void handleEvent(ViewerState& state, const KeyEvent& event);

private:
    std::optional<FileBrowser> browser_;
};

}  // namespace celview
