#include "viewer/viewer.h"

#include <GLFW/glfw3.h>
#include <imgui.h>

#include "viewer/commands.h"
#include "viewer/document_loading.h"
#include "viewer/file_open.h"
#include "viewer/mouse_controller.h"
#include "viewer/notifications.h"
#include "viewer/saving.h"
#include "viewer/shots.h"
#include "viewer/ui/dialogs.h"
#include "viewer/ui/overlays.h"
#include "viewer/ui/panel.h"
#include "viewer/view_geometry.h"
#include "viewer/viewport.h"
#include "viewer/window.h"

namespace celview {
namespace {

constexpr int kPanelWidth = 400;
/// Dear ImGui needs several frames after an event to lay out auto-sized popups.
constexpr int kRedrawFramesAfterEvent = 3;

dvec2 computeViewportSize(const Window& window, const Preferences& preferences) {
    const dvec2 size = window.size();
    return {
        size.x -
            (preferences.panelVisible ? std::floor(std::min<double>(kPanelWidth * window.textScale(), size.x / 2)) : 0),
        size.y};
}

class Viewer {
public:
    Viewer(Window& window, ViewerState& state, fs::path shaderDirectory)
        : window_(window), state_(state), shaderDirectory_(std::move(shaderDirectory)) {
        loadShaders();
    }

    void run() {
        for (int pendingFrameCount = kRedrawFramesAfterEvent; !state_.quitRequested;) {
            const bool needsRedraw = !window_.isMinimized() && (pendingFrameCount > 0 || isAnimating_ ||
                                                                (!isRefined() && !ImGui::IsAnyMouseDown()));
            const std::vector<Event> events = window_.waitForEvents(needsRedraw ? 0 : getUpdateTimeout(state_));
            const double elapsedSeconds = std::exchange(frameTimer_, {}).getElapsedSeconds();
            state_.viewportSize = computeViewportSize(window_, state_.preferences);
            for (const Event& event : events)
                runAndReportErrors(
                    state_, [&] { std::visit([&](const auto& typedEvent) { handleEvent(typedEvent); }, event); });
            runAndReportErrors(state_, [&] {
                isAnimating_ = applyHeldKeys(state_, heldKeys_, mouse_.isFlyMode(), isAnimating_ ? elapsedSeconds : 0);
            });
            if (window_.takeCloseRequest()) confirmUnsavedEdits(state_, [&] { state_.quitRequested = true; });

            const bool notificationVisible = state_.document->notification.getRemainingSeconds() > 0;
            const bool notificationToggled =
                std::exchange(notificationVisible_, notificationVisible) != notificationVisible;
            if (updateDocument(state_) || !events.empty() || notificationToggled)
                pendingFrameCount = kRedrawFramesAfterEvent;
            if (shaderWatcher_.pollChanges(shaderRecorder_.getDependencies())) {
                loadShaders();
                pendingFrameCount = kRedrawFramesAfterEvent;
            }
            if ((!needsRedraw && pendingFrameCount == 0) || window_.isMinimized()) continue;
            drawFrame();
            pendingFrameCount = std::max(pendingFrameCount - 1, 0);
        }
    }

private:
    bool isRefined() const {
        return mainViewport_.isRefined() && (!comparisonViewport_ || comparisonViewport_->isRefined());
    }

    bool isCursorInViewport() const {
        return mouse_.cursorPosition().x < state_.viewportSize.x && !state_.document->dialogs.isAnyOpen() &&
               !overlays_.isOverClickableRect(mouse_.cursorPosition()) &&
               !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    }

    void handleEvent(const KeyEvent& event) {
        if (!event.pressed) return void(heldKeys_.erase(event.key));
        if (state_.document->dialogs.isAnyOpen()) return dialogs_.handleEvent(state_, event);
        // An active text field consumes unmodified keys and its own undo and redo shortcuts.
        const bool bypassesTextInput =
            event.key == GLFW_KEY_F12 ||
            ((event.modifiers & GLFW_MOD_CONTROL) != 0 && event.key != GLFW_KEY_Z && event.key != GLFW_KEY_Y);
        if (ImGui::GetIO().WantTextInput && !bypassesTextInput) return;
        if ((event.modifiers & ~GLFW_MOD_SHIFT) == 0 && !event.repeated) heldKeys_.insert(event.key);
        if (!mouse_.isFlyMode()) dispatchKeyEvent(state_, event);
    }

    void handleEvent(const MouseButtonEvent& event) {
        if (state_.document->tool == Tool::EdgeInspector && edgeDiagnostics_ && event.pressed &&
            event.button == GLFW_MOUSE_BUTTON_LEFT && isCursorInViewport()) {
            state_.document->revealedKey = edgeDiagnostics_->isMaterialParameter
                                               ? KeyPath{"materials"} + edgeDiagnostics_->parameter
                                               : edgeDiagnostics_->parameter;
        }
        // Clear `heldKeys_` when fly mode ends, so that a held A (move left) does not start the snow shortcut.
        if (mouse_.isFlyMode()) heldKeys_.clear();
        mouse_.handleEvent(state_, event, isCursorInViewport());
    }

    void handleEvent(const MouseMoveEvent& event) { mouse_.handleEvent(state_, event); }

    void handleEvent(const ScrollEvent& event) {
        if (isCursorInViewport()) mouse_.handleEvent(state_, event);
    }

    void handleEvent(const DropEvent& event) {
        if (state_.document->dialogs.isAnyOpen()) return;
        // A file dropped on the Compare tab becomes side B; elsewhere it is opened.
        if (!isCursorInViewport() && panel_.tab() == Tab::Compare) return pinComparison(state_, event.files.at(0));
        openFile(state_, event.files.at(0));
    }

    void handleEvent(const RefreshEvent& /*event*/) {}

    void loadShaders() {
        shaderWatcher_ = {};
        shaderRecorder_ = DependencyRecorder();
        mainViewport_.acquireRenderer().shaders().reload(shaderDirectory_, shaderRecorder_);
        comparisonViewport_.reset();
    }

    ivec2 toPixels(const dvec2& position) const { return glm::round(position * window_.pixelRatio()); }
    ivec2 toFramebufferPixel(const dvec2& position) const {
        return toPixels({position.x, state_.viewportSize.y - position.y}) - ivec2(0, 1);
    }

    void presentViewports() {
        const FrameParams frame = makeFrameParams(state_, window_.pixelRatio());
        const bool isIdle = !ImGui::IsAnyMouseDown();
        const bool wasMainRefined = mainViewport_.isRefined();
        const std::string previousError = mainViewport_.errorMessage();
        mainViewport_.present(state_.session().renderScene(), state_.session().revision(), frame, isIdle);
        if (!mainViewport_.errorMessage().empty() && mainViewport_.errorMessage() != previousError)
            state_.log(mainViewport_.errorMessage());
        RenderScene* comparisonScene = state_.document->comparison.updateRenderScene(state_.session());
        if (comparisonScene == nullptr) return comparisonViewport_.reset();
        if (!comparisonViewport_)
            comparisonViewport_.emplace().acquireRenderer().shaders().reload(shaderDirectory_, shaderRecorder_);
        comparisonViewport_->present(*comparisonScene, state_.document->comparison.revision(), frame,
                                     isIdle && wasMainRefined,
                                     toPixels(state_.viewportSize * state_.document->comparison.wipeFraction).x);
    }

    void drawViewports() {
        if (state_.document->shotRequest != ShotRequest::None)
            runAndReportErrors(
                state_, [&] { writeRequestedShots(state_, mainViewport_.acquireRenderer(), window_.pixelRatio()); });
        edgeDiagnostics_.reset();
        runAndReportErrors(state_, [&] {
            presentViewports();
            if (state_.document->tool == Tool::EdgeInspector && isCursorInViewport() && !ImGui::IsAnyMouseDown() &&
                mainViewport_.errorMessage().empty())
                edgeDiagnostics_ = mainViewport_.inspectEdge(state_.session().renderScene(),
                                                             toFramebufferPixel(mouse_.cursorPosition()));
        });
        for (const std::string& warning : mainViewport_.takeWarnings()) showError(state_, warning);
    }

    Color readColor(const dvec2& position) const {
        if (const std::optional<Color> color = sampleComparisonImage(state_, position)) return *color;
        return {vec3(unpackUnorm8(gl::readWindowPixel(toFramebufferPixel(position)))), 1};
    }

    void drawFrame() {
        const fs::path& file = state_.session().document().source().displayPath();
        window_.beginUiFrame();
        state_.viewportSize = computeViewportSize(window_, state_.preferences);
        if (state_.preferences.panelVisible)
            panel_.draw(state_, window_.size(), mainViewport_.readFrameTimes(), mainViewport_.stats());
        dialogs_.draw(state_);
        state_.runQueuedActions();
        if (!ImGui::IsAnyMouseDown() && !ImGui::IsAnyItemActive() && heldKeys_.empty()) state_.session().endGesture();

        drawViewports();
        if (const auto position = std::exchange(state_.document->colorPickPosition, std::nullopt))
            state_.enqueueAction([this, color = readColor(*position)] { state_.document->onColorPicked(color); });
        const bool isPickingColor = state_.document->tool == Tool::Eyedropper && isCursorInViewport();
        overlays_.draw(state_, {mainViewport_.errorMessage(), edgeDiagnostics_,
                                isPickingColor ? std::optional(readColor(mouse_.cursorPosition())) : std::nullopt,
                                mouse_.isOverWipeHandle(state_)});
        if (!state_.clipboardText.empty()) window_.setClipboard(std::exchange(state_.clipboardText, {}));
        window_.setTitle(fmt::format("{}{} - celview", state_.session().hasUnsavedEdits() ? "*" : "",
                                     isBuiltin(file) ? "demo" : file.filename().string()));
        window_.present();
    }

    Window& window_;
    ViewerState& state_;
    Viewport mainViewport_;
    std::optional<Viewport> comparisonViewport_;
    MouseController mouse_;
    std::set<int> heldKeys_;
    bool isAnimating_ = false;
    Stopwatch frameTimer_;

    Panel panel_;
    Dialogs dialogs_;
    Overlays overlays_;
    bool notificationVisible_ = false;
    std::optional<EdgeDiagnostics> edgeDiagnostics_;

    fs::path shaderDirectory_;
    DependencyRecorder shaderRecorder_;
    FileWatcher shaderWatcher_;
};

}  // namespace

void runViewer(const ViewerOptions& options) {
    auto loader = std::make_unique<AsyncLoader>(options.source);
    Preferences preferences = Preferences::read();
    Window window(preferences.windowSize, kPanelWidth);
    while (!loader->isDone(0.05)) {
        window.waitForEvents(0);
        if (window.takeCloseRequest()) return;
        window.beginUiFrame();
        drawLoadingScreen(*loader);
        window.present();
    }
    LoadedScene loadedScene = std::exchange(loader, nullptr)->takeResult();
    options.onFirstLoad(loadedScene);

    ViewerState state(std::move(loadedScene), computeViewportSize(window, preferences), preferences, options.log);
    if (!options.camera.empty()) selectCamera(state, options.camera);
    if (options.time) state.session().playback.time = *options.time;
    Viewer(window, state, options.shaderDirectory).run();
    state.document->discardUnsavedEdits();
    preferences.windowSize = window.size();
    state.savePreferences();
}

}  // namespace celview
