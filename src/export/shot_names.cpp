#include "export/shot_names.h"

#include <algorithm>
#include <map>
#include <set>

#include "core/error.h"
#include "core/json.h"
#include "io/file_dependencies.h"

namespace celview {
namespace {

struct NamedShot {
    /// The directories that are not yet compared, outermost first.
    std::vector<std::string> directories;
    std::string name;
};

using ShotGroup = std::vector<NamedShot*>;

/// Symbolic links are not resolved, so `latest/shot.png` keeps its name when `latest` gets another target.
fs::path getAbsoluteDirectory(const fs::path& path) {
    return fs::absolute(path).lexically_normal().parent_path();
}

/// The home directory becomes `~`, so that no shot name contains the user name.
std::vector<std::string> splitDirectories(const fs::path& path) {
    fs::path directory = getAbsoluteDirectory(path);
    const fs::path fromHome = directory.lexically_relative(getHomeDirectory());
    if (!fromHome.empty() && *fromHome.begin() != "..") directory = "~" / fromHome;
    std::vector<std::string> directories;
    for (const fs::path& component : directory.relative_path())
        if (component != ".") directories.push_back(component.string());
    return directories;
}

void removeCommonPrefix(const ShotGroup& group) {
    std::vector<std::string> prefix = group.front()->directories;
    for (const NamedShot* shot : group)
        prefix.erase(std::ranges::mismatch(prefix, shot->directories).in1, prefix.end());
    for (NamedShot* shot : group)
        shot->directories.erase(shot->directories.begin(), shot->directories.begin() + std::ssize(prefix));
}

/// Partitions `group`, whose names are equal, by innermost directory, and prefixes the names where the directory
/// differs.
void prefixDistinctDirectories(const ShotGroup& group) {
    removeCommonPrefix(group);
    std::map<std::string, ShotGroup> groupsByDirectory;
    for (NamedShot* shot : group) {
        groupsByDirectory[shot->directories.empty() ? "" : shot->directories.back()].push_back(shot);
        if (!shot->directories.empty()) shot->directories.pop_back();
    }
    for (const auto& [directory, subgroup] : groupsByDirectory) {
        if (directory.empty()) continue;
        if (groupsByDirectory.size() > 1)
            for (NamedShot* shot : subgroup) shot->name.insert(0, directory + "/");
        prefixDistinctDirectories(subgroup);
    }
}

std::string replaceInvalidUtf8(const std::string& text) {
    return Json::parse(serializeJson(text)).get<std::string>();
}

}  // namespace

std::vector<std::string> makeShotNames(const std::vector<fs::path>& paths) {
    std::vector<NamedShot> shots;
    shots.reserve(paths.size());
    for (const fs::path& path : paths) shots.push_back({splitDirectories(path), path.filename().string()});
    std::map<std::string, ShotGroup> groupsByBaseName;
    for (NamedShot& shot : shots) groupsByBaseName[shot.name].push_back(&shot);
    for (const auto& [baseName, group] : groupsByBaseName) prefixDistinctDirectories(group);

    // Names can still be equal if a path is given twice, or if two paths differ only in bytes that are not UTF-8.
    std::vector<std::string> names;
    names.reserve(shots.size());
    for (const NamedShot& shot : shots) names.push_back(replaceInvalidUtf8(shot.name));
    std::set<std::string> reservedNames(names.begin(), names.end());
    std::set<std::string> assignedNames;
    for (std::string& name : names) {
        if (assignedNames.insert(name).second) continue;
        const std::string extension = fs::path(name).extension().string();
        const std::string stem = name.substr(0, name.size() - extension.size());
        for (int suffix = 2; !reservedNames.insert(name).second; ++suffix)
            name = fmt::format("{} ({}){}", stem, suffix, extension);
    }
    return names;
}

std::string hashShotDirectory(const fs::path& path) {
    return computeContentHash(getAbsoluteDirectory(path).string()).substr(0, 4);
}

}  // namespace celview
