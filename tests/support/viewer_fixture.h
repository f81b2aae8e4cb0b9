#pragma once

#include "support/image_assertions.h"
#include "support/wait.h"
#include "viewer/commands.h"
#include "viewer/document_loading.h"
#include "viewer/mouse_controller.h"

namespace celview::test {

/// A `ViewerState` without a window, with a viewport of `kTestImageSize`.
class ViewerTest : public TempDirectoryTest {
protected:
    void openScene(const Json& scene, StringList assignments = {}) {
        viewer = std::make_unique<ViewerState>(
            loadScene({createFile("scene.json", serializeJson(scene)), {}, std::move(assignments)}), kTestImageSize,
            preferences);
    }

    /// Updates the viewer until it has detected changed files and finished loading them.
    void waitForReload() {
        waitUntil("the viewer to finish loading", [&] {
            updateDocument(*viewer);
            const DocumentState& document = *viewer->document;
            return !document.pendingLoad &&
                   document.fileWatcher.findChangedFiles(document.session.loadedScene().recorder.getDependencies())
                       .empty();
        });
    }

    void runCommand(std::string_view label) {
        std::ranges::find(getCommands(), label, &Command::label)->execute(*viewer);
        viewer->session().endGesture();
    }

    void editValue(std::string_view key, const Json& value) {
        viewer->session().applyEdit(parseKeyPath(key), value);
        viewer->session().endGesture();
    }

    void answerDialog(const std::string& label) {
        const ConfirmDialog dialog =
            std::exchange(viewer->document->dialogs.confirmDialog, std::nullopt).value_or(ConfirmDialog());
        for (const auto& [text, action] : dialog.buttons) {
            if (text == label) return action();
        }
        throw Error("label \"{}\" is not a button of the dialog \"{}\"", label, dialog.text);
    }

    void chooseFile(const fs::path& file) {
        if (const std::optional<FileDialogRequest> request =
                std::exchange(viewer->document->dialogs.fileDialog, std::nullopt))
            return request->onAccept(file);
        throw Error("cannot choose {}: no file dialog is open", file.string());
    }

    void clickAt(const dvec2& cursorPosition) {
        mouse.handleEvent(*viewer, MouseMoveEvent{cursorPosition});
        for (const bool pressed : {true, false}) mouse.handleEvent(*viewer, MouseButtonEvent{0, 0, pressed}, true);
    }

    const Scene& scene() const { return viewer->session().scene(); }
    Json readSidecar() const { return makeJson(readFile(directory / "scene.json.look.json")); }

    Preferences preferences;
    std::unique_ptr<ViewerState> viewer;
    MouseController mouse;
};

}  // namespace celview::test
