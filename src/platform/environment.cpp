#include <cstdlib>
#include <system_error>

#include <sys/stat.h>
#include <unistd.h>

#include "platform/platform.h"

namespace celview {
namespace {

bool isVariableSet(const char* variableName) {
    const char* value = std::getenv(variableName);
    return value != nullptr && *value != '\0';
}

std::filesystem::path getXdgDirectory(const char* variableName, const char* defaultSubdirectory) {
    if (isVariableSet(variableName) && std::getenv(variableName)[0] == '/')
        return std::filesystem::path(std::getenv(variableName)) / "celview";
    return getHomeDirectory().empty() ? "" : getHomeDirectory() / defaultSubdirectory / "celview";
}

}  // namespace

bool hasDisplay() {
    return isVariableSet("DISPLAY") || isVariableSet("WAYLAND_DISPLAY");
}

bool isStderrTerminal() {
    return isatty(STDERR_FILENO) != 0;
}

FileStatus getFileStatus(const std::filesystem::path& file) {
    struct stat status {};
    if (stat(file.c_str(), &status) != 0) return {};
    return {status.st_ctim.tv_sec, status.st_ctim.tv_nsec, status.st_size, static_cast<int64_t>(status.st_ino)};
}

void checkWriteAccess(const std::filesystem::path& path) {
    if (access(path.c_str(), W_OK) != 0) throw std::system_error(errno, std::generic_category());
}

std::filesystem::path getHomeDirectory() {
    return isVariableSet("HOME") ? std::getenv("HOME") : "";
}

std::filesystem::path getConfigDirectory() {
    return getXdgDirectory("XDG_CONFIG_HOME", ".config");
}

std::filesystem::path getStateDirectory() {
    return getXdgDirectory("XDG_STATE_HOME", ".local/state");
}

}  // namespace celview
