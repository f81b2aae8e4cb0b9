#include "document/shot_paths.h"

#include <set>

#include "document/layer_merge.h"
#include "document/material_links.h"
#include "document/project_scope.h"
#include "document/shot_index.h"
#include "io/file_dependencies.h"
#include "scene/look.h"
#include "scene/schema.h"

namespace celview {
namespace {

/// Returns an empty string if `file` is unreadable. Records no dependency, so that a rejected file's hash is never
/// written to a new shot.
std::string hashFile(const fs::path& file) try { return computeContentHash(readFile(file)); } catch (const Error&) {
    return "";
}

/// Returns the indexed and stored source paths, followed by the fallback paths for a PNG that has been moved.
std::vector<fs::path> listSourceCandidates(const ShotMetadata& metadata, const fs::path& pngPath) {
    const fs::path storedPath = resolvePath(getParentDirectory(pngPath), metadata.source);
    std::vector candidates{storedPath, getParentDirectory(pngPath) / storedPath.filename(),
                           getParentDirectory(pngPath).parent_path() / storedPath.filename()};
    const fs::path indexedPath = readShotIndex(metadata, pngPath).source;
    if (!indexedPath.empty()) candidates.insert(candidates.begin(), indexedPath);
    return candidates;
}

std::optional<fs::path> findExistingSource(const ShotMetadata& metadata, const fs::path& pngPath,
                                           const DependencyRecorder& recorder) {
    const std::vector candidates = listSourceCandidates(metadata, pngPath);
    for (size_t i = 0; i < candidates.size(); ++i) {
        // Any directory is a valid input, so a directory never matches by base name alone.
        const bool isExact = i + 2 < candidates.size();
        std::error_code error;
        if (recorder.isFile(candidates[i]) || (isExact && fs::is_directory(candidates[i], error))) return candidates[i];
    }
    return std::nullopt;
}

/// Probes candidate paths without recording dependencies: a candidate that does not exist is not a missing source.
class ShotPathResolver {
public:
    /// Files below `trustedDirectory`, which may be empty, need no matching hash.
    ShotPathResolver(const ShotMetadata& metadata, const fs::path& pngPath, const fs::path& source,
                     fs::path trustedDirectory)
        : metadata_(metadata),
          pngPath_(pngPath),
          assetDirectory_(getAssetDirectory(source, pngPath)),
          trustedDirectory_(std::move(trustedDirectory)),
          projectScope_(assetDirectory_),
          indexEntry_(readShotIndex(metadata, pngPath)) {
        for (const auto& [name, hash] : metadata.fileHashes) {
            if (!hash.empty()) storedHashes_.emplace(fs::path(name).filename(), hash);
        }
    }

    /// The paths in `document` need no matching hash, and are candidates for base names.
    void addUserDocument(Json document) {
        visitPaths(document, [&](const KeyPath& key, const std::string& path) {
            userPathsByKey_.emplace(key, path);
            userPaths_.emplace(fs::path(path).filename(), resolvePath("", path));
        });
    }

    /// An untrusted path that `optionsPatch` overrides is removed with no message. Any other untrusted path is recorded
    /// in `recorder`.
    ResolvedSettings resolveSettings(Json settings, const Json& optionsPatch, const DependencyRecorder& recorder) {
        ResolvedSettings result;
        std::vector<KeyPath> rejectedKeys;
        std::set<fs::path> reportedPaths;
        visitPaths(settings, [&](const KeyPath& key, std::string& storedPath) {
            const fs::path path = findFile(key, storedPath);
            storedPath = path.generic_string();
            if (isTrusted(path) || !isFile(path)) return;
            if (findOverride(optionsPatch, key)) return rejectedKeys.push_back(key);
            const bool isFirstUse = reportedPaths.insert(path).second;
            if (storedHashes_.contains({path.filename(), getHash(path)})) {
                if (isFirstUse && !projectScope_.contains(path))
                    result.warnings.push_back(
                        fmt::format("{}: reading {}, which only this shot references; its hash matches the stored hash",
                                    pngPath_.string(), storedPath));
                return;
            }
            rejectedKeys.push_back(key);
            recorder.recordReference(path);
            const std::string message = fmt::format(
                "{}: {} is not read: the file has changed or is new, is outside the source's directory, and is "
                "referenced only by this shot; to use it, pass --set {}=FILE",
                pngPath_.string(), storedPath, formatKeyPath(key));
            if (key.back() == "model" || key.back() == "tiled") result.error = message;
            if (isFirstUse) result.warnings.push_back(message);
        });
        for (const KeyPath& key : rejectedKeys) eraseValue(settings, key);
        result.settings = std::move(settings);
        return result;
    }

private:
    fs::path findFile(const KeyPath& key, const std::string& storedPath) {
        fs::path path = resolvePath(assetDirectory_, storedPath);
        if (isBuiltin(path)) return path;
        std::optional<fs::path> indexedPath;
        if (const auto entry = indexEntry_.paths.find(storedPath); entry != indexEntry_.paths.end()) {
            // The project may have been moved since the shot was rendered.
            const fs::path relativePath = fs::path(entry->second).lexically_proximate(indexEntry_.sourceDirectory);
            for (const fs::path& candidate :
                 {resolvePath(assetDirectory_, relativePath.string()), fs::path(entry->second)}) {
                if (isFile(candidate)) return candidate;
            }
            indexedPath = entry->second;
        }
        const bool isBaseName =
            metadata_.omitsDirectories && (!fs::path(storedPath).has_parent_path() || storedPath.starts_with('('));
        if (!isBaseName && isFile(path)) return path;

        std::vector<fs::path> candidates;
        for (auto [entry, end] = userPathsByKey_.equal_range(key); entry != end; ++entry) {
            if (entry->second.filename() == path.filename()) candidates.push_back(entry->second);
        }
        const fs::path fallbackPath = indexedPath.value_or(candidates.empty() ? path : candidates[0]);
        candidates.insert(candidates.end(), {path, getParentDirectory(pngPath_) / path.filename()});
        if (const auto hash = metadata_.fileHashes.find(storedPath); isBaseName && hash != metadata_.fileHashes.end()) {
            if (const std::optional<fs::path> match = findByHash(candidates, hash->second)) return *match;
        }
        const auto existingCandidate = std::ranges::find_if(candidates, isFile);
        return existingCandidate == candidates.end() ? fallbackPath : *existingCandidate;
    }

    /// Searches `candidates`, then each file with the same base name that the user's documents reference or that is
    /// under `trustedDirectory_`.
    std::optional<fs::path> findByHash(const std::vector<fs::path>& candidates, const std::string& hash) {
        for (const fs::path& candidate : candidates) {
            if (getHash(candidate) == hash) return candidate;
        }
        const fs::path name = candidates[0].filename();
        for (const PathsByName* paths : {&std::as_const(userPaths_), &listTrustedFiles()}) {
            for (auto entry = paths->lower_bound({name, ""}); entry != paths->end() && entry->first == name; ++entry) {
                if (getHash(entry->second) == hash) return entry->second;
            }
        }
        return std::nullopt;
    }

    using PathsByName = std::set<std::pair<fs::path, fs::path>>;

    const PathsByName& listTrustedFiles() {
        if (trustedFiles_) return *trustedFiles_;
        PathsByName& files = trustedFiles_.emplace();
        if (isHomeOrAncestor(trustedDirectory_)) return files;
        std::error_code error;
        for (fs::recursive_directory_iterator
                 entry(trustedDirectory_, fs::directory_options::skip_permission_denied, error),
             end;
             entry != end; entry.increment(error)) {
            if (entry->path().filename().string().starts_with('.')) entry.disable_recursion_pending();
            files.emplace(entry->path().filename(), entry->path());
        }
        return files;
    }

    bool isTrusted(const fs::path& path) const {
        if (isBuiltin(path) || userPaths_.contains({path.filename(), path})) return true;
        std::error_code error;
        const fs::path target = fs::weakly_canonical(path, error);
        if (error || trustedDirectory_.empty()) return false;
        return isHomeOrAncestor(trustedDirectory_) ? target.parent_path() == trustedDirectory_
                                                   : isInDirectory(target, trustedDirectory_);
    }

    const std::string& getHash(const fs::path& path) {
        const auto [entry, isNew] = hashesByPath_.try_emplace(path);
        if (isNew) entry->second = hashFile(path);
        return entry->second;
    }

    const ShotMetadata& metadata_;
    const fs::path& pngPath_;
    fs::path assetDirectory_;
    fs::path trustedDirectory_;
    ProjectScope projectScope_;
    ShotIndexEntry indexEntry_;
    std::set<std::pair<fs::path, std::string>> storedHashes_;
    std::multimap<KeyPath, fs::path> userPathsByKey_;
    PathsByName userPaths_;
    std::optional<PathsByName> trustedFiles_;
    std::map<fs::path, std::string> hashesByPath_;
};

/// A shot does not depend on the sidecar, so a missing or invalid sidecar is treated as empty.
Json readSidecarIfValid(const fs::path& source) try {
    return readLayerFile(DocumentLayer::Role::Sidecar, fs::path(source) += kSidecarSuffix, DependencyRecorder()).patch;
} catch (const Error&) {
    return Json::object();
}

/// A gallery's objects are named after their models' relative paths, which a shot outside the project does not store.
void restoreGalleryNames(Json& settings, const Json& gallery) {
    std::map<fs::path, std::string> namesByModel;
    for (const auto& [name, object] : gallery.at("objects").items())
        namesByModel.emplace(resolvePath("", object.at("model").get<std::string>()), name);
    const Json objects = getValueOrNull(settings, {"objects"});
    for (const auto& [storedName, object] : objects.items()) {
        const auto name = namesByModel.find(object.value("model", ""));
        if (name == namesByModel.end() || objects.contains(name->second) ||
            name->first.filename() != fs::path(storedName).filename())
            continue;
        settings["objects"].erase(storedName);
        settings["objects"][name->second] = object;
    }
}

}  // namespace

fs::path findShotSource(const ShotMetadata& metadata, const fs::path& pngPath, const DependencyRecorder& recorder) {
    if (std::optional<fs::path> source = findExistingSource(metadata, pngPath, recorder)) return *source;
    throw Error("{}: source file {} is missing; specify its current path with --source FILE", pngPath.string(),
                metadata.source);
}

StringList listPossibleSources(const ShotMetadata& metadata, const fs::path& pngPath) {
    StringList paths;
    for (const auto& [name, path] : readShotIndex(metadata, pngPath).paths) paths.push_back(path);
    for (const fs::path& source : listSourceCandidates(metadata, pngPath)) {
        const fs::path directory = getAssetDirectory(source, pngPath);
        for (const auto& [name, hash] : metadata.fileHashes) paths.push_back(resolvePath(directory, name).string());
    }
    return paths;
}

ResolvedSettings resolveShotSettings(const ShotMetadata& metadata, const fs::path& pngPath, const fs::path& source,
                                     const Json& baseDocument, const Json& optionsPatch,
                                     const DependencyRecorder& recorder) {
    ShotPathResolver resolver(metadata, pngPath, source, isBuiltin(source) ? "" : getAssetDirectory(source, pngPath));
    resolver.addUserDocument(readSidecarIfValid(source));
    resolver.addUserDocument(baseDocument);
    resolver.addUserDocument(optionsPatch);
    ResolvedSettings resolvedSettings = resolver.resolveSettings(metadata.settings, optionsPatch, recorder);
    if (std::error_code error; metadata.omitsDirectories && fs::is_directory(source, error))
        restoreGalleryNames(resolvedSettings.settings, baseDocument);
    return resolvedSettings;
}

DocumentLayer loadLookFromShot(const fs::path& pngPath, const fs::path& sceneFile, const DependencyRecorder& recorder) {
    const ShotMetadata metadata = readShotMetadata(pngPath, recorder);
    Json look = extractLook(readScene(Json::object(), AutotileCache()));
    for (auto&& [key, value] : look.items()) value = metadata.settings.value(key, Json::object());
    if (fs::path(metadata.source).filename() == sceneFile.filename())
        look.update(extractMaterialLinks(metadata.settings, Json::object()));

    const fs::path source = findExistingSource(metadata, pngPath, DependencyRecorder())
                                .value_or(resolvePath(getParentDirectory(pngPath), metadata.source));
    // The source is not loaded, so only its hash verifies that the metadata does not reference an arbitrary directory.
    const auto storedHash = metadata.fileHashes.find(source.filename().string());
    const bool isVerified = storedHash != metadata.fileHashes.end() && storedHash->second == hashFile(source);
    const fs::path& trustedSource = isVerified ? source : sceneFile;
    ShotPathResolver resolver(
        metadata, pngPath, source,
        trustedSource.empty() || isBuiltin(trustedSource) ? "" : getAssetDirectory(trustedSource, pngPath));
    ResolvedSettings resolvedSettings = resolver.resolveSettings(std::move(look), Json::object(), recorder);
    // Set the keys that a shot's material omits to null, so that those keys do not inherit the scene's values.
    for (Json& material : resolvedSettings.settings["materials"]) {
        for (const Param<Material>& param : getMaterialTable()) getOrCreateValue(material, param.key);
    }
    return {DocumentLayer::Role::Look, pngPath.string(), std::move(resolvedSettings.settings),
            std::move(resolvedSettings.warnings)};
}

}  // namespace celview
