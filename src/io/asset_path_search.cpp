#include "io/asset_path_search.h"

#include <algorithm>

#include <fmt/format.h>

#include "core/text.h"

namespace celview {
namespace {

/// Returns the entries of `directory`, sorted so that match selection is deterministic.
std::vector<fs::path> listDirectory(const fs::path& directory) {
    std::vector<fs::path> entries;
    std::error_code errorCode;
    for (fs::directory_iterator entry(directory, errorCode), end; entry != end; entry.increment(errorCode)) {
        entries.push_back(entry->path());
    }
    std::ranges::sort(entries);
    return entries;
}

bool isTextureDirectory(const fs::path& directory) {
    const std::string name = toLowercase(directory.filename().string());
    return name.starts_with("tex") || name == "images" || name == "maps" || name == "materials";
}

}  // namespace

std::string FileReference::describeSubstitute(std::string_view assetType) const {
    return fmt::format("using {} for the {} \"{}\"", resolvedPath->string(), assetType, name);
}

std::string FileReference::describeMissing(std::string_view assetType) const {
    std::string message = fmt::format("the {} \"{}\" is missing", assetType, escapeControlCharacters(name));
    if (!isValidUtf8(name))
        return message +
               fmt::format(" (its name is not UTF-8: convert {} to UTF-8)", referencingFile.filename().string());
    // Short names in GBK and other encodings are often valid UTF-8 by coincidence.
    if (std::ranges::any_of(name, [](unsigned char byte) { return byte >= 0x80; }))
        return message +
               fmt::format(" (if the file exists, its name is not UTF-8 in {} or on disk: convert it to UTF-8)",
                           referencingFile.filename().string());
    return message;
}

FileReference FileLocator::findFile(const fs::path& referencingFile, const std::string& name,
                                    const DependencyRecorder& recorder) {
    const fs::path literalPath = resolvePath(referencingFile.parent_path(), name);
    if (recorder.isFile(literalPath)) return {referencingFile, name, literalPath};
    if (isBuiltin(literalPath)) return {referencingFile, name};

    const fs::path directory = resolvePath("", referencingFile.string()).parent_path();
    const fs::path baseName = literalPath.filename();
    // Record `directory / baseName`, the most likely path at which a user adds the missing file.
    recorder.recordReference(directory / baseName);
    if (const std::optional<fs::path> path = findPathIgnoringCase(literalPath); path && recorder.isFile(*path))
        return {referencingFile, name, path, true};
    // Other sibling directories are not searched, because another kit may have a different image named `baseName`.
    for (const auto& [root, scope] : {std::pair(directory, Scope::Directory),
                                      {directory, Scope::Subdirectories},
                                      {directory.parent_path(), Scope::TextureSubdirectories},
                                      {directory.parent_path(), Scope::Directory}}) {
        for (const fs::path& path : findEntries(root, scope, baseName)) {
            if (recorder.isFile(path)) return {referencingFile, name, path, true};
        }
    }
    return {referencingFile, name};
}

const FileLocator::Index& FileLocator::getIndex(const fs::path& directory, Scope scope) {
    const auto [entry, isNew] = directoryIndices_.try_emplace({directory.string(), scope});
    Index& index = entry->second;
    if (!isNew) return index;
    const auto addPath = [&](const fs::path& path) { index[toLowercase(path.filename().string())].push_back(path); };
    for (const fs::path& path : listDirectory(directory)) {
        if (scope == Scope::Directory) {
            addPath(path);
        } else if (scope == Scope::Subdirectories || isTextureDirectory(path)) {
            std::ranges::for_each(listDirectory(path), addPath);
        }
    }
    return index;
}

/// Returns the paths that match `baseName` ignoring case, with case-sensitive matches first.
std::vector<fs::path> FileLocator::findEntries(const fs::path& directory, Scope scope, const fs::path& baseName) {
    const Index& index = getIndex(directory, scope);
    const auto entry = index.find(toLowercase(baseName.string()));
    if (entry == index.end()) return {};
    std::vector<fs::path> paths = entry->second;
    std::stable_partition(paths.begin(), paths.end(),
                          [&](const fs::path& path) { return path.filename() == baseName; });
    return paths;
}

std::optional<fs::path> FileLocator::findPathIgnoringCase(const fs::path& path) {
    if (std::error_code errorCode; fs::exists(path, errorCode)) return path;
    const std::optional<fs::path> directory =
        path.has_relative_path() ? findPathIgnoringCase(path.parent_path()) : std::nullopt;
    if (!directory) return std::nullopt;
    const std::vector<fs::path> paths = findEntries(*directory, Scope::Directory, path.filename());
    return paths.empty() ? std::nullopt : std::optional(paths.front());
}

}  // namespace celview
