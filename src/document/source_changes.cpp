#include "document/source_changes.h"

#include <set>

#include "document/shot_index.h"

namespace celview {
namespace {

using FileEntry = FileDependencies::value_type;

/// The stored hashes and the current files that share a base name, and that no stored path has matched.
struct BaseNameGroup {
    /// Keyed by the N of a stored "(N)/name", or 0 for a bare name, which is the order of the original absolute paths.
    std::multimap<int, std::string> storedHashes;
    std::vector<const FileEntry*> files;
};

}  // namespace

Warnings findSourceChanges(const ShotMetadata& metadata, const fs::path& png, const fs::path& source,
                           const FileDependencies& files, const FileDependencies& optionFiles) {
    const fs::path directory = getAssetDirectory(source, png);
    const auto getRelativePath = [&](const fs::path& file) {
        return makeRelativePath(directory, resolvePath("", file.string()));
    };
    Warnings warnings;
    const auto compareHash = [&](const FileEntry& file, const std::string& storedHash) {
        if (file.second.hash != storedHash)
            warnings.push_back(
                fmt::format("{} has changed since {} was rendered", getRelativePath(file.first), png.string()));
    };

    std::map<fs::path, std::string> storedNames{
        {resolvePath("", source.string()), fs::path(metadata.source).filename().string()}};
    for (const auto& [name, path] : readShotIndex(metadata, png).paths) storedNames.emplace(path, name);
    StringMap unmatchedHashes = metadata.fileHashes;
    std::map<fs::path, BaseNameGroup> groupsByBaseName;
    // A file may be read both through a linked directory and by its canonical path.
    std::set<fs::path> visitedPaths{resolvePath("", png.string())};
    for (const FileEntry& file : files) {
        if (file.second.hash.empty()) continue;
        const auto [path, isNew] = visitedPaths.insert(resolvePath("", file.first.string()));
        if (!isNew) continue;
        const auto name = storedNames.find(*path);
        if (const auto storedEntry =
                unmatchedHashes.extract(name != storedNames.end() ? name->second : getRelativePath(file.first))) {
            compareHash(file, storedEntry.mapped());
        } else if (!optionFiles.contains(file.first)) {
            groupsByBaseName[file.first.filename()].files.push_back(&file);
        }
    }
    for (const auto& [name, hash] : unmatchedHashes)
        groupsByBaseName[fs::path(name).filename()].storedHashes.emplace(
            name.starts_with('(') ? std::atoi(&name[1]) : 0, hash);

    for (auto& [baseName, group] : groupsByBaseName) {
        auto& hashes = group.storedHashes;
        // If a file was added or removed, the order no longer identifies the files, so match by hash first.
        if (hashes.size() != group.files.size()) {
            std::erase_if(group.files, [&](const FileEntry* file) {
                const auto matchingHash =
                    std::ranges::find(hashes, file->second.hash, &std::pair<const int, std::string>::second);
                return matchingHash != hashes.end() && !hashes.extract(matchingHash).empty();
            });
        }
        for (const FileEntry* file : group.files) {
            if (hashes.empty()) {
                warnings.push_back(fmt::format("{} was missing or unused when {} was rendered",
                                               getRelativePath(file->first), png.string()));
            } else {
                compareHash(*file, hashes.extract(hashes.begin()).mapped());
            }
        }
    }
    for (const auto& [file, dependency] : files) {
        const auto group = groupsByBaseName.find(file.filename());
        if (dependency.status == FileStatus{} && group != groupsByBaseName.end() && !group->second.storedHashes.empty())
            throw Error("{}: the shot depends on {}, which is missing", png.string(), getRelativePath(file));
    }
    return warnings;
}

}  // namespace celview
