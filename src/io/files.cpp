#include "io/files.h"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <random>

#include "core/embedded.h"
#include "core/error.h"
#include "core/size_limits.h"
#include "core/text.h"
#include "platform/platform.h"

namespace celview {
namespace {

constexpr std::string_view kBuiltinPrefix = "builtin:";

const std::string_view* findEmbeddedFile(const fs::path& path) {
    static const EmbeddedFiles files = getEmbeddedAssets();
    const auto found = files.find(path.generic_string().substr(kBuiltinPrefix.size()));
    return found == files.end() ? nullptr : &found->second;
}

void writeStream(const fs::path& path, std::string_view bytes) {
    std::ofstream stream(path, std::ios::binary);
    if (stream) stream.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    if (stream) stream.close();
    if (!stream) throw std::system_error(errno, std::generic_category());
}

/// Returns a random hidden file name in the directory of `file`.
fs::path makeTemporaryPath(const fs::path& file) {
    return file.parent_path() / fmt::format(".celview-{:08x}.tmp", std::random_device{}());
}

Error makeWriteError(const fs::path& path, const std::system_error& error) {
    return Error("{}: cannot write the file: {}", path.string(), error.code().message());
}

/// The file that a write to `path` creates or replaces. Throws if that write is not permitted.
fs::path resolveWriteTarget(const fs::path& path) {
    const fs::file_status status = fs::status(path);
    fs::path targetPath = fs::absolute(path);
    // weakly_canonical does not follow a dangling link. fs::status has thrown for a link cycle.
    while (!fs::exists(status) && fs::is_symlink(targetPath))
        targetPath = targetPath.parent_path() / fs::read_symlink(targetPath);
    targetPath = fs::weakly_canonical(targetPath);
    if (fs::is_regular_file(status)) {
        // A rename ignores the permissions of the file that it replaces, and root passes every access check.
        if ((status.permissions() & fs::perms::owner_write) == fs::perms::none)
            throw Error("{}: cannot write the file: read-only; expected owner write permission", path.string());
        checkWriteAccess(targetPath);
    }
    checkWriteAccess(targetPath.parent_path());
    return targetPath;
}

}  // namespace

bool isBuiltin(const fs::path& path) {
    return path.generic_string().starts_with(kBuiltinPrefix);
}

fs::path resolvePath(const fs::path& directory, std::string path) {
    if (isBuiltin(path)) return path;
    std::ranges::replace(path, '\\', '/');
    const fs::path joinedPath = directory / path;
    if (isBuiltin(joinedPath)) return joinedPath.lexically_normal();
    // ".." after a symbolic link to a directory is relative to the link's target, so `joinedPath` cannot be normalized
    // lexically.
    std::error_code errorCode;
    const fs::path parent = fs::weakly_canonical(fs::absolute(joinedPath).parent_path(), errorCode);
    return (errorCode ? fs::absolute(joinedPath) : parent / joinedPath.filename()).lexically_normal();
}

std::string makeRelativePath(const fs::path& directory, const fs::path& path) {
    return (isBuiltin(path) ? path : path.lexically_proximate(directory)).generic_string();
}

bool isInDirectory(const fs::path& path, const fs::path& directory) {
    return std::mismatch(directory.begin(), directory.end(), path.begin(), path.end()).first == directory.end();
}

std::string getLowercaseExtension(const fs::path& path) {
    return toLowercase(path.extension().string());
}

bool isFile(const fs::path& path) {
    std::error_code errorCode;
    if (isBuiltin(path)) return findEmbeddedFile(path) != nullptr;
    return fs::is_regular_file(path, errorCode);
}

std::string readFile(const fs::path& path) {
    if (isBuiltin(path)) {
        if (const std::string_view* bytes = findEmbeddedFile(path)) return std::string(*bytes);
        throw Error("{}: no such built-in file", path.string());
    }
    std::error_code errorCode;
    const uintmax_t size = fs::file_size(path, errorCode);
    if (errorCode) throw Error("{}: cannot read the file: {}", path.string(), errorCode.message());
    std::string bytes(size, '\0');
    std::ifstream stream(path, std::ios::binary);
    if (!stream.read(bytes.data(), static_cast<std::streamsize>(size))) {
        throw Error("{}: cannot read the file: {}", path.string(), std::strerror(errno));
    }
    if (bytes.starts_with("version https://git-lfs.")) {
        throw Error("{}: found a Git LFS pointer instead of the file contents; run \"git lfs pull\"", path.string());
    }
    return bytes;
}

std::string readTextFile(const fs::path& path) {
    checkTextFileSize(path);
    return decodeTextFile(readFile(path), path);
}

void checkTextFileSize(const fs::path& path) {
    if (!isBuiltin(path) && isFile(path) && fs::file_size(path) > kMaxTextBytes) {
        throw LimitError("{}: file size {} bytes exceeds the limit of 1 GiB for a text file", path.string(),
                         fs::file_size(path));
    }
}

std::string decodeTextFile(std::string bytes, const fs::path& path) {
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
        throw Error("{}: unsupported encoding UTF-16; save the file as UTF-8", path.string());
    }
    if (bytes.starts_with("\xEF\xBB\xBF")) bytes.erase(0, 3);
    return bytes;
}

void checkWritable(const fs::path& path) try {
    if (!fs::is_other(path)) resolveWriteTarget(path);
} catch (const std::system_error& error) {
    throw makeWriteError(path, error);
}

void writeFile(const fs::path& path, std::string_view bytes) try {
    // A rename would replace a device or a pipe, so write to `path` directly. That write can block, so signals are not
    // deferred.
    if (fs::is_other(path)) return writeStream(path, bytes);
    const fs::path targetPath = resolveWriteTarget(path);
    const fs::path temporaryPath = makeTemporaryPath(targetPath);
    const InterruptGuard interruptGuard;
    try {
        writeStream(temporaryPath, bytes);
        if (fs::is_regular_file(targetPath)) fs::permissions(temporaryPath, fs::status(targetPath).permissions());
        fs::rename(temporaryPath, targetPath);
    } catch (const std::system_error&) {
        std::error_code ignoredError;
        fs::remove(temporaryPath, ignoredError);
        throw;
    }
} catch (const std::system_error& error) {
    throw makeWriteError(path, error);
}

void createDirectories(const fs::path& directory) {
    std::error_code errorCode;
    fs::create_directories(directory, errorCode);
    if (errorCode) throw Error("{}: cannot create the directory: {}", directory.string(), errorCode.message());
}

}  // namespace celview
