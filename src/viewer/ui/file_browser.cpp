#include "viewer/ui/file_browser.h"

#include "assets/image_file.h"
#include "core/text.h"
#include "viewer/ui/widgets.h"

namespace celview {

FileBrowser::FileBrowser(const FileDialogRequest& request) : purpose_(request.purpose) {
    const bool isSaveDialog = purpose_ == FileDialogRequest::Purpose::Save;
    changeDirectory(isSaveDialog ? request.initialPath.parent_path() : request.initialPath);
    if (isSaveDialog) inputText_ = request.initialPath.filename().string();
}

void FileBrowser::changeDirectory(const fs::path& directory) {
    directory_ = resolvePath(directory, ".");
    if (!directory_.has_filename()) directory_ = directory_.parent_path();
    entries_ = {"../"};
    std::error_code errorCode;
    for (fs::directory_iterator entry(directory_, errorCode), end; entry != end; entry.increment(errorCode)) {
        const fs::path name = entry->path().filename();
        const bool isDirectory = entry->is_directory(errorCode);
        const bool matchesFilter =
            isImageFile(name) ||
            (purpose_ != FileDialogRequest::Purpose::OpenImage &&
             (isSceneFile(name) || (purpose_ == FileDialogRequest::Purpose::OpenAnyFile && isModelFile(name))));
        if (!name.string().starts_with('.') && (isDirectory || matchesFilter))
            entries_.push_back(name.string() + (isDirectory ? "/" : ""));
    }
    std::ranges::sort(entries_, {},
                      [](const std::string& name) { return std::pair(!name.ends_with('/'), toLowercase(name)); });
    focusRequested_ = true;
}

std::optional<fs::path> FileBrowser::drawEntryList() {
    std::optional<std::string> clickedEntry;
    ImGui::PushStyleColor(ImGuiCol_ChildBg, ImGui::GetColorU32(ImGuiCol_WindowBg));
    ImGui::BeginChild("entries", {em(36), std::min(em(20), ImGui::GetIO().DisplaySize.y / 2)}, true);
    ImGuiListClipper clipper;
    for (clipper.Begin(static_cast<int>(entries_.size())); clipper.Step();) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
            const ScopedId id(entries_[i]);
            if (drawListItem(entries_[i], entries_[i] == inputText_)) clickedEntry = entries_[i];
        }
    }
    ImGui::EndChild();
    ImGui::PopStyleColor();
    if (!clickedEntry) return std::nullopt;
    if (clickedEntry->ends_with('/')) {
        changeDirectory(directory_ / *clickedEntry);
        return std::nullopt;
    }
    // A second click accepts the selected file.
    return std::exchange(inputText_, *clickedEntry) == *clickedEntry ? std::optional(directory_ / inputText_)
                                                                     : std::nullopt;
}

std::optional<fs::path> FileBrowser::draw(const FileDialogRequest& request) {
    ImGui::PushTextWrapPos(em(36));
    drawText(request.title);
    if (!request.errorMessage.empty()) drawText(request.errorMessage, kErrorColor);
    drawText(directory_.string(), kAccentColor);
    if (!missingFileName_.empty() && missingFileName_ == inputText_)
        drawText(fmt::format("{}: no such file in this directory", missingFileName_), kErrorColor);
    ImGui::PopTextWrapPos();
    std::optional<fs::path> selectedPath = drawEntryList();

    ImGui::SetNextItemWidth(em(36));
    if (std::exchange(focusRequested_, false)) ImGui::SetKeyboardFocusHere();
    const bool enterPressed = drawTextField(inputText_, "a file name or a path", /*selectsAll=*/true);
    const bool opensDirectory = purpose_ == FileDialogRequest::Purpose::OpenAnyFile && inputText_.empty();
    const bool buttonPressed = ImGui::Button(purpose_ == FileDialogRequest::Purpose::Save ? "Save"
                                             : opensDirectory                             ? "Open this directory"
                                                                                          : "Open");
    ImGui::SameLine();
    if (!enterPressed && !buttonPressed) return selectedPath;
    if (opensDirectory && buttonPressed) return directory_;

    const fs::path path =
        inputText_.starts_with("~/") ? getHomeDirectory() / inputText_.substr(2) : directory_ / inputText_;
    std::error_code errorCode;
    if (fs::is_directory(path, errorCode)) {
        changeDirectory(path);
        inputText_.clear();
    } else if (purpose_ == FileDialogRequest::Purpose::Save || isFile(path)) {
        return path;
    } else {
        missingFileName_ = inputText_;
        focusRequested_ = true;
    }
    return std::nullopt;
}

}  // namespace celview
