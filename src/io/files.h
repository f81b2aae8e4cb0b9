#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace celview {

namespace fs = std::filesystem;

/// Whether `path` starts with `builtin:`, and so names a built-in shape or an embedded file from assets/.
bool isBuiltin(const fs::path& path);

/// Returns `path` as an absolute path, resolving a relative `path` against `directory`. Backslashes are separators.
fs::path resolvePath(const fs::path& directory, std::string path);

/// Returns `path` relative to `directory`, with forward slashes. A built-in path is unchanged.
std::string makeRelativePath(const fs::path& directory, const fs::path& path);

/// Whether `path` is `directory` or a descendant of `directory`. Both paths must be canonical.
bool isInDirectory(const fs::path& path, const fs::path& directory);

/// Returns the last extension of `path` in lowercase, including the dot.
std::string getLowercaseExtension(const fs::path& path);

// `isFile`, `readFile` and `readTextFile` record no dependency; loaders call the `DependencyRecorder` methods instead.
bool isFile(const fs::path& path);
std::string readFile(const fs::path& path);
/// Reads a UTF-8 file and strips its byte order mark.
std::string readTextFile(const fs::path& path);

/// Throws LimitError if the file `path` is larger than `kMaxTextBytes`.
void checkTextFileSize(const fs::path& path);

/// Returns `bytes`, the contents of `path`, without a byte order mark. Throws if `bytes` is UTF-16.
std::string decodeTextFile(std::string bytes, const fs::path& path);

/// Throws the Error that `writeFile` would if `path` is read-only, or its directory is missing or read-only.
void checkWritable(const fs::path& path);

/// Writes `bytes` to `path` atomically. Follows symbolic links, including dangling links, and never replaces a
/// read-only file.
void writeFile(const fs::path& path, std::string_view bytes);

/// Creates `directory` and any missing parent directories.
void createDirectories(const fs::path& directory);

}  // namespace celview
