#include "viewer/commands.h"

#include <GLFW/glfw3.h>

#include "scene/engine_export.h"
#include "scene/look.h"
#include "viewer/file_open.h"
#include "viewer/navigation.h"
#include "viewer/notifications.h"
#include "viewer/saving.h"
#include "viewer/view_geometry.h"
#include "world/scene_framing.h"

namespace celview {
namespace {

constexpr int kCtrl = GLFW_MOD_CONTROL;
constexpr int kShift = GLFW_MOD_SHIFT;

void frameSelection(ViewerState& state, bool framesWholeScene) {
    const RenderScene& renderScene = state.session().renderScene();
    const std::optional<Box> box =
        framesWholeScene ? std::nullopt : state.document->selection.computeBounds(renderScene);
    state.session().camera =
        state.session().camera.fitToPoints(box ? box->getCorners() : collectFramingPoints(renderScene),
                                           computeShotViewportSize(state).x / computeShotViewportSize(state).y);
}

void changeVisibility(ViewerState& state, bool solo) {
    Visibility visibility = state.session().visibility();
    const std::optional<OutlinerItem> item = state.document->selection.findItem(state.session().scene());
    if (solo) visibility.solo = visibility.solo ? std::nullopt : item;
    if (!solo && item) visibility.hidden.insert(*item);
    state.session().setVisibility(visibility);
}

void stepTopLevel(ViewerState& state, bool isIncrement) {
    const std::set<double> levels = state.session().scene().map->listLevels();
    if (levels.empty()) return;
    Visibility visibility = state.session().visibility();
    auto topLevel = levels.lower_bound(std::min(visibility.topLevel.value_or(kInfinity), *levels.rbegin()));
    if (isIncrement ? *topLevel < *levels.rbegin() : topLevel != levels.begin())
        std::advance(topLevel, isIncrement ? 1 : -1);
    visibility.topLevel = *topLevel < *levels.rbegin() ? std::optional(*topLevel) : std::nullopt;
    state.session().setVisibility(visibility);
    showNotification(state,
                     visibility.topLevel ? fmt::format("showing up to level {}", *topLevel) : "showing every level");
}

void cancelToolOrSelection(ViewerState& state) {
    if (state.document->tool == Tool::Select && !state.helpVisible) state.document->selection = {};
    state.document->tool = Tool::Select;
    state.helpVisible = false;
}

void startColorCopy(ViewerState& state) {
    state.document->tool = Tool::Eyedropper;
    state.document->onColorPicked = [&state](const Color& color) {
        state.clipboardText = encodeValue(color).get<std::string>();
        showNotification(state, "copied " + state.clipboardText);
    };
}

void copyEngineProperties(ViewerState& state, bool asMtoon) {
    const Scene& scene = state.session().scene();
    const Material material = state.document->selection.getEffectiveMaterial(scene);
    state.clipboardText = asMtoon ? formatMtoonProperties(material) : formatUnityProperties(scene.settings, material);
    showNotification(state, "copied the values of the material " + state.document->selection.getMaterialName(scene));
}

Command makeChannelCommand(const char* label, int key, Channel channel) {
    return {"View",
            label,
            {{key}},
            [=](ViewerState& state) { state.document->channel = channel; },
            [=](const ViewerState& state) { return state.document->channel == channel; }};
}

Command makeViewPresetCommand(const char* label, std::vector<Command::Shortcut> shortcuts, double azimuthDegrees,
                              double elevationDegrees) {
    return {"Camera", label, std::move(shortcuts), [=](ViewerState& state) {
                state.session().camera = setOrbitAngles(state.session().camera, azimuthDegrees, elevationDegrees);
            }};
}

Command makeMoveCommand(const char* label, int key, const dvec2& offsetInCells) {
    return {"Edit",
            label,
            {{key}},
            [=](ViewerState& state) {
                if (state.document->selection.moveObject(state.session(), offsetInCells))
                    showNotification(state,
                                     "moving the selected object removed its \"path\" key; undo restores the key");
            },
            {},
            {},
            true};
}

std::vector<Command> makeFileAndEditCommands() {
    const auto showOpenDialog = [](ViewerState& state) {
        state.document->dialogs.fileDialog = {"Open a scene, a model, a directory or a look",
                                              getWorkingDirectory(state), FileDialogRequest::Purpose::OpenAnyFile,
                                              [&state](const fs::path& file) { openFile(state, file); }};
    };
    const auto focusSearch = [](ViewerState& state) {
        state.preferences.panelVisible = state.searchFocusRequested = true;
        state.requestedTab = Tab::Look;
    };
    return {
        {"File", "Open...", {{GLFW_KEY_O, kCtrl}}, showOpenDialog},
        {"File", "Save", {{GLFW_KEY_S, kCtrl}}, [](ViewerState& state) { saveEdits(state); }},
        {"File", "Save look as...", {{GLFW_KEY_S, kCtrl | kShift}}, saveLookAs},
        {"File",
         "Take a shot",
         {{GLFW_KEY_F12}},
         [](ViewerState& state) { state.document->shotRequest = ShotRequest::CurrentView; }},
        {"File",
         "Shoot all cameras",
         {{GLFW_KEY_F12, kShift}},
         [](ViewerState& state) { state.document->shotRequest = ShotRequest::AllCameras; },
         {},
         [](const ViewerState& state) { return !state.session().scene().cameras.empty(); }},
        {"File",
         "Quit",
         {{GLFW_KEY_Q, kCtrl}},
         [](ViewerState& state) { confirmUnsavedEdits(state, [&state] { state.quitRequested = true; }); }},
        {"Edit",
         "Undo",
         {{GLFW_KEY_Z, kCtrl}},
         [](ViewerState& state) { state.session().undo(); },
         {},
         [](const ViewerState& state) { return state.session().history().canUndo(); },
         true},
        {"Edit",
         "Redo",
         {{GLFW_KEY_Z, kCtrl | kShift}, {GLFW_KEY_Y, kCtrl}},
         [](ViewerState& state) { state.session().redo(); },
         {},
         [](const ViewerState& state) { return state.session().history().canRedo(); },
         true},
        {"Edit", "Find a parameter", {{GLFW_KEY_F, kCtrl}}, focusSearch},
        {"Edit", "Deselect", {{GLFW_KEY_ESCAPE}}, cancelToolOrSelection},
        {"Edit", "Copy a color", {{GLFW_KEY_I}}, startColorCopy},
        {"Edit", "Copy as Unity properties", {}, [](ViewerState& state) { copyEngineProperties(state, false); }},
        {"Edit", "Copy as MToon properties", {}, [](ViewerState& state) { copyEngineProperties(state, true); }},
        makeMoveCommand("Move the object left", GLFW_KEY_LEFT, {-0.5, 0}),
        makeMoveCommand("Move it right", GLFW_KEY_RIGHT, {0.5, 0}),
        makeMoveCommand("Move it away", GLFW_KEY_UP, {0, 0.5}),
        makeMoveCommand("Move it nearer", GLFW_KEY_DOWN, {0, -0.5}),
        {"Edit", "Let it snow", {{GLFW_KEY_A}}, {}},
        {"Edit",
         "Clear the snow",
         {{GLFW_KEY_D}},
         [](ViewerState& state) {
             state.session().applyEdit({"snow", "level"}, 0);
         }},
    };
}

std::vector<Command> makeViewAndCameraCommands() {
    const auto toggleComparison = [](ViewerState& state) {
        if (state.document->comparison.isPinned()) return state.document->comparison.clear();
        state.document->comparison.pinLook(extractLook(state.session().scene()), "the pinned look");
        showNotification(state, "pinned as B, on the right; edits now change the left side");
    };
    const auto setIsometricView = [](ViewerState& state) {
        Camera& camera = state.session().camera;
        camera = setOrbitAngles(camera.projection == Projection::Orthographic ? camera : toggleProjection(camera), 45,
                                glm::degrees(std::atan(std::sqrt(0.5))));
    };
    return {
        makeChannelCommand("Color", GLFW_KEY_F5, Channel::Color),
        makeChannelCommand("Depth", GLFW_KEY_F6, Channel::Depth),
        makeChannelCommand("Normals", GLFW_KEY_F7, Channel::Normals),
        makeChannelCommand("Edges", GLFW_KEY_F8, Channel::Edges),
        {"View",
         "Inspect edges",
         {{GLFW_KEY_W}},
         [](ViewerState& state) {
             state.document->tool = state.document->tool == Tool::EdgeInspector ? Tool::Select : Tool::EdgeInspector;
         },
         [](const ViewerState& state) { return state.document->tool == Tool::EdgeInspector; }},
        {"View", "See it as last saved", {{GLFW_KEY_C}}, {}},
        {"View",
         "Pin this look as B",
         {{GLFW_KEY_P}},
         toggleComparison,
         [](const ViewerState& state) { return state.document->comparison.isPinned(); }},
        {"View", "Hide the selection", {{GLFW_KEY_H}}, [](ViewerState& state) { changeVisibility(state, false); }},
        {"View",
         "Solo the selection",
         {{GLFW_KEY_S}, {GLFW_KEY_KP_DIVIDE}},
         [](ViewerState& state) { changeVisibility(state, true); },
         [](const ViewerState& state) { return state.session().visibility().solo.has_value(); }},
        {"View", "Hide the top level", {{GLFW_KEY_PAGE_DOWN}}, [](ViewerState& state) { stepTopLevel(state, false); }},
        {"View", "Show one more level", {{GLFW_KEY_PAGE_UP}}, [](ViewerState& state) { stepTopLevel(state, true); }},
        {"View",
         "Show everything",
         {{GLFW_KEY_H, kShift}, {GLFW_KEY_H, GLFW_MOD_ALT}},
         [](ViewerState& state) { state.session().setVisibility({}); }},
        {"View",
         "Play or pause",
         {{GLFW_KEY_SPACE}},
         [](ViewerState& state) { state.session().playback.playing = !state.session().playback.playing; }},
        {"View", "Bullet time", {{GLFW_KEY_B}}, {}},
        {"View",
         "Hide or show the panel",
         {{GLFW_KEY_TAB}},
         [](ViewerState& state) { state.preferences.panelVisible = !state.preferences.panelVisible; }},
        {"Camera",
         "Frame the selection",
         {{GLFW_KEY_F}, {GLFW_KEY_KP_DECIMAL}},
         [](ViewerState& state) { frameSelection(state, false); }},
        {"Camera", "Frame everything", {{GLFW_KEY_HOME}}, [](ViewerState& state) { frameSelection(state, true); }},
        makeViewPresetCommand("Front", {{GLFW_KEY_1}, {GLFW_KEY_KP_1}}, 0, 0),
        makeViewPresetCommand("Right", {{GLFW_KEY_3}, {GLFW_KEY_KP_3}}, 90, 0),
        makeViewPresetCommand("Top", {{GLFW_KEY_7}, {GLFW_KEY_KP_7}}, 0, 90),
        {"Camera", "Isometric", {{GLFW_KEY_9}, {GLFW_KEY_KP_9}}, setIsometricView},
        {"Camera",
         "Orthographic",
         {{GLFW_KEY_5}, {GLFW_KEY_KP_5}},
         [](ViewerState& state) { state.session().camera = toggleProjection(state.session().camera); },
         [](const ViewerState& state) { return state.session().camera.projection == Projection::Orthographic; }},
        {"Camera",
         "The scene's own",
         {{GLFW_KEY_0}, {GLFW_KEY_KP_0}},
         [](ViewerState& state) { selectCamera(state, ""); }},
        {"Camera", "Keep this view as a camera", {{GLFW_KEY_K}}, [](ViewerState& state) { saveCamera(state, ""); }},
        {"Help", "Keys and mouse", {{GLFW_KEY_F1}}, [](ViewerState& state) { state.helpVisible = !state.helpVisible; }},
    };
}

std::string getKeyName(int key) {
    static const std::map<int, std::string> names{{GLFW_KEY_SPACE, "Space"},
                                                  {GLFW_KEY_TAB, "Tab"},
                                                  {GLFW_KEY_ESCAPE, "Esc"},
                                                  {GLFW_KEY_HOME, "Home"},
                                                  {GLFW_KEY_LEFT, "Left"},
                                                  {GLFW_KEY_RIGHT, "Right"},
                                                  {GLFW_KEY_UP, "Up"},
                                                  {GLFW_KEY_DOWN, "Down"},
                                                  {GLFW_KEY_PAGE_UP, "Page Up"},
                                                  {GLFW_KEY_PAGE_DOWN, "Page Down"},
                                                  {GLFW_KEY_KP_DECIMAL, "Num ."},
                                                  {GLFW_KEY_KP_DIVIDE, "Num /"}};
    if (names.contains(key)) return names.at(key);
    if (key >= GLFW_KEY_KP_0) return fmt::format("Num {}", key - GLFW_KEY_KP_0);
    return key >= GLFW_KEY_F1 ? fmt::format("F{}", key - GLFW_KEY_F1 + 1) : std::string(1, static_cast<char>(key));
}

}  // namespace

std::string Command::formatShortcut() const {
    if (shortcuts.empty()) return "";
    const auto [key, modifiers] = shortcuts.front();
    return fmt::format("{}{}{}{}{}", execute ? "" : "hold ", (modifiers & kCtrl) != 0 ? "Ctrl+" : "",
                       (modifiers & GLFW_MOD_ALT) != 0 ? "Alt+" : "", (modifiers & kShift) != 0 ? "Shift+" : "",
                       getKeyName(key));
}

const std::vector<Command>& getCommands() {
    static const std::vector<Command> allCommands = [] {
        std::vector<Command> table = makeFileAndEditCommands();
        std::ranges::move(makeViewAndCameraCommands(), std::back_inserter(table));
        return table;
    }();
    return allCommands;
}

void dispatchKeyEvent(ViewerState& state, const KeyEvent& event) {
    for (const Command& command : getCommands()) {
        const bool matchesShortcut = std::ranges::any_of(command.shortcuts, [&](const Command::Shortcut& key) {
            return key.key == event.key && key.modifiers == event.modifiers;
        });
        if (matchesShortcut && command.execute && (command.allowsKeyRepeat || !event.repeated) &&
            (!command.isEnabled || command.isEnabled(state)))
            command.execute(state);
    }
}

bool applyHeldKeys(ViewerState& state, const std::set<int>& heldKeys, bool isFlyMode, double elapsedSeconds) {
    constexpr double kSnowPerSecond = 0.04;
    EditSession& session = state.session();
    const auto getAxisInput = [&](int positiveKey, int negativeKey) {
        return isFlyMode ? static_cast<int>(heldKeys.count(positiveKey) - heldKeys.count(negativeKey)) : 0;
    };
    const dvec3 direction(getAxisInput(GLFW_KEY_D, GLFW_KEY_A), getAxisInput(GLFW_KEY_E, GLFW_KEY_Q),
                          getAxisInput(GLFW_KEY_W, GLFW_KEY_S));
    if (direction != dvec3(0))
        session.camera = flyCamera(session.camera,
                                   direction * elapsedSeconds * (heldKeys.contains(GLFW_KEY_LEFT_SHIFT) ? 1.5 : 0.4));

    const bool isSnowing = heldKeys.contains(GLFW_KEY_A) && !isFlyMode;
    if (isSnowing)
        session.applyEdit({"snow", "level"},
                          std::min(1.0, session.scene().settings.snowLevel + kSnowPerSecond * elapsedSeconds));
    session.setShowsSavedState(heldKeys.contains(GLFW_KEY_C));
    session.playback.slowMotion = heldKeys.contains(GLFW_KEY_B);
    const bool isPlaying = session.playback.isRunning() && session.renderScene().computeAnimationPeriod() > 0;
    if (isPlaying) session.playback.advanceTime(elapsedSeconds, session.scene().settings.timeScale);
    return direction != dvec3(0) || isSnowing || isPlaying;
}

void saveCamera(ViewerState& state, std::string name) {
    for (int suffix = 1; name.empty(); ++suffix) {
        if (!state.session().scene().cameras.contains(fmt::format("view{}", suffix)))
            name = fmt::format("view{}", suffix);
    }
    // Unset parameters are written as null, which clears the values of an existing camera with this name.
    Json camera;
    for (const Param<Camera>& param : getCameraTable())
        getOrCreateValue(camera, param.key) = param.writeValue(state.session().camera);
    state.session().applyEdit({"cameras", name}, camera);
    showNotification(state, fmt::format("stored the current view as the camera {}; Ctrl+S saves the camera", name));
}

}  // namespace celview
