#include "viewer/window.h"

#include "gl/context.h"
#include "gl/program.h"
#include "gl/render_target.h"
#include "viewer/ui/theme.h"

#include <GLFW/glfw3.h>
#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include "core/error.h"

namespace celview {
namespace {

const ivec2 kMinWindowSize(640, 400);
constexpr const char* kGlslVersion = "#version 330 core";

[[noreturn]] void throwWindowError() {
    const char* cause = nullptr;
    glfwGetError(&cause);
    const std::string text = cause != nullptr ? cause : "unknown cause";
    glfwTerminate();
    throw Error("cannot open a window with OpenGL 3.3 ({}); \"celview render\" works without a display", text);
}

/// The largest size at which `window` and its decorations fit the primary monitor.
ivec2 getAvailableSize(GLFWwindow* window) {
    GLFWmonitor* monitor = glfwGetPrimaryMonitor();
    if (monitor == nullptr) return ivec2(INT32_MAX);
    ivec2 workArea;
    glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &workArea.x, &workArea.y);
    ivec2 topLeft;
    ivec2 bottomRight;
    glfwGetWindowFrameSize(window, &topLeft.x, &topLeft.y, &bottomRight.x, &bottomRight.y);
    return glm::max(workArea - topLeft - bottomRight, ivec2(320, 240));
}

/// Returns a size that fits a 16:9 viewport beside the panel, limited by `availableSize` and with a minimum height for
/// the panel. `scale` is the number of window coordinate units per logical pixel.
dvec2 computeDefaultWindowSize(const dvec2& availableSize, int panelWidth, double scale) {
    const double width = std::min(availableSize.x, (1440 + panelWidth) * scale);
    return {width, std::max((width - panelWidth * scale) * 9 / 16, 720 * scale)};
}

void pushEvent(GLFWwindow* window, const Event& event) {
    static_cast<std::vector<Event>*>(glfwGetWindowUserPointer(window))->push_back(event);
}

/// GLFW key codes are physical positions on a US layout; shortcuts use the letter in the active keyboard layout.
int translateKeyToLayout(int key, int scancode) {
    const char* keyName = glfwGetKeyName(key, scancode);
    return keyName != nullptr && keyName[0] >= 'a' && keyName[0] <= 'z' ? GLFW_KEY_A + (keyName[0] - 'a') : key;
}

int getModifiers(GLFWwindow* window) {
    const auto isEitherPressed = [&](int left, int right) {
        return glfwGetKey(window, left) == GLFW_PRESS || glfwGetKey(window, right) == GLFW_PRESS;
    };
    return (isEitherPressed(GLFW_KEY_LEFT_SHIFT, GLFW_KEY_RIGHT_SHIFT) ? GLFW_MOD_SHIFT : 0) |
           (isEitherPressed(GLFW_KEY_LEFT_CONTROL, GLFW_KEY_RIGHT_CONTROL) ? GLFW_MOD_CONTROL : 0) |
           (isEitherPressed(GLFW_KEY_LEFT_ALT, GLFW_KEY_RIGHT_ALT) ? GLFW_MOD_ALT : 0);
}

void installCallbacks(GLFWwindow* targetWindow) {
    glfwSetKeyCallback(targetWindow, [](GLFWwindow* window, int key, int scancode, int action, int modifiers) {
        pushEvent(window, KeyEvent{translateKeyToLayout(key, scancode), modifiers, action != GLFW_RELEASE,
                                   action == GLFW_REPEAT, key});
    });
    glfwSetMouseButtonCallback(targetWindow, [](GLFWwindow* window, int button, int action, int modifiers) {
        pushEvent(window, MouseButtonEvent{button, modifiers, action == GLFW_PRESS});
    });
    glfwSetCursorPosCallback(targetWindow, [](GLFWwindow* window, double x, double y) {
        pushEvent(window, MouseMoveEvent{{x, y}});
    });
    glfwSetScrollCallback(targetWindow, [](GLFWwindow* window, double x, double y) {
        pushEvent(window, ScrollEvent{{x, y}, getModifiers(window)});
    });
    glfwSetDropCallback(targetWindow, [](GLFWwindow* window, int count, const char** paths) {
        pushEvent(window, DropEvent{{paths, paths + count}});
    });

    const auto pushRefreshEvent = [](GLFWwindow* window, auto... /*details*/) { pushEvent(window, RefreshEvent{}); };
    glfwSetWindowRefreshCallback(targetWindow, pushRefreshEvent);
    glfwSetWindowCloseCallback(targetWindow, pushRefreshEvent);
    glfwSetFramebufferSizeCallback(targetWindow, pushRefreshEvent);
    glfwSetWindowIconifyCallback(targetWindow, pushRefreshEvent);
    glfwSetWindowContentScaleCallback(targetWindow, pushRefreshEvent);
    glfwSetCursorEnterCallback(targetWindow, pushRefreshEvent);
    glfwSetCharCallback(targetWindow, pushRefreshEvent);
}

/// Before 1.87, Dear ImGui samples key state only at the start of a frame, which misses a press and release within one
/// frame. `keyPresses` are therefore injected into the key state.
void beginImGuiFrame([[maybe_unused]] const std::vector<KeyEvent>& keyPresses, [[maybe_unused]] GLFWwindow* window) {
#if IMGUI_VERSION_NUM < 18700
    ImGuiIO& io = ImGui::GetIO();
    io.KeyCtrl = (getModifiers(window) & GLFW_MOD_CONTROL) != 0;
    for (const KeyEvent& keyPress : keyPresses) {
        io.KeysDown[keyPress.physicalKey] = true;
        io.KeysDownDuration[keyPress.physicalKey] = -1;
        // With Ctrl set, Dear ImGui would discard the characters typed in the same frame.
        io.KeyCtrl = io.KeyCtrl || ((keyPress.modifiers & GLFW_MOD_CONTROL) != 0 && io.InputQueueCharacters.empty());
    }
    ImGui::NewFrame();
    for (const KeyEvent& keyPress : keyPresses)
        io.KeysDown[keyPress.physicalKey] = glfwGetKey(window, keyPress.physicalKey) == GLFW_PRESS;
#else
    ImGui::NewFrame();
#endif
}

}  // namespace

Window::Window(const dvec2& lastSize, int panelWidth) {
    if (glfwInit() == GLFW_FALSE) throwWindowError();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    // Create `window_` hidden: the size depends on the content scale and decorations, which are known only after
    // creation.
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    for (const int hint : {GLFW_X11_CLASS_NAME, GLFW_X11_INSTANCE_NAME}) glfwWindowHintString(hint, "celview");
    for (const int hint : {GLFW_DEPTH_BITS, GLFW_STENCIL_BITS, GLFW_ALPHA_BITS}) glfwWindowHint(hint, 0);
    window_ = glfwCreateWindow(kMinWindowSize.x, kMinWindowSize.y, "celview", nullptr, nullptr);
    if (window_ == nullptr) throwWindowError();
    const ivec2 availableSize = getAvailableSize(window_);
    const ivec2 minSize = glm::min(kMinWindowSize, availableSize);
    const dvec2 requestedSize =
        lastSize.x > 0 ? lastSize : computeDefaultWindowSize(availableSize, panelWidth, textScale());
    const ivec2 size = glm::clamp(requestedSize, dvec2(minSize), dvec2(availableSize));
    glfwSetWindowSizeLimits(window_, minSize.x, minSize.y, GLFW_DONT_CARE, GLFW_DONT_CARE);
    glfwSetWindowSize(window_, size.x, size.y);
    glfwShowWindow(window_);
    glfwMakeContextCurrent(window_);
    glfwSwapInterval(1);
    gl::initializeContext(glfwGetProcAddress);

    glfwSetWindowUserPointer(window_, &events_);
    installCallbacks(window_);
    dvec2 cursorPosition;
    glfwGetCursorPos(window_, &cursorPosition.x, &cursorPosition.y);
    events_.emplace_back(MouseMoveEvent{cursorPosition});

    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui_ImplGlfw_InitForOpenGL(window_, /*install_callbacks=*/true);
    ImGui_ImplOpenGL3_Init(kGlslVersion);
}

Window::~Window() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
    glfwTerminate();
}

std::vector<Event> Window::waitForEvents(double timeoutSeconds) {
    if (timeoutSeconds <= 0 || !events_.empty()) {
        glfwPollEvents();
    } else {
        glfwWaitEventsTimeout(timeoutSeconds);
    }
    for (const Event& event : events_) {
        const auto* key = std::get_if<KeyEvent>(&event);
        if (key != nullptr && key->pressed && !key->repeated && key->physicalKey >= 0) keyPresses_.push_back(*key);
    }
    return std::exchange(events_, {});
}

bool Window::takeCloseRequest() {
    const bool isCloseRequested = glfwWindowShouldClose(window_) != 0;
    glfwSetWindowShouldClose(window_, GLFW_FALSE);
    return isCloseRequested;
}

dvec2 Window::size() const {
    ivec2 size;
    glfwGetWindowSize(window_, &size.x, &size.y);
    return glm::max(size, 1);
}

double Window::pixelRatio() const {
    int height = 0;
    glfwGetFramebufferSize(window_, nullptr, &height);
    return std::max(height, 1) / size().y;
}

float Window::textScale() const {
    float scale = 1;
    glfwGetWindowContentScale(window_, &scale, nullptr);
    return scale / static_cast<float>(pixelRatio());
}

bool Window::isMinimized() const {
    return glfwGetWindowAttrib(window_, GLFW_ICONIFIED) != 0;
}

void Window::setClipboard(const std::string& text) const {
    glfwSetClipboardString(window_, text.c_str());
}

void Window::setTitle(const std::string& title) {
    if (title != title_) glfwSetWindowTitle(window_, title.c_str());
    title_ = title;
}

void Window::beginUiFrame() {
    if (updateTheme(textScale(), static_cast<float>(pixelRatio()))) {
        // Reinitializing the backend is the only way to rebuild the font texture that all backend versions support.
        gl::unbindProgram();
        ImGui_ImplOpenGL3_Shutdown();
        ImGui_ImplOpenGL3_Init(kGlslVersion);
    }
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    beginImGuiFrame(std::exchange(keyPresses_, {}), window_);
}

void Window::present() const {
    ImGui::Render();
    gl::bindWindowFramebuffer();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
    glfwSwapBuffers(window_);
}

}  // namespace celview
