#include "export/shot_file.h"

#include <set>

#include "core/text.h"
#include "document/project_scope.h"
#include "document/shot_index.h"
#include "io/png.h"
#include "scene/schema.h"

namespace celview {
namespace {

/// Returns the hash of each file dependency except the document layers, whose values are stored in the settings.
std::map<fs::path, std::string> collectSourceHashes(const LoadedScene& loadedScene) {
    const DocumentSource& source = loadedScene.document.source();
    FileDependencies files = loadedScene.recorder.getDependencies();
    for (const std::string& layer :
         concatenateLists(source.looks, {loadedScene.document.sidecarPath().string(), source.png.string()})) {
        if (!layer.empty()) files.erase(fs::absolute(layer));
    }
    std::map<fs::path, std::string> hashes;
    for (const auto& [file, dependency] : files) {
        if (!dependency.hash.empty()) hashes[resolvePath("", file.string())] = dependency.hash;
    }
    return hashes;
}

/// Returns the name that the metadata stores for each of `paths`: the path relative to `directory` if
/// `mayBeRelative(path)`, else the base name, as "(N)/name" on a collision. Paths stored by base name are also added to
/// `omittedPaths`.
std::map<fs::path, std::string> assignStoredNames(const std::set<fs::path>& paths, const fs::path& directory,
                                                  const std::function<bool(const fs::path&)>& mayBeRelative,
                                                  StringMap& omittedPaths) {
    std::map<fs::path, std::string> storedNames;
    std::map<std::string, int> useCounts;
    for (const fs::path& path : paths) {
        if (isBuiltin(path) || path.parent_path() == directory || mayBeRelative(path))
            ++useCounts[storedNames[path] = makeRelativePath(directory, path)];
    }
    for (const fs::path& path : paths) {
        if (storedNames.contains(path)) continue;
        const std::string baseName = path.filename().string();
        const int useCount = ++useCounts[baseName];
        storedNames[path] = useCount == 1 ? baseName : fmt::format("({})/{}", useCount, baseName);
        omittedPaths[storedNames[path]] = path.generic_string();
    }
    return storedNames;
}

/// Renames the gallery objects in `settings` from their models' relative paths to the models' stored names.
void omitGalleryDirectories(Json& settings) {
    const Json objects = getValueOrNull(settings, {"objects"});
    for (const auto& [name, object] : objects.items()) {
        const std::string model = object.value("model", "");
        if (!fs::path(name).has_parent_path() || objects.contains(model) ||
            fs::path(name).filename() != fs::path(model).filename())
            continue;
        settings["objects"].erase(name);
        settings["objects"][model] = object;
    }
}

}  // namespace

ShotMetadata buildShotMetadata(const LoadedScene& loadedScene, const Json& editedDocument, const fs::path& pngPath,
                               Warnings& warnings) {
    const Document& document = loadedScene.document;
    const fs::path source = resolvePath("", document.source().file.string());
    const fs::path directory = getAssetDirectory(source, pngPath);
    const ProjectScope project(directory);
    const bool isInProject = project.contains(getParentDirectory(pngPath));
    const bool storesSourcePath =
        isInProject || isBuiltin(source) || source.parent_path() == getParentDirectory(pngPath);

    ShotMetadata metadata;
    metadata.source =
        storesSourcePath ? makeRelativePath(getParentDirectory(pngPath), source) : source.filename().string();
    metadata.settings = addDefaults(editedDocument, loadedScene.renderScene.scene());
    metadata.settings.erase("$schema");

    const std::map<fs::path, std::string> hashes = collectSourceHashes(loadedScene);
    std::set<fs::path> paths;
    for (const auto& [path, hash] : hashes) paths.insert(path);
    transformPaths(metadata.settings, [&](const std::string& path) {
        return paths.insert(resolvePath("", path)).first->generic_string();
    });
    ShotIndexEntry indexEntry{storesSourcePath ? "" : source, directory, {}};
    const auto mayBeRelative = [&](const fs::path& path) { return isInProject && project.contains(path); };
    const std::map<fs::path, std::string> storedNames =
        assignStoredNames(paths, directory, mayBeRelative, indexEntry.paths);
    transformPaths(metadata.settings, [&](const std::string& path) { return storedNames.at(path); });
    if (!isInProject && source == directory) omitGalleryDirectories(metadata.settings);
    for (const auto& [path, hash] : hashes) metadata.fileHashes[storedNames.at(path)] = hash;
    if (!document.overrideRows().is_null()) metadata.settings["map"]["layers"] = document.overrideRows();

    metadata.omitsDirectories = !storesSourcePath || !indexEntry.paths.empty();
    try {
        if (metadata.omitsDirectories) writeShotIndex(metadata, pngPath, indexEntry);
    } catch (const Error& error) {
        warnings.push_back(fmt::format("{} may need --source to reopen, because the shot index was not written: {}",
                                       pngPath.string(), error.what()));
    }
    return metadata;
}

void writeShot(const fs::path& pngPath, const Image& image, ShotMetadata metadata, const ShotDesc& shot) {
    metadata.shot = shot;
    writeFile(pngPath, encodePng(image, serializeJson(metadata.toJson())));
}

}  // namespace celview
