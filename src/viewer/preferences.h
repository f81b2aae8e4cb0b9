#pragma once

#include "scene/values.h"

namespace celview {

/// Viewer settings that persist between launches, in the user's configuration directory.
struct Preferences {
    /// `windowSize` is zero on the first launch.
    dvec2 windowSize{0};
    bool panelVisible = true;
    /// The panel sections whose expanded state differs from the default.
    StringList toggledSections;
    /// The paths of opened documents, most recent first.
    StringList recentFiles;

    void addRecentFile(const fs::path& file);

    /// `read` returns the defaults if the file is missing or invalid. `write` throws `Error` on failure.
    static Preferences read();
    void write() const;
};

}  // namespace celview
