#include "app/scene_loader.h"

#include <algorithm>

#include "app/model_gallery.h"
#include "core/text.h"
#include "document/shot_paths.h"
#include "document/source_changes.h"
#include "io/output_path.h"
#include "world/scene_framing.h"

namespace celview {
namespace {

Json makeCamerasJson(const Model& model) {
    const Box bounds = model.computeBounds();
    Json cameras = Json::object();
    for (const ModelCamera& modelCamera : model.cameras) {
        // The orbit target lies on the camera's forward axis, at the depth of the model's center.
        const double distance = std::max(
            {glm::dot(bounds.center() - modelCamera.position, modelCamera.forward), bounds.radius() / 2, 1e-6});
        Json cameraJson{{"position", encodeValue(modelCamera.position)},
                        {"target", encodeValue(modelCamera.position + modelCamera.forward * distance)},
                        {"fov", std::clamp(modelCamera.fov, 0.01, 179.0)}};
        if (modelCamera.height > 0) cameraJson.update({{"projection", "orthographic"}, {"height", modelCamera.height}});
        cameras[modelCamera.name.empty() || cameras.contains(modelCamera.name) ? fmt::format("camera{}", cameras.size())
                                                                               : modelCamera.name] = cameraJson;
    }
    return cameras;
}

Json makeModelDocument(const fs::path& file, AssetCache& assetCache) {
    Json document{{"cameras", makeCamerasJson(*assetCache.loadModel(file))}};
    document["objects"]["model"]["model"] = file.generic_string();
    if (isDoubleSidedByDefault(file)) document["materials"][kDefaultMaterial]["double_sided"] = true;
    return document;
}

Document openDocument(DocumentSource source, AssetCache& assetCache) {
    const DependencyRecorder recorder = assetCache.importContext().recorder;
    std::optional<ShotMetadata> metadata;
    if (getLowercaseExtension(source.file) == ".png") source.png = std::exchange(source.file, {});
    if (!source.png.empty()) {
        metadata = readShotMetadata(source.png, recorder);
        if (source.file.empty()) source.file = findShotSource(*metadata, source.png, recorder);
        source.useSidecar = false;
    }
    if (isSceneFile(source.file)) return Document(std::move(source), std::nullopt, std::move(metadata), recorder);

    std::error_code errorCode;
    const bool isDirectory = fs::is_directory(source.file, errorCode);
    // Canonicalize, so that "kit/" and "." have a file name from which to derive sidecar and shot names.
    if (isDirectory) source.file = fs::canonical(source.file);
    const fs::path path = resolvePath("", source.file.string());
    DocumentLayer baseLayer{DocumentLayer::Role::Base, source.file.string(),
                            isDirectory ? makeGalleryDocument(path, assetCache) : makeModelDocument(path, assetCache)};
    return Document(std::move(source), std::move(baseLayer), std::move(metadata), recorder);
}

/// Returns each dependency that is read only because `--look` or `--set` references the file, directly or through a
/// model.
FileDependencies loadOptionFiles(const Document& document, AssetCache& assetCache) {
    ImportContext& context = assetCache.importContext();
    return context.collectDependencies([&] {
        for (const fs::path& path : document.listOptionPaths()) {
            if (!context.recorder.isFile(path) || !isModelFile(path)) continue;
            try {
                assetCache.loadModel(path);
            } catch (const Error&) {
                // `RenderScene` reports the error with its key path, if the model is used.
            }
        }
    });
}

RenderScene createRenderScene(Document& document, const AssetCache& assetCache) {
    return retryWithoutStaleKeys([&] { return RenderScene(document, assetCache); },
                                 [&](const KeyError& error) { return document.skipStaleEntries(error); });
}

}  // namespace

Warnings LoadedScene::collectWarnings() const {
    return concatenateLists(concatenateLists(sourceChanges, document.warnings()), renderScene.warnings());
}

Camera LoadedScene::resolveCamera(const std::string& name, ivec2 size) const {
    const std::optional<ShotMetadata>& metadata = document.shotMetadata();
    return name.empty() && metadata &&
                   getValueOrNull(metadata->settings, {"camera"}) == getValueOrNull(document.json(), {"camera"})
               ? metadata->shot.camera
               : resolveSceneCamera(renderScene, name, size);
}

void LoadedScene::checkOutputPath(const fs::path& output) const {
    checkOutputIsNotInput(output, collectKeys(recorder.getDependencies()));
}

LoadedScene loadScene(const DocumentSource& source, AssetCache assetCache, const DependencyRecorder& recorder) {
    assetCache.importContext().recorder = recorder;
    Document document = openDocument(source, assetCache);
    const std::optional<ShotMetadata>& metadata = document.shotMetadata();
    const FileDependencies optionFiles = metadata ? loadOptionFiles(document, assetCache) : FileDependencies();
    RenderScene renderScene = createRenderScene(document, assetCache);
    Warnings sourceChanges = metadata ? findSourceChanges(*metadata, document.source().png, document.source().file,
                                                          recorder.getDependencies(), optionFiles)
                                      : Warnings();
    return {std::move(document), std::move(renderScene), recorder, std::move(sourceChanges)};
}

}  // namespace celview
