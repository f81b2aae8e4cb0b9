#include "document/document.h"

#include <algorithm>
#include <set>

#include "core/error_context.h"
#include "core/text.h"
#include "document/assignment.h"
#include "document/look_file.h"
#include "document/material_links.h"
#include "document/shot_paths.h"
#include "scene/schema.h"
#include "scene/tiled/tiled.h"

namespace celview {
namespace {

std::set<std::string> collectUsedMaterials(const Scene& scene) {
    std::set<std::string> names{kDefaultMaterial};
    const auto addParts = [&](const StringMap& parts) {
        for (const auto& [part, material] : parts) names.insert(material);
    };
    addParts(scene.parts);
    for (const Piece* piece : scene.listPieces()) {
        names.insert(piece->material);
        addParts(piece->parts);
    }
    return names;
}

}  // namespace

Document::Document(DocumentSource source, std::optional<DocumentLayer> baseLayer,
                   std::optional<ShotMetadata> shotMetadata, const DependencyRecorder& recorder)
    : source_(std::move(source)), shotMetadata_(std::move(shotMetadata)) {
    layers_.push_back(baseLayer ? std::move(*baseLayer) : readBaseLayer(source_.file, recorder));
    if (source_.useSidecar && recorder.isFile(sidecarPath()))
        layers_.push_back(readLayerFile(DocumentLayer::Role::Sidecar, sidecarPath(), recorder));
    for (const std::string& look : source_.looks) layers_.push_back(loadLookLayer(look, source_.file, recorder));
    for (const std::string& assignment : source_.assignments)
        layers_.push_back(makeAssignmentLayer(assignment, recorder));
    std::string shotError;
    if (shotMetadata_) layers_.insert(layers_.begin() + 1, makeShotLayer(shotError, recorder));
    extractTileMap();
    updateMergedJson();
    if (const Json tiledPath = getValueOrNull(mergedJson_, {"map", "tiled"}); !tiledPath.is_null())
        loadTiledMap(decodeAs<fs::path>(tiledPath), shotError, recorder);
    if (!shotError.empty()) throw Error("{}", shotError);
    if (layers_.size() > 1) validateOverrideLayers();
}

DocumentLayer Document::makeShotLayer(std::string& errorMessage, const DependencyRecorder& recorder) {
    // Move `map.layers` out temporarily, to avoid copying and comparing the rows.
    Json& baseDocument = layers_[0].patch;
    const bool hasRows = findValue(baseDocument, {"map", "layers"}) != nullptr;
    Json rows = hasRows ? std::move(baseDocument["map"]["layers"]) : Json();
    if (hasRows) baseDocument["map"].erase("layers");
    Json optionsPatch = Json::object();
    for (const DocumentLayer& layer : layers_) {
        if (layer.role == DocumentLayer::Role::Look || layer.role == DocumentLayer::Role::Assignment)
            appendPatch(optionsPatch, layer.patch);
    }
    ResolvedSettings resolvedSettings =
        resolveShotSettings(*shotMetadata_, source_.png, source_.file, baseDocument, optionsPatch, recorder);
    DocumentLayer layer{DocumentLayer::Role::Shot, source_.png.string(),
                        computeShotPatch(baseDocument, std::move(resolvedSettings.settings)),
                        std::move(resolvedSettings.warnings)};
    if (hasRows) baseDocument["map"]["layers"] = std::move(rows);
    errorMessage = resolvedSettings.error;
    return layer;
}

fs::path Document::sidecarPath() const {
    if (isBuiltin(source_.file)) return {};
    return fs::path(source_.file) += kSidecarSuffix;
}

bool Document::usesSidecar() const {
    return layers_.size() > 1 && layers_[1].role == DocumentLayer::Role::Sidecar;
}

bool Document::hasOptions() const {
    return layers_.back().isOption();
}

void Document::extractTileMap() {
    const Json emptyRows = Json::array();
    const Json* rows = &emptyRows;
    for (size_t i = 0; i < layers_.size(); ++i) {
        const Json* map = findValue(layers_[i].patch, {"map"});
        if (map == nullptr || (!map->is_null() && !map->contains("layers"))) continue;
        rows = map->is_null() ? &emptyRows : &(*map)["layers"];
        mapLayerIndex_ = i;
    }
    try {
        autotileCache_ = AutotileCache(std::make_shared<TileMap>(readTileMap(*rows)));
    } catch (Error& error) {
        addErrorContext(error, "{}: map.layers", layers_[mapLayerIndex_].source);
        throw;
    }
    if (mapLayerIndex_ > 0) overrideRows_ = rows->is_null() ? emptyRows : *rows;
    for (DocumentLayer& layer : layers_) {
        if (!layer.isOption() && findValue(layer.patch, {"map", "layers"}) != nullptr)
            layer.patch["map"].erase("layers");
    }
}

void Document::loadTiledMap(const fs::path& file, std::string& shotError, const DependencyRecorder& recorder) {
    TiledImport tiledImport = importTiled(file, mergedJson_, recorder);
    warnings_ = concatenateLists(warnings_, tiledImport.warnings);
    autotileCache_ = AutotileCache(std::make_shared<TileMap>(std::move(tiledImport.map)));
    // A Tiled map that is opened directly has no scene file to define its materials, so the empty `materials` entries
    // are retained.
    if (resolvePath("", source_.file.string()) != file) tiledImport.document.erase("materials");
    // The imported keys become part of the base layer, and the base file takes precedence.
    layers_[0].patch = applyMergePatch(std::move(tiledImport.document), layers_[0].patch);
    if (shotMetadata_) layers_[1] = makeShotLayer(shotError, recorder);
    updateMergedJson();
}

Json Document::mergeLayers(size_t layerCount) const {
    Json result = Json::object();
    for (size_t i = 0; i < layerCount; ++i) result.merge_patch(layers_[i].patch);
    if (result.contains("map")) result["map"].erase("layers");
    return result;
}

Scene Document::buildScene(const Json& edits) const {
    try {
        Scene scene = readScene(applyMergePatch(mergedJson_, edits), autotileCache_);
        const Json* baseCameras = findValue(layers_[0].patch, {"cameras"});
        for (const auto& [name, camera] : scene.cameras) {
            if (scene.camera.empty() && baseCameras != nullptr && baseCameras->contains(name)) scene.camera = name;
        }
        return scene;
    } catch (const KeyError& error) {
        throw addSourceToMessages(error);
    }
}

size_t Document::findLayerByKey(KeyPath key) const {
    if (key.size() > 1 && key[0] == "map" && key[1] == "layers") return mapLayerIndex_;
    for (; !key.empty(); key.pop_back()) {
        for (size_t i = layers_.size(); i-- > 0;) {
            if (findValue(layers_[i].patch, key) != nullptr) return i;
        }
    }
    return 0;
}

std::string Document::formatError(const KeyError& error) const {
    const std::string& source = layers_[findLayerByKey(error.key)].source;
    // The base layer of a directly opened model is generated, so omit its key from the message.
    if (source == source_.file.string() && !isSceneFile(source)) return error.what();
    return fmt::format("{}: {}: {}", source, formatKeyPath(error.key), error.what());
}

KeyError Document::addSourceToMessages(const KeyError& error) const {
    KeyError result(error.key, formatError(error));
    for (const KeyError& additionalError : error.additionalErrors)
        result.additionalErrors.emplace_back(additionalError.key, formatError(additionalError));
    return result;
}

bool Document::isSidecarKey(const KeyPath& key) const {
    return usesSidecar() && findLayerByKey(key) == 1 && findValue(layers_[1].patch, key) != nullptr;
}

bool Document::toleratesUnresolvedName(const KeyPath& key) const {
    const DocumentLayer& layer = layers_[findLayerByKey(key)];
    const bool isFromShot =
        shotMetadata_ && (layer.role == DocumentLayer::Role::Shot || layer.role == DocumentLayer::Role::Base);
    // A look, or a live edit that applies a look, may reference the materials of other models.
    const bool isLookLink = key[key.size() - 2] == "parts" &&
                            (layer.role == DocumentLayer::Role::Look || findValue(layer.patch, key) == nullptr);
    return source_.toleratesUnresolvedNames || isSidecarKey(key) || isFromShot || isLookLink;
}

bool Document::skipStaleEntries(const KeyError& error) {
    bool skippedAny = false;
    for (const KeyError& staleError : error.listErrors()) {
        if (!isSidecarKey(staleError.key)) continue;
        warnings_.push_back(fmt::format("{} (this entry is skipped, but remains in the file)", staleError.what()));
        eraseValue(layers_[1].patch, staleError.key);
        skippedAny = true;
    }
    if (skippedAny) updateMergedJson();
    return skippedAny;
}

Warnings Document::findUnusedMaterials(const DocumentLayer& layer, const Scene& scene) const {
    const Json materials = getValueOrNull(layer.patch, {"materials"});
    if (!materials.is_object() || getLowercaseExtension(layer.source) == ".png") return {};
    const std::set<std::string> usedMaterials = collectUsedMaterials(scene);
    Warnings warnings;
    for (const auto& [name, material] : materials.items()) {
        if (!usedMaterials.contains(name) && findValue(basePatch(), {"materials", name}) == nullptr)
            warnings.push_back(
                fmt::format("{}: materials.{}: the scene does not use this material", layer.source, name));
    }
    return warnings;
}

void Document::validateOverrideLayers() {
    for (size_t i = 1; i < layers_.size(); ++i) {
        if (layers_[i].role == DocumentLayer::Role::Look) removeUnmatchedOverrides(layers_[i], mergeLayers(i));
        warnings_ = concatenateLists(warnings_, layers_[i].warnings);
    }
    updateMergedJson();
    try {
        const Scene scene =
            retryWithoutStaleKeys([&] { return readScene(mergedJson_, autotileCache_); },
                                  [&](const KeyError& error) { return skipStaleEntries(addSourceToMessages(error)); });
        for (size_t i = 1; i < layers_.size(); ++i)
            warnings_ = concatenateLists(warnings_, findUnusedMaterials(layers_[i], scene));
    } catch (const KeyError&) {
        // `buildScene` reports the error, unless its `edits` make the document valid.
    }
}

Json Document::readLook(const std::string& look, Warnings& warnings, const DependencyRecorder& recorder) const {
    DocumentLayer layer = loadLookLayer(look, source_.file, recorder);
    removeUnmatchedOverrides(layer, mergedJson_);
    warnings = concatenateLists(warnings, layer.warnings);
    return std::move(layer.patch);
}

std::vector<fs::path> Document::listOptionPaths() const {
    std::vector<fs::path> paths(source_.looks.begin(), source_.looks.end());
    for (const DocumentLayer& layer : layers_) {
        if (layer.role != DocumentLayer::Role::Look && layer.role != DocumentLayer::Role::Assignment) continue;
        Json patch = layer.patch;
        visitPaths(patch, [&](const KeyPath& /*key*/, const std::string& path) { paths.emplace_back(path); });
    }
    return paths;
}

std::vector<fs::path> Document::listLayerFiles() const {
    std::vector<fs::path> files;
    if (source_.useSidecar && !sidecarPath().empty()) files.push_back(sidecarPath());
    for (const DocumentLayer& layer : layers_) {
        if (layer.role == DocumentLayer::Role::Look && !isBuiltin(layer.source) &&
            getLowercaseExtension(layer.source) != ".png")
            files.emplace_back(layer.source);
    }
    return files;
}

size_t Document::findLayer(const fs::path& file) const {
    for (size_t i = layers_.size(); i-- > 1;) {
        if (layers_[i].source == file.string()) return i;
    }
    return layers_.size();
}

Json Document::getLayerPatch(const fs::path& file) const {
    const size_t index = findLayer(file);
    return index < layers_.size() ? layers_[index].patch : Json::object();
}

void Document::setLayerPatch(const fs::path& file, Json patch) {
    if (findLayer(file) == layers_.size()) {
        layers_.insert(layers_.begin() + 1, {DocumentLayer::Role::Sidecar, file.string(), {}});
        if (mapLayerIndex_ > 0) ++mapLayerIndex_;
    }
    layers_[findLayer(file)].patch = std::move(patch);
    updateMergedJson();
}

Json Document::mergeLayersBelow(const fs::path& file) const {
    if (const size_t index = findLayer(file); index < layers_.size()) return mergeLayers(index);
    return mergeLayers(file != sidecarPath() && usesSidecar() ? 2 : 1);
}

}  // namespace celview
