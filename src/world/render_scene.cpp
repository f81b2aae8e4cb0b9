#include "world/render_scene.h"

#include <algorithm>
#include <cassert>

#include "core/parallel.h"
#include "world/unresolved_names.h"

namespace celview {

MeshBuildDesc RenderScene::makeMeshBuildDesc(const Scene& scene, const Piece& piece, const dmat4& transform) {
    MeshBuildDesc desc;
    desc.transform = transform;
    desc.model = loadModel(piece);
    for (const ModelMaterial& sourceMaterial : desc.model->materials) {
        const MaterialId id = materials_.findOrAddMaterial(scene, piece, sourceMaterial, assetCache_.importContext());
        const ResolvedMaterial& resolvedMaterial = materials_[id];
        const TextureBinding& baseTexture = resolvedMaterial.textures[kBaseTexture];
        desc.materialSlots.push_back({id, baseTexture.image != nullptr,
                                      resolvedMaterial.uvTransformDragging ? TextureBinding() : baseTexture,
                                      resolvedMaterial.material.alpha, resolvedMaterial.material.doubleSided,
                                      resolvedMaterial.hasOtherTextures()});
    }
    desc.partVisibility.assign(desc.model->parts.size() + desc.model->instances.size(), true);
    return desc;
}

/// Also loads tiles that the map does not use, so that an invalid path is reported immediately.
void RenderScene::loadModels(const Document& document, const Scene& scene) {
    KeyErrorList errors;
    for (const Piece* piece : scene.listPieces()) {
        try {
            loadModel(*piece);
        } catch (const Error& error) {
            const KeyPath key = piece->key + KeyPath{"model"};
            errors.add(key, error.what());
            if (!document.isSidecarKey(key)) break;
        }
    }
    errors.throwIfNotEmpty();
}

void RenderScene::checkNames(const Document& document, const Scene& scene) {
    const ModelLookup getModel = [this](const Piece& piece) { return loadModel(piece); };
    for (const KeyError& error : findUnresolvedNames(scene, getModel)) {
        if (!document.toleratesUnresolvedName(error.key)) throw KeyError(error);
        assetCache_.importContext().addWarning(document.formatError(error) +
                                               " (this name is ignored, and is preserved in the file)");
    }
    if (const std::string warning = describeUnmatchedParts(scene, getModel); !warning.empty())
        assetCache_.importContext().addWarning(warning);
}

TileMapGeometry RenderScene::buildTileMapGeometry(const Scene& scene) {
    TileMapGeometry tiles{scene.map, scene.layout, scene.listVisibleLayers(), {}};
    std::ranges::stable_sort(tiles.layers, {}, &TileLayer::level);

    // Also load the textures of tiles that the map does not use, so that an invalid path is reported immediately.
    for (const auto& [symbol, pieces] : scene.tiles) {
        for (const Piece& piece : pieces) makeMeshBuildDesc(scene, piece, dmat4(1));
    }
    std::vector<std::vector<MeshBuildDesc>> descs(scene.variantPieces.size());
    for (size_t variantId = 0; variantId < descs.size(); ++variantId) {
        if (std::ranges::count(scene.layout.hiddenTiles, scene.map->variants[variantId].symbol) > 0) continue;
        for (const Piece& piece : scene.variantPieces[variantId])
            descs[variantId].push_back(makeMeshBuildDesc(scene, piece, piece.computeTransform()));
    }

    const bool canReuseMeshes =
        chunkGrid_ && chunkGrid_->tiles().map == scene.map && scene_.layout.cellSize == scene.layout.cellSize;
    tiles.meshes = canReuseMeshes ? chunkGrid_->tiles().meshes : decltype(tiles.meshes)(descs.size());
    parallelFor(descs.size(), [&](size_t variantId) {
        std::shared_ptr<const TileMesh>& mesh = tiles.meshes[variantId];
        if (mesh && mesh->mesh().pieces() == descs[variantId]) return;
        mesh = descs[variantId].empty() ? nullptr : std::make_shared<TileMesh>(descs[variantId], scene.layout.cellSize);
    });
    return tiles;
}

std::vector<MeshInstance> RenderScene::buildMeshInstances(const Scene& scene, PosedMeshMap& posedMeshes) {
    const auto makeCacheKey = [](const MeshBuildDesc& desc) {
        std::vector<MaterialId> materialIds;
        for (const MeshBuildDesc::MaterialSlotDesc& slot : desc.materialSlots) materialIds.push_back(slot.materialId);
        return std::tuple(desc.model.get(), materialIds, desc.partVisibility, desc.animated);
    };
    std::map<decltype(makeCacheKey({})), std::shared_ptr<const Mesh>> meshes;
    for (const auto& [key, posedMesh] : posedMeshes_)
        meshes.emplace(makeCacheKey(posedMesh->mesh()->pieces()[0]), posedMesh->mesh());

    std::vector<MeshInstance> instances;
    for (const auto& [name, object] : scene.objects) {
        MeshBuildDesc desc = makeMeshBuildDesc(scene, object.piece, dmat4(1));
        const Clip* clip = findClip(object, *desc.model);
        desc.animated = clip != nullptr;
        desc.partVisibility = computePartVisibility(object, *desc.model);
        if (!object.properties.visible) continue;
        std::shared_ptr<const Mesh>& mesh = meshes[makeCacheKey(desc)];
        if (!mesh || mesh->pieces()[0] != desc) mesh = std::make_shared<Mesh>(std::vector{desc}, std::nullopt);
        const std::pair poseKey(mesh.get(), clip);
        std::shared_ptr<PosedMesh>& posedMesh = posedMeshes[poseKey];
        if (!posedMesh) {
            const auto previousEntry = posedMeshes_.find(poseKey);
            posedMesh =
                previousEntry != posedMeshes_.end() ? previousEntry->second : std::make_shared<PosedMesh>(mesh, clip);
        }
        instances.push_back({name, object, posedMesh, object.computeTransform(time_)});
    }
    return instances;
}

void RenderScene::setTime(double seconds) {
    assert(!std::isnan(seconds));
    if (std::exchange(time_, seconds) != seconds) evaluateAnimation();
}

void RenderScene::evaluateAnimation() {
    if (objectSummary_.dynamicIndices.empty()) return;
    for (const uint32_t index : objectSummary_.dynamicIndices) {
        MeshInstance& instance = instances_[index];
        if (instance.object.hasMotion()) instance.worldFromModel = instance.object.computeTransform(time_);
    }
    std::vector<PosedMesh*> animatedMeshes;
    for (const auto& [key, posedMesh] : posedMeshes_) {
        if (posedMesh->clip() != nullptr) animatedMeshes.push_back(posedMesh.get());
    }
    parallelFor(animatedMeshes.size(), [&](size_t i) { animatedMeshes[i]->setTime(time_); });
    dynamicObjects_ = buildObjectBatches(instances_, objectSummary_.dynamicIndices);
}

dmat4 RenderScene::computeInstanceTransform(const InstanceSet& instances, uint32_t index) const {
    if (instances.objects) return instances_[(*instances.objects)[index].objectIndex].worldFromModel;
    return tiles().layout.worldFromGrid() * makeAffineMatrix(dmat3(1), (*instances.tiles)[index].getOffset());
}

void RenderScene::applyEdits(const Document& document, const Json& edits, EditPhase phase) {
    Scene scene = document.buildScene(edits);
    try {
        loadModels(document, scene);
        checkNames(document, scene);
        materials_.updateMaterials(scene, assetCache_.importContext(), phase);
        TileMapGeometry tiles = buildTileMapGeometry(scene);
        PosedMeshMap posedMeshes;
        instances_ = buildMeshInstances(scene, posedMeshes);
        posedMeshes_ = std::move(posedMeshes);
        if (!chunkGrid_ || chunkGrid_->tiles() != tiles) chunkGrid_ = std::make_unique<TileChunkGrid>(std::move(tiles));
        scene_ = std::move(scene);
        objectSummary_ = summarizeObjects(scene_, instances_);
        staticObjects_ = buildObjectBatches(instances_, objectSummary_.staticIndices);
        dynamicObjects_ = {};
        static std::atomic<uint64_t> lastRevision{0};
        revision_ = ++lastRevision;
        evaluateAnimation();
    } catch (const Error& error) {
        if (chunkGrid_) materials_.updateMaterials(scene_, assetCache_.importContext(), phase);
        if (const auto* keyError = dynamic_cast<const KeyError*>(&error)) throw document.addSourceToMessages(*keyError);
        throw;
    }
}

}  // namespace celview
