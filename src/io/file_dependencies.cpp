#include "io/file_dependencies.h"

#include <algorithm>
#include <mutex>

#include <fmt/format.h>
#include <xxhash.h>

#include "io/files.h"

namespace celview {

std::string computeContentHash(std::string_view bytes) {
    return fmt::format("{:016x}", XXH3_64bits(bytes.data(), bytes.size()));
}

bool hasAnyFileChanged(const FileDependencies& dependencies) {
    return std::ranges::any_of(dependencies,
                               [](const auto& entry) { return getFileStatus(entry.first) != entry.second.status; });
}

struct DependencyRecorder::Record {
    std::mutex mutex;
    FileDependencies dependencies;
    std::shared_ptr<Record> parent;
};

DependencyRecorder::DependencyRecorder() : record_(std::make_shared<Record>()) {}

DependencyRecorder DependencyRecorder::makeChild() const {
    DependencyRecorder child;
    child.record_->parent = record_;
    return child;
}

bool DependencyRecorder::isFile(const fs::path& path) const {
    recordReference(path);
    return celview::isFile(path);
}

std::string DependencyRecorder::readFile(const fs::path& path) const {
    if (isBuiltin(path)) return celview::readFile(path);
    const FileStatus statusBeforeRead = getFileStatus(path);
    recordDependency(path, {statusBeforeRead, ""});
    std::string bytes = celview::readFile(path);
    recordDependency(path, {statusBeforeRead, computeContentHash(bytes)});
    return bytes;
}

std::string DependencyRecorder::readTextFile(const fs::path& path) const {
    recordReference(path);
    checkTextFileSize(path);
    return decodeTextFile(readFile(path), path);
}

void DependencyRecorder::recordReference(const fs::path& path) const {
    recordDependency(path, {getFileStatus(path), ""});
}

void DependencyRecorder::recordDependency(const fs::path& path, const FileDependency& dependency) const {
    if (path.empty() || isBuiltin(path)) return;
    const fs::path absolutePath = fs::absolute(path);
    for (Record* record = record_.get(); record != nullptr; record = record->parent.get()) {
        const std::lock_guard lock(record->mutex);
        FileDependency& entry = record->dependencies[absolutePath];
        if (entry.hash.empty() || !dependency.hash.empty()) entry = dependency;
    }
}

FileDependencies DependencyRecorder::getDependencies() const {
    const std::lock_guard lock(record_->mutex);
    return record_->dependencies;
}

}  // namespace celview
