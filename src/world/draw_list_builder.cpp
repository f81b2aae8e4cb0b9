#include "world/draw_list_builder.h"

#include <algorithm>
#include <cassert>

#include "world/draw_sorting.h"
#include "world/lod_selection.h"
#include "world/scene_bounds.h"

namespace celview {
namespace {

/// The instances of one mesh, and the passes that draw them.
struct Drawable {
    const Mesh* mesh;
    const LodChain* lods;
    std::span<const InstancedMesh> instancedMeshes;
    const InstanceSet* instances;
    double scale = 1;
    bool mirrored = false;
    bool isGround = false;
    bool drawsSurfaces = true;
    bool drawsHullsAndBlending = false;
    bool hasXray = false;
    int distantExponentBias = 0;
};

/// A visible range, before its level of detail is looked up.
struct PendingDraw {
    uint32_t drawableIndex;
    const LodChain* lods;
    VisibleRange range;
    NodeRange nodes;
};

/// The eye, unless the view is orthographic and `nearPlane` is so large that positions would lose precision.
dvec3 selectObjectOrigin(const View& view) {
    constexpr double kMaxDistancePixels = 1e4;
    const bool isEyeDistant = view.orthographic && std::abs(view.nearPlane) > kMaxDistancePixels * view.pixelSize().y;
    return isEyeDistant ? view.eye + view.axes * dvec3((view.windowMin + view.windowMax) / 2.0, view.nearPlane)
                        : view.eye;
}

class DrawListBuilder {
public:
    DrawListBuilder(const RenderScene& renderScene, const View& view, int imageHeight, const DrawListOptions& options)
        : renderScene_(renderScene), materials_(renderScene.materials()), view_(view), options_(options) {
        const int margin =
            static_cast<int>(std::min(std::ceil(materials_.findMaxHullWidth(HullSpace::Clip) * imageHeight), 1e6));
        hullView_ = view.getSubview(dvec2(-margin), view.size + 2 * margin);
        hullView_.padding = computeHullExtent(renderScene);
    }

    DrawList buildList() && {
        if (options_.mobility != MobilityFilter::Dynamic) {
            addTiles();
            addObjects(renderScene_.staticObjects());
        }
        if (options_.mobility != MobilityFilter::Static) addObjects(renderScene_.dynamicObjects());
        list_.objectOrigin = selectObjectOrigin(view_);
        list_.poseTexels = renderScene_.dynamicObjects().poseTexels;

        if (options_.lodWait == LodWait::Block) buildMissingLevels();
        list_.mainQueue.surfaces.reserve(2 * pendingDraws_.size());
        for (const PendingDraw& pendingDraw : pendingDraws_) appendCommands(pendingDraw);
        for (RenderQueue* queue : {&list_.mainQueue, &list_.xrayQueue}) {
            sortByState(materials_, queue->surfaces);
            sortByState(materials_, queue->hulls);
        }
        sortTransparentDraws(renderScene_, view_, list_);
        return std::move(list_);
    }

private:
    const Material& getMaterial(const Submesh& submesh) const {
        return materials_[submesh.materialKey.materialId].material;
    }
    /// Hulls come from other chunks than surfaces, and must not be at a finer level of detail.
    bool hasHull(const Mesh& mesh) const {
        return mesh.hasSubmesh([&](const Submesh& submesh) { return getMaterial(submesh).hullWidth > 0; });
    }
    bool isAlphaBlended(const Submesh& submesh) const { return getMaterial(submesh).alpha == AlphaMode::Blend; }

    void addTiles() {
        const TileChunkGrid& grid = renderScene_.chunkGrid();
        if (grid.bounds().empty()) return;
        const MapLayout& layout = grid.tiles().layout;
        const dvec3 nearestPoint = glm::clamp(view_.eye, grid.bounds().min, grid.bounds().max);
        const dvec3 nearestCell = glm::round((nearestPoint - dvec3(layout.worldFromGrid()[3])) / layout.cellSize);
        list_.originCell =
            glm::clamp(dvec2(nearestCell.x, nearestCell.z), 0.0, double{std::numeric_limits<int>::max()});
        list_.worldFromTiles =
            layout.worldFromGrid() * makeAffineMatrix(dmat3(1), {list_.originCell.x, 0, list_.originCell.y});

        const Settings& settings = renderScene_.scene().settings;
        const RangeCuller culler(view_, layout.worldFromGrid());
        const ChunkDetail detail = settings.exact || (settings.needsTileBorderIds() && !options_.depthOnly)
                                       ? ChunkDetail::Unculled
                                       : ChunkDetail::Merged;
        const VisibleChunks visibleChunks = grid.collectVisibleChunks(culler, detail, options_.lodWait);
        list_.isComplete = visibleChunks.isComplete;
        for (const Chunk* chunk : visibleChunks.chunks) {
            const int exponentBias = computeDistantExponentBias(*chunk);
            for (const Chunk::InstanceGroup& group : chunk->instanceGroups) {
                const Mesh& mesh = grid.tiles().meshes[group.variantId]->mesh();
                const dvec3 size = mesh.bounds().size() * layout.cellSize;
                addDrawable({.mesh = &mesh,
                             .lods = group.lods,
                             .instancedMeshes = mesh.instancedMeshes(),
                             .instances = &group.instances,
                             .isGround = size.y < 0.15 * std::min(size.x, size.z),
                             .distantExponentBias = hasHull(mesh) ? 0 : exponentBias},
                            culler);
            }
            for (const Chunk::StaticBatch& batch : chunk->staticBatches) addStaticBatch(batch, culler);
        }
        if (!options_.depthOnly) addTileHullsAndBlending();
    }

    void addStaticBatch(const Chunk::StaticBatch& batch, const RangeCuller& culler) {
        const auto depth = static_cast<float>(culler.computeDepthRange(batch.origin.tree.bounds()).y);
        for (const Submesh& submesh : batch.mesh.submeshes) {
            if (!submesh.indices->empty())
                list_.mainQueue.surfaces.push_back({.vertices = &batch.mesh.vertices,
                                                    .submesh = &submesh,
                                                    .instances = &batch.origin,
                                                    .depth = depth,
                                                    .isGround = true});
        }
    }

    /// Uses unculled chunks: the hull of an occluded face can be visible, and alpha-blended tiles are sorted
    /// individually.
    void addTileHullsAndBlending() {
        const TileMapGeometry& tiles = renderScene_.tiles();
        const auto hasHullOrBlending = [&](const std::shared_ptr<const TileMesh>& tileMesh) {
            return tileMesh && tileMesh->mesh().hasSubmesh([&](const Submesh& submesh) {
                return getMaterial(submesh).hullWidth > 0 || isAlphaBlended(submesh);
            });
        };
        if (std::ranges::none_of(tiles.meshes, hasHullOrBlending)) return;
        const RangeCuller culler(hullView_, tiles.layout.worldFromGrid());
        for (const Chunk* chunk : renderScene_.chunkGrid().collectVisibleChunks(culler, ChunkDetail::Unculled).chunks) {
            for (const Chunk::InstanceGroup& group : chunk->instanceGroups) {
                if (!hasHullOrBlending(tiles.meshes[group.variantId])) continue;
                const Mesh& mesh = tiles.meshes[group.variantId]->mesh();
                addDrawable({.mesh = &mesh,
                             .lods = &mesh.lods(),
                             .instancedMeshes = mesh.instancedMeshes(),
                             .instances = &group.instances,
                             .drawsSurfaces = false,
                             .drawsHullsAndBlending = true},
                            culler);
            }
        }
    }

    void addObjects(const ObjectBatches& objects) {
        const RangeCuller culler(hullView_, dmat4(1));
        for (const ObjectBatch& batch : objects.batches) {
            const Mesh& mesh = *batch.posedMesh->mesh();
            const bool hasXray =
                mesh.hasSubmesh([&](const Submesh& submesh) { return getMaterial(submesh).xrayMode != XrayMode::Off; });
            addDrawable({.mesh = &mesh,
                         .lods = &mesh.lods(),
                         .instancedMeshes = batch.posedMesh->instancedMeshes(),
                         .instances = &batch.instances,
                         .scale = batch.maxScale,
                         .mirrored = batch.mirrored,
                         .drawsHullsAndBlending = !options_.depthOnly,
                         .hasXray = hasXray},
                        culler);
            if (!hasXray) continue;
            for (const VisibleRange& range : ranges_) addXrayBounds(batch.instances, range);
        }
    }

    void addXrayBounds(const InstanceSet& instances, const VisibleRange& range) {
        constexpr size_t kMaxSeparateBoxes = 256;
        if (instances.size() > kMaxSeparateBoxes) return list_.xrayBounds.push_back(instances.tree.bounds());
        for (const ObjectInstance& object : std::span(*instances.objects).subspan(range.first, range.count))
            list_.xrayBounds.push_back(renderScene_.instances()[object.objectIndex].computeBounds());
    }

    ivec2 getExponentRange(const Drawable& drawable, const LodChain& lods, size_t copyCount) const {
        // Skinning invalidates the error measured in the rest pose, so skinned meshes are not simplified.
        if (drawable.mesh->skin() != nullptr) return ivec2(lods.getExponentRange(true).x);
        return selectExponentRange(renderScene_, lods,
                                   {copyCount, drawable.instances->objects != nullptr, options_.usesDistantLods});
    }

    /// Stores the visible ranges of the instances in `ranges_`.
    void addDrawable(const Drawable& drawable, const RangeCuller& culler) {
        const auto drawableIndex = static_cast<uint32_t>(drawables_.size());
        drawables_.push_back(drawable);
        const ivec2 exponentRange = getExponentRange(drawable, *drawable.lods, drawable.instances->size());
        constexpr ivec2 kUnclampedRange{-200, 200};
        ranges_.clear();
        culler.collectRanges(drawable.instances->tree, drawable.scale,
                             drawable.instancedMeshes.empty() ? exponentRange : kUnclampedRange, ranges_);
        for (const VisibleRange& range : ranges_) {
            pendingDraws_.push_back({drawableIndex, drawable.lods, range, {}});
            const bool isDistant = range.pixelExponent >= drawable.lods->distantExponent();
            setExponent(pendingDraws_.back(), range.pixelExponent + (isDistant ? drawable.distantExponentBias : 0),
                        exponentRange);
            for (const InstancedMesh& instancedMesh : drawable.instancedMeshes)
                addNodes(drawableIndex, instancedMesh, range);
        }
    }

    /// The first exponent of `exponentRange` selects the source mesh.
    static void setExponent(PendingDraw& draw, int exponent, ivec2 exponentRange) {
        draw.range.pixelExponent =
            exponent <= exponentRange.x ? std::numeric_limits<int>::min() : std::min(exponent, exponentRange.y);
    }

    /// Culls nodes per instance for up to `kMaxCulledInstanceCount` instances. Above that count, all nodes are drawn.
    void addNodes(uint32_t drawableIndex, const InstancedMesh& instancedMesh, const VisibleRange& range) {
        constexpr size_t kMaxCulledInstanceCount = 4;
        const Drawable& drawable = drawables_[drawableIndex];
        const LodChain* lods = instancedMesh.lods.get();
        const ivec2 exponentRange =
            getExponentRange(drawable, *lods, drawable.instances->size() * instancedMesh.instances.size());
        for (const NodeGroup& group : instancedMesh.groups) {
            if (drawable.instances->size() > kMaxCulledInstanceCount) {
                pendingDraws_.push_back(
                    {drawableIndex, lods, range, {&group, 0, static_cast<uint32_t>(group.transforms.size())}});
                setExponent(pendingDraws_.back(),
                            range.pixelExponent - std::clamp(std::ilogb(1.999 * group.maxScale), -200, 200),
                            exponentRange);
                continue;
            }
            for (uint32_t i = range.first; i < range.first + range.count; ++i) {
                std::vector<VisibleRange> nodeRanges;
                RangeCuller(hullView_, renderScene_.computeInstanceTransform(*drawable.instances, i))
                    .collectRanges(group.tree, drawable.scale * group.maxScale, exponentRange, nodeRanges);
                for (const VisibleRange& nodes : nodeRanges) {
                    pendingDraws_.push_back(
                        {drawableIndex, lods, {i, 1, 0, nodes.minDepth}, {&group, nodes.first, nodes.count}});
                    setExponent(pendingDraws_.back(), nodes.pixelExponent, exponentRange);
                }
            }
        }
    }

    void buildMissingLevels() const {
        std::vector<std::pair<const LodChain*, int>> levels;
        for (const PendingDraw& draw : pendingDraws_) {
            if (draw.lods->findLevel(draw.range.pixelExponent) == nullptr)
                levels.emplace_back(draw.lods, draw.range.pixelExponent);
        }
        std::ranges::sort(levels);
        levels.erase(std::unique(levels.begin(), levels.end()), levels.end());
        parallelFor(levels.size(), [&](size_t i) { levels[i].first->getLevel(levels[i].second); });
    }

    void appendCommands(const PendingDraw& pendingDraw) {
        const auto& [drawableIndex, lods, range, nodes] = pendingDraw;
        const Drawable& drawable = drawables_[drawableIndex];
        const MeshLod* lod = lods->findLevel(range.pixelExponent);
        if (lod == nullptr) {
            lod = &lods->requestLevel(range.pixelExponent);
            list_.isComplete = false;
        }
        const Skin* skin = drawable.mesh->skin();
        RenderQueue& queue = drawable.hasXray ? list_.xrayQueue : list_.mainQueue;
        for (const Submesh& submesh : lod->submeshes) {
            if (submesh.indices->empty()) continue;
            const DrawCommand draw{skin != nullptr ? &skin->bindVertices() : &lod->vertices,
                                   &submesh,
                                   drawable.instances,
                                   range.first,
                                   range.count,
                                   nodes,
                                   skin,
                                   static_cast<float>(range.minDepth),
                                   drawable.mirrored != (nodes.group != nullptr && nodes.group->mirrored),
                                   drawable.isGround};
            if (drawable.drawsSurfaces) queue.surfaces.push_back(draw);
            if (!drawable.drawsHullsAndBlending) continue;
            if (isAlphaBlended(submesh)) list_.transparentDraws.push_back(draw);
            if (getMaterial(submesh).hullWidth > 0)
                queue.hulls.emplace_back(draw).vertices = &drawable.mesh->getHullVertices(*lod);
        }
    }

    const RenderScene& renderScene_;
    const MaterialTable& materials_;
    View view_;
    /// `view_` expanded to include geometry of which only the hull is visible.
    View hullView_;
    DrawListOptions options_;
    std::vector<Drawable> drawables_;
    std::vector<PendingDraw> pendingDraws_;
    std::vector<VisibleRange> ranges_;
    DrawList list_;
};

}  // namespace

DrawList buildDrawList(const RenderScene& renderScene, const View& view, int imageHeight,
                       const DrawListOptions& options) {
    assert(imageHeight > 0);
    return DrawListBuilder(renderScene, view, imageHeight, options).buildList();
}

}  // namespace celview
