#pragma once

#include <variant>

#include "core/math.h"
#include "scene/values.h"

namespace celview {

/// Keys, buttons and modifiers are GLFW constants. Positions are in window coordinates, with a top-left origin.
struct KeyEvent {
    int key;
    int modifiers;
    bool pressed;
    bool repeated = false;
    /// The layout-independent key code (US layout).
    int physicalKey = 0;
};

struct MouseButtonEvent {
    int button;
    int modifiers;
    bool pressed;
};

struct MouseMoveEvent {
    dvec2 position;
};

struct ScrollEvent {
    dvec2 offset;
    int modifiers;
};

struct DropEvent {
    StringList files;
};

/// Any other event that requires a redraw.
struct RefreshEvent {};

using Event = std::variant<KeyEvent, MouseButtonEvent, MouseMoveEvent, ScrollEvent, DropEvent, RefreshEvent>;

}  // namespace celview
