#include "assets/asset_cache.h"

#include "assets/builtin_shapes.h"
#include "assets/gltf/gltf.h"
#include "assets/obj/obj.h"

namespace celview {
namespace {

using ModelReader = Model (*)(const fs::path&, ImportContext&);

/// Maps a file extension to its reader, which is null for a common but unsupported model format.
const std::map<std::string, ModelReader> kModelReaders{{".obj", readObj},  {".gltf", readGltf}, {".glb", readGltf},
                                                       {".vrm", readGltf}, {".fbx", nullptr},   {".blend", nullptr},
                                                       {".dae", nullptr},  {".stl", nullptr}};

Model readModel(const fs::path& file, ImportContext& context) {
    const std::string extension = getLowercaseExtension(file);
    if (isBuiltin(file) && extension.empty()) return makeBuiltinShape(file.string());
    if (!context.recorder.isFile(file))
        throw Error("{}: no such file; expected an OBJ, glTF or VRM model", file.string());
    const auto reader = kModelReaders.find(extension);
    if (reader == kModelReaders.end() || reader->second == nullptr) {
        throw Error("{}: unsupported model format \"{}\"; export it as glTF (.glb) or OBJ", file.string(), extension);
    }
    context.reportProgress(file, 0);
    Model model = reader->second(file, context);
    context.reportProgress(file, 1);
    return model;
}

}  // namespace

bool isModelFile(const fs::path& file) {
    return kModelReaders.contains(getLowercaseExtension(file));
}

std::shared_ptr<const Model> AssetCache::loadModel(const fs::path& file) {
    if (const auto found = models_.find(file); found != models_.end()) {
        if (!found->second.isUsed) context_.replayDependencies(found->second);
        return found->second.value;
    }
    return (models_[file] =
                context_.loadAndRecord<Model>([&] { return std::make_shared<const Model>(readModel(file, context_)); }))
        .value;
}

std::shared_ptr<const Model> AssetCache::loadModel(const Sprite& sprite) {
    const std::tuple sheetKey(sprite.tilesetFile.string(), sprite.tilesetName, sprite.image, sprite.margin.x,
                              sprite.margin.y);
    auto found = sprites_.find(sheetKey);
    if (found == sprites_.end())
        found = sprites_.emplace(sheetKey, SpriteModels{SpriteSheet(sprite, context_), {}}).first;
    std::shared_ptr<const Model>& spriteModel = found->second.models[sprite.index];
    if (!spriteModel) spriteModel = std::make_shared<const Model>(found->second.sheet.makeModel(sprite.index));
    return spriteModel;
}

AssetCache AssetCache::copyForReload() const {
    AssetCache reloadCache;
    reloadCache.context_ = context_.copyForReload();
    for (const auto& [file, cachedModel] : models_) {
        if (cachedModel.isUsed && reloadCache.context_.isUpToDate(cachedModel))
            (reloadCache.models_[file] = cachedModel).isUsed = false;
    }
    return reloadCache;
}

}  // namespace celview
