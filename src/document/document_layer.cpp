#include "document/document_layer.h"

#include "core/error.h"
#include "scene/schema.h"
#include "scene/tiled/tiled_file.h"

namespace celview {

DocumentLayer makeLayer(DocumentLayer::Role role, std::string source, Json patch, const fs::path& directory,
                        const DependencyRecorder& recorder) {
    validateDocument(patch, source);
    normalizeChoices(patch);
    visitPaths(patch, [&](const KeyPath& key, std::string& path) {
        // "kit\tree.obj" is valid JSON, but contains a tab character.
        if (path.find_first_of("\b\f\n\r\t") != std::string::npos)
            throw Error("{}: {}: {}: {}", source, formatKeyPath(key), formatExcerpt(path), kBackslashHint);
        path = resolvePath(directory, path).generic_string();
        recorder.recordReference(path);
    });
    return {role, std::move(source), std::move(patch)};
}

fs::path getParentDirectory(const fs::path& file) {
    return resolvePath("", file.string()).parent_path();
}

DocumentLayer readLayerFile(DocumentLayer::Role role, const fs::path& file, const DependencyRecorder& recorder) {
    return makeLayer(role, file.string(), parseJson(recorder.readTextFile(file), file.string()),
                     getParentDirectory(file), recorder);
}

DocumentLayer readBaseLayer(const fs::path& file, const DependencyRecorder& recorder) {
    const bool isJson = getLowercaseExtension(file).starts_with(".json");
    const std::string text = isJson ? recorder.readTextFile(file) : "";
    const bool isTiled = !isJson || tiled::isMapJson(text, file.string());
    return makeLayer(DocumentLayer::Role::Base, file.string(),
                     isTiled ? Json{{"map", {{"tiled", file.filename().string()}}}} : parseJson(text, file.string()),
                     getParentDirectory(file), recorder);
}

bool isSceneFile(const fs::path& file) {
    return std::ranges::count(StringList{".json", ".jsonc", ".tmx", ".tmj"}, getLowercaseExtension(file)) > 0;
}

Json makePathsRelative(const fs::path& directory, Json document) {
    transformPaths(document, [&](const std::string& path) { return makeRelativePath(directory, path); });
    return document;
}

Json removeEmptySections(Json patch) {
    for (KeyPath key : collectLeafPaths(patch)) {
        for (; !key.empty() && *findValue(patch, key) == Json::object() && (key.size() != 2 || key[0] != "materials");
             key.pop_back())
            eraseValue(patch, key);
    }
    return patch;
}

}  // namespace celview
