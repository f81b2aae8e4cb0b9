#pragma once

#include "viewer/events.h"
#include "viewer/viewer_state.h"

namespace celview {

/// An entry of the command table, from which the menus, keyboard shortcuts and help window are generated.
struct Command {
    struct Shortcut {
        int key;
        int modifiers = 0;
    };

    const char* menu;
    const char* label;
    /// Menus display the first shortcut.
    std::vector<Shortcut> shortcuts;
    /// `execute` is empty for a command that is active while its key is held; see `applyHeldKeys`.
    std::function<void(ViewerState&)> execute;
    /// The menu item is unchecked if `isChecked` is empty, and enabled if `isEnabled` is empty.
    std::function<bool(const ViewerState&)> isChecked{};
    std::function<bool(const ViewerState&)> isEnabled{};
    bool allowsKeyRepeat = false;

    /// Returns the first shortcut as text, such as "Ctrl+S".
    std::string formatShortcut() const;
};

const std::vector<Command>& getCommands();

/// Executes the enabled command whose shortcut matches `event`.
void dispatchKeyEvent(ViewerState& state, const KeyEvent& event);

/// Advances the commands bound to `heldKeys` by `elapsedSeconds`. Returns whether the viewport is animating.
bool applyHeldKeys(ViewerState& state, const std::set<int>& heldKeys, bool isFlyMode, double elapsedSeconds);

/// Stores the current view as the camera `name`. Generates an unused name if `name` is empty.
void saveCamera(ViewerState& state, std::string name);

}  // namespace celview
