#include "render/software/bins.h"

#include "core/parallel.h"
#include "world/frustum.h"

namespace celview {
namespace {

/// `worldFromVector` is the identity for tiles, whose normals are in world space.
RasterDraw makeRasterDraw(const DrawCommand& draw, int slot, const dmat4& worldFromLocal, const dmat3& worldFromVector,
                          double componentScale, const RasterInputs& inputs) {
    const Material& material = inputs.renderScene.materials()[draw.materialKey().materialId].material;
    return {.draw = &draw,
            .projector = ScreenProjector(inputs.view, worldFromLocal),
            .slot = slot,
            .mirrored = draw.mirrored,
            .doubleSided = material.doubleSided || inputs.slopeBias,
            .faceted = material.faceted,
            .worldFromNormal =
                worldFromVector != dmat3(1) ? std::optional(mat3(computeNormalMatrix(worldFromVector))) : std::nullopt,
            .worldFromLocal = mat3(worldFromLocal),
            .componentScale = static_cast<float>(componentScale / (inputs.view.farPlane - inputs.view.nearPlane))};
}

}  // namespace

Bins::Bins(const RasterInputs& inputs)
    : inputs_(inputs),
      binCount_((inputs.view.size + BinRasterizer::kSize - 1) / BinRasterizer::kSize),
      bins_(static_cast<size_t>(binCount_.x) * binCount_.y) {}

void Bins::add(const DrawCommand& draw, int slot, std::span<const Meshlet> meshlets) {
    const DrawList& list = inputs_.drawList;
    const bool hasTiles = draw.instances->tiles != nullptr;
    if (hasTiles && draw.nodes.group == nullptr) {
        const RasterDraw& rasterDraw = rasterDraws_.emplace_back(makeRasterDraw(
            draw, slot, list.worldFromTiles, dmat3(1), computeMaxAxisScale(dmat3(list.worldFromTiles)), inputs_));
        return addMeshlets(rasterDraw, list.worldFromTiles, meshlets,
                           std::span(*draw.instances->tiles).subspan(draw.firstInstance, draw.instanceCount),
                           list.originCell);
    }
    for (uint32_t i = draw.firstInstance; i < draw.firstInstance + draw.instanceCount; ++i) {
        const dmat4 worldFromInstance = inputs_.renderScene.computeInstanceTransform(*draw.instances, i);
        for (uint32_t node = draw.nodes.first; node < draw.nodes.first + draw.nodes.count; ++node) {
            const MeshTransform transform =
                draw.nodes.group != nullptr ? draw.nodes.group->transforms[node] : MeshTransform();
            const dmat4 worldFromLocal = worldFromInstance * dmat4(transform.localFromMesh);
            const dmat3 worldFromVector =
                (hasTiles ? dmat3(1) : dmat3(worldFromInstance)) * transform.getPieceFromMesh();
            const double componentScale = computeMaxAxisScale(dmat3(worldFromInstance)) * transform.componentScale;
            const RasterDraw& rasterDraw = rasterDraws_.emplace_back(
                makeRasterDraw(draw, slot, worldFromLocal, worldFromVector, componentScale, inputs_));
            addMeshlets(rasterDraw, worldFromLocal, meshlets, std::array{TileInstance()}, ivec2(0));
        }
    }
}

void Bins::addMeshlets(const RasterDraw& rasterDraw, const dmat4& worldFromLocal, std::span<const Meshlet> meshlets,
                       std::span<const TileInstance> tiles, ivec2 originCell) {
    std::optional<Frustum> frustum;
    for (const Meshlet& meshlet : meshlets) {
        const glm::mat3x4 projectedExtent = rasterDraw.projector.projectHalfExtents(meshlet.bounds);
        const vec3 center(meshlet.bounds.center());
        for (const TileInstance& tile : tiles) {
            const vec3 offset(tile.getOffset(originCell));
            const std::optional<ScreenBounds> screenBounds =
                rasterDraw.projector.projectBounds(center + offset, projectedExtent);
            if (!screenBounds && !frustum) frustum.emplace(inputs_.view, worldFromLocal);
            if (screenBounds ? !screenBounds->empty() : frustum->intersectsBox(meshlet.bounds.translateBy(offset)))
                add({&rasterDraw, &meshlet, offset, screenBounds.value_or(rasterDraw.projector.getFullScreenBounds())});
        }
    }
}

void Bins::add(const MeshletInstance& instance) {
    const ScreenBounds& screenBounds = instance.screenBounds;
    for (int y = screenBounds.min.y / BinRasterizer::kSize.y; y <= screenBounds.max.y / BinRasterizer::kSize.y; ++y) {
        for (int x = screenBounds.min.x / BinRasterizer::kSize.x; x <= screenBounds.max.x / BinRasterizer::kSize.x;
             ++x) {
            const ivec2 binOrigin = ivec2(x, y) * BinRasterizer::kSize;
            bins_[y * binCount_.x + x].emplace_back(instance).screenBounds = {
                glm::max(screenBounds.min, binOrigin), glm::min(screenBounds.max, binOrigin + BinRasterizer::kSize - 1),
                screenBounds.inverseDepth};
        }
    }
}

void Bins::draw(const BinCallback& onBinRasterized) {
    const View& view = inputs_.view;
    const DepthParams depthParams{view.orthographic ? 0 : static_cast<float>(view.nearPlane / view.farPlane),
                                  view.getDepthBiasStep(inputs_.imageHeight), inputs_.slopeBias.value_or(0)};
    parallelFor<BinRasterizer>(bins_.size(), [&](size_t bin, BinRasterizer& binRasterizer) {
        std::vector<MeshletInstance>& instances = bins_[bin];
        if (instances.empty()) return;
        const ivec2 binOrigin = ivec2(bin % binCount_.x, bin / binCount_.x) * BinRasterizer::kSize;
        binRasterizer.reset(binOrigin, glm::min(BinRasterizer::kSize, view.size - binOrigin), depthParams);
        std::ranges::stable_sort(instances, std::greater(),
                                 [](const MeshletInstance& instance) { return instance.screenBounds.inverseDepth; });
        size_t visibleCount = 0;
        for (const MeshletInstance& instance : instances) {
            if (binRasterizer.draw(instance)) instances[visibleCount++] = instance;
        }
        onBinRasterized(binRasterizer, std::span(instances).first(visibleCount));
    });
}

}  // namespace celview
