#pragma once

#include "document/document.h"
#include "world/object_batches.h"
#include "world/object_summary.h"
#include "world/tile_chunk_grid.h"

namespace celview {

/// A scene with its meshes, materials and animation state. Unchanged geometry is reused across edits.
///
/// Const access changes no observable state, but fills lazy caches: chunks, levels of detail, and skinned and hull
/// vertices. Const access is therefore not thread-safe.
class RenderScene {
public:
    /// `assetCache` may already contain some of the models.
    explicit RenderScene(const Document& document, AssetCache assetCache = {}, const Json& edits = Json::object())
        : assetCache_(std::move(assetCache)) {
        applyEdits(document, edits);
    }

    /// Provides the strong exception guarantee. The message of a thrown `KeyError` includes its source location.
    void applyEdits(const Document& document, const Json& edits, EditPhase phase = EditPhase::Committed);

    /// Evaluates object transforms and skeletal animation at `seconds`. Call it before rendering a frame at that time.
    void setTime(double seconds);
    /// The longest animation period in seconds; 0 for a static scene.
    double computeAnimationPeriod() const { return objectSummary_.animationPeriod; }

    const Scene& scene() const { return scene_; }
    const MaterialTable& materials() const { return materials_; }
    const std::vector<MeshInstance>& instances() const { return instances_; }
    const ObjectBatches& staticObjects() const { return staticObjects_; }
    const ObjectBatches& dynamicObjects() const { return dynamicObjects_; }
    const ObjectSummary& objectSummary() const { return objectSummary_; }
    /// The transform from the mesh's local space to world space, of element `index` of `instances`.
    dmat4 computeInstanceTransform(const InstanceSet& instances, uint32_t index) const;
    /// Changes with each `applyEdits`, and is unique among all scenes.
    uint64_t revision() const { return revision_; }
    std::shared_ptr<const Model> loadModel(const Piece& piece) {
        return piece.sprite ? assetCache_.loadModel(*piece.sprite) : assetCache_.loadModel(piece.model);
    }
    const AssetCache& assetCache() const { return assetCache_; }
    const TileMapGeometry& tiles() const { return chunkGrid_->tiles(); }
    const TileChunkGrid& chunkGrid() const { return *chunkGrid_; }
    /// The animation time in seconds of the current poses and transforms.
    double time() const { return time_; }
    const Warnings& warnings() const { return assetCache_.importContext().warnings(); }

private:
    using PosedMeshMap = std::map<std::pair<const Mesh*, const Clip*>, std::shared_ptr<PosedMesh>>;

    MeshBuildDesc makeMeshBuildDesc(const Scene& scene, const Piece& piece, const dmat4& transform);
    void loadModels(const Document& document, const Scene& scene);
    void checkNames(const Document& document, const Scene& scene);
    TileMapGeometry buildTileMapGeometry(const Scene& scene);
    /// Adds the posed meshes that the returned instances reference to `posedMeshes`.
    std::vector<MeshInstance> buildMeshInstances(const Scene& scene, PosedMeshMap& posedMeshes);
    void evaluateAnimation();

    Scene scene_;
    AssetCache assetCache_;
    MaterialTable materials_;
    std::unique_ptr<const TileChunkGrid> chunkGrid_;
    std::vector<MeshInstance> instances_;
    /// The only mutable references to the posed meshes of `instances_`.
    PosedMeshMap posedMeshes_;
    ObjectSummary objectSummary_;
    ObjectBatches staticObjects_;
    ObjectBatches dynamicObjects_;
    uint64_t revision_ = 0;
    double time_ = 0;
};

}  // namespace celview
