#include "document/project_scope.h"

#include <algorithm>
#include <array>

#include "platform/platform.h"

namespace celview {
namespace {

bool isRepositoryRoot(const fs::path& directory) {
    constexpr std::array kMarkers{".git", ".hg", ".svn", ".plastic", ".p4config"};
    return std::ranges::any_of(kMarkers, [&](const char* marker) {
        std::error_code error;
        return fs::exists(directory / marker, error);
    });
}

}  // namespace

bool isHomeOrAncestor(const fs::path& directory) {
    return !directory.has_relative_path() ||
           (!getHomeDirectory().empty() &&
            isInDirectory(resolvePath(getHomeDirectory(), "file").parent_path(), directory));
}

ProjectScope::ProjectScope(const fs::path& sourceDirectory) {
    std::error_code error;
    const fs::path workingDirectory = fs::canonical(".", error);
    for (fs::path directory = sourceDirectory; !isHomeOrAncestor(directory); directory = directory.parent_path()) {
        if (directory == sourceDirectory || directory == workingDirectory || isRepositoryRoot(directory))
            root_ = directory;
    }
}

bool ProjectScope::contains(const fs::path& path) const {
    return !root_.empty() && isInDirectory(path, root_);
}

}  // namespace celview
