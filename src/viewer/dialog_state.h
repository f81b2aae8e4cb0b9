#pragma once

#include <functional>
#include <optional>

#include "scene/values.h"

namespace celview {

using Action = std::function<void()>;

/// A modal dialog with one action per button. `Dialogs` adds a Cancel button.
struct ConfirmDialog {
    std::string text;
    /// Labels and actions. `buttons[0]` is the non-destructive default, activated by Enter.
    std::vector<std::pair<std::string, Action>> buttons;
};

struct FileDialogRequest {
    std::string title;
    /// The initial directory or, for `Purpose::Save`, the suggested file.
    fs::path initialPath;
    enum class Purpose { OpenAnyFile, OpenLookOrImage, OpenImage, Save } purpose;
    std::function<void(const fs::path&)> onAccept;
    /// The error from the previous attempt, if any.
    std::string errorMessage{};
};

/// The pending modal dialogs, which `Dialogs` draws.
struct DialogState {
    std::optional<ConfirmDialog> confirmDialog;
    std::optional<FileDialogRequest> fileDialog;

    bool isAnyOpen() const { return confirmDialog || fileDialog; }
    void closeAll() { *this = {}; }
};

}  // namespace celview
