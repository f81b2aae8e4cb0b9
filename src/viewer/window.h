#pragma once

#include <string>
#include <vector>

#include "viewer/events.h"

struct GLFWwindow;

namespace celview {

/// A window with an OpenGL 3.3 context and Dear ImGui. Only one instance may exist at a time.
class Window {
public:
    /// `size` is clamped to the monitor's work area. A `size` of zero selects the default size.
    Window(const dvec2& size, int panelWidth);
    ~Window();
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    /// Returns the events since the previous call, in order. Blocks for up to `timeoutSeconds` while the event queue is
    /// empty.
    std::vector<Event> waitForEvents(double timeoutSeconds);
    /// Returns whether the user requested to close the window since the previous call.
    bool takeCloseRequest();

    dvec2 size() const;
    /// Framebuffer pixels per window coordinate unit.
    double pixelRatio() const;
    /// The UI scale factor: the content scale divided by `pixelRatio`.
    float textScale() const;
    bool isMinimized() const;
    void setClipboard(const std::string& text) const;
    void setTitle(const std::string& title);

    void beginUiFrame();
    /// Renders the UI over the default framebuffer and swaps buffers.
    void present() const;

private:
    GLFWwindow* window_ = nullptr;
    std::string title_;
    std::vector<Event> events_;
    /// The keys pressed since the last frame.
    std::vector<KeyEvent> keyPresses_;
};

}  // namespace celview
