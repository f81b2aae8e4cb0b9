#pragma once

#include <map>
#include <memory>

#include "platform/platform.h"

namespace celview {

/// The state of a file at the time of a read or a lookup.
struct FileDependency {
    FileStatus status{};
    /// The content hash. Empty if the file was looked up but not read.
    std::string hash;
};

/// Keyed by absolute path.
using FileDependencies = std::map<std::filesystem::path, FileDependency>;

/// Returns the 64-bit XXH3 hash of `bytes` in hexadecimal.
std::string computeContentHash(std::string_view bytes);

bool hasAnyFileChanged(const FileDependencies& dependencies);

/// Reads and probes files, and records each as a dependency. Loaders access every file through a `DependencyRecorder`,
/// so live reload and a PNG's source list cover every file format.
///
/// A thread-safe handle: copies share one record, and a default-constructed recorder has a new, empty record.
class DependencyRecorder {
public:
    DependencyRecorder();

    /// Returns a recorder with an empty record, whose dependencies are also recorded in `*this`.
    DependencyRecorder makeChild() const;

    // `isFile`, `readFile` and `readTextFile` wrap the functions in io/files.h. A missing or unreadable file is
    // recorded too.
    bool isFile(const std::filesystem::path& path) const;
    std::string readFile(const std::filesystem::path& path) const;
    std::string readTextFile(const std::filesystem::path& path) const;

    /// Records that an input references `path`, even if the file is not read, so that no output overwrites the file.
    void recordReference(const std::filesystem::path& path) const;
    /// An entry with a hash is replaced only if `dependency.hash` is non-empty. Built-in paths are ignored.
    void recordDependency(const std::filesystem::path& path, const FileDependency& dependency) const;

    /// Returns a snapshot of the record.
    FileDependencies getDependencies() const;

private:
    struct Record;
    std::shared_ptr<Record> record_;
};

}  // namespace celview
