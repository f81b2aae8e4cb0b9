#include "viewer/preferences.h"

#include "core/error.h"
#include "platform/platform.h"
#include "scene/param.h"

namespace celview {
namespace {

const ParamTable<Preferences>& getPreferencesTable() {
    static const ParamTable<Preferences> table{
        {"window_size", &Preferences::windowSize, ""},
        {"panel_shown", &Preferences::panelVisible, ""},
        {"toggled_sections", &Preferences::toggledSections, ""},
        {"recent_files", &Preferences::recentFiles, ""},
    };
    return table;
}

constexpr const char* kPreferencesFile = "viewer.json";

}  // namespace

void Preferences::addRecentFile(const fs::path& file) {
    constexpr size_t kMaxRecentFiles = 10;
    if (isBuiltin(file)) return;
    const std::string path = resolvePath("", file.string()).string();
    std::erase(recentFiles, path);
    recentFiles.insert(recentFiles.begin(), path);
    recentFiles.resize(std::min(recentFiles.size(), kMaxRecentFiles));
}

Preferences Preferences::read() try {
    Preferences preferences;
    if (!getConfigDirectory().empty())
        readParams(getPreferencesTable(), parseJson(readTextFile(getConfigDirectory() / kPreferencesFile), ""),
                   preferences);
    return preferences;
} catch (const Error&) {
    return {};
}

void Preferences::write() const {
    if (getConfigDirectory().empty()) return;
    createDirectories(getConfigDirectory());
    writeFile(getConfigDirectory() / kPreferencesFile,
              serializeJson(writeParams(getPreferencesTable(), *this), 2) + "\n");
}

}  // namespace celview
