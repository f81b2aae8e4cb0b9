#pragma once

#include "viewer/viewer_state.h"

namespace celview {

/// The contents of the file dialog.
class FileBrowser {
public:
    explicit FileBrowser(const FileDialogRequest& request);

    /// Returns the selected path in the frame in which the user accepts the path.
    std::optional<fs::path> draw(const FileDialogRequest& request);

private:
    void changeDirectory(const fs::path& directory);
    std::optional<fs::path> drawEntryList();

    FileDialogRequest::Purpose purpose_;
    fs::path directory_;
    /// The names in `directory_`. Subdirectories are first, with a trailing slash.
    StringList entries_;
    std::string inputText_;
    std::string missingFileName_;
    bool focusRequested_ = true;
};

}  // namespace celview
