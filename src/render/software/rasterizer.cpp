#include "render/software/rasterizer.h"

#include <cassert>
#include <set>

namespace celview {
namespace {

constexpr size_t kMaxSlots = glsl::SAMPLE_SLOT_MASK;

/// A `SurfaceSample` stores neither texture coordinates nor hull width.
bool fitsSurfaceSample(const MaterialKey& materialKey, const ResolvedMaterial& resolvedMaterial) {
    return !materialKey.textured && !resolvedMaterial.hasOtherTextures() && resolvedMaterial.material.hullWidth == 0;
}

size_t getPixelIndex(ivec2 pixel, const View& view) {
    return static_cast<size_t>(pixel.y) * view.size.x + pixel.x;
}

/// Replaces each skinned draw with one draw for each of its objects, with that object's posed vertices.
std::vector<DrawCommand> poseOnCpu(std::span<const DrawCommand> draws, const RenderScene& renderScene) {
    const auto getPosedMesh = [&](const DrawCommand& draw, uint32_t index) {
        return renderScene.instances()[(*draw.instances->objects)[draw.firstInstance + index].objectIndex]
            .posedMesh.get();
    };
    std::set<const PosedMesh*> uniqueMeshes;
    for (const DrawCommand& draw : draws) {
        for (uint32_t i = 0; i < draw.instanceCount && draw.skin != nullptr; ++i)
            uniqueMeshes.insert(getPosedMesh(draw, i));
    }
    const std::vector posedMeshes(uniqueMeshes.begin(), uniqueMeshes.end());
    parallelFor(posedMeshes.size(), [&](size_t i) { posedMeshes[i]->vertices(); });
    std::vector<DrawCommand> posedDraws;
    for (const DrawCommand& draw : draws) {
        if (draw.skin == nullptr) posedDraws.push_back(draw);
        for (uint32_t i = 0; i < draw.instanceCount && draw.skin != nullptr; ++i) {
            DrawCommand& posedDraw = posedDraws.emplace_back(draw);
            posedDraw.vertices = &getPosedMesh(draw, i)->vertices();
            posedDraw.firstInstance += i;
            posedDraw.instanceCount = 1;
            posedDraw.skin = nullptr;
        }
    }
    return posedDraws;
}

}  // namespace

std::vector<DrawCommand> Rasterizer::extractDenseDraws(std::vector<DrawCommand>& draws, const RasterInputs& inputs,
                                                       size_t maxPixelsPerTriangle) {
    assert(maxPixelsPerTriangle > 0);
    const bool isShaded = !inputs.slopeBias;
    const auto getShadingPassId = [&](const DrawCommand& draw) -> std::optional<MaterialId> {
        const ResolvedMaterial& resolvedMaterial = inputs.renderScene.materials()[draw.materialKey().materialId];
        if (!resolvedMaterial.isOpaque() || (isShaded && !fitsSurfaceSample(draw.materialKey(), resolvedMaterial)))
            return std::nullopt;
        return isShaded ? draw.materialKey().materialId : 0;
    };
    std::map<MaterialId, size_t> triangleCounts;
    for (const DrawCommand& draw : draws) {
        if (const std::optional<MaterialId> slot = getShadingPassId(draw))
            triangleCounts[*slot] += draw.triangleCount();
    }
    std::vector<std::pair<MaterialId, size_t>> densestFirst(triangleCounts.begin(), triangleCounts.end());
    std::ranges::stable_sort(densestFirst, std::greater(), &std::pair<MaterialId, size_t>::second);
    // Each slot costs a shading pass over the image, and only the first replaces the driver's fill cost.
    constexpr size_t kExtraSlotDensityFactor = 3;
    const size_t minTriangleCount = getPixelIndex({0, inputs.view.size.y}, inputs.view) / maxPixelsPerTriangle;
    std::set<std::optional<MaterialId>> selectedPassIds;
    for (const auto& [slot, count] : densestFirst) {
        if (selectedPassIds.size() < kMaxSlots &&
            count > minTriangleCount * (selectedPassIds.empty() ? 1 : kExtraSlotDensityFactor))
            selectedPassIds.insert(slot);
    }

    const auto firstDense = std::stable_partition(draws.begin(), draws.end(), [&](const DrawCommand& draw) {
        return !selectedPassIds.contains(getShadingPassId(draw));
    });
    std::vector<DrawCommand> denseDraws(firstDense, draws.end());
    draws.erase(firstDense, draws.end());
    return poseOnCpu(denseDraws, inputs.renderScene);
}

std::vector<Rasterizer::MaterialCoverage> Rasterizer::rasterizeSamples(std::span<const DrawCommand> draws,
                                                                       const RasterInputs& inputs,
                                                                       std::span<SurfaceSample> samples) {
    assert(samples.size() == getPixelIndex({0, inputs.view.size.y}, inputs.view));
    std::vector<MaterialCoverage> coverages;
    Bins bins(inputs);
    const std::vector meshlets = meshlets_.getMeshlets(draws);
    for (size_t i = 0; i < draws.size(); ++i) {
        const MaterialId materialId = draws[i].materialKey().materialId;
        const auto coverageIndex =
            std::ranges::find(coverages, materialId, &MaterialCoverage::materialId) - coverages.begin();
        if (coverageIndex == std::ssize(coverages)) coverages.push_back({materialId, ScreenTileMask(inputs.view.size)});
        bins.add(draws[i], static_cast<int>(coverageIndex) + 1, *meshlets[i]);
    }
    assert(coverages.size() <= kMaxSlots);
    static_assert(BinRasterizer::kSize.x % ScreenTileMask::kTileSize == 0 &&
                      BinRasterizer::kSize.y % ScreenTileMask::kTileSize == 0,
                  "bins must align to screen tiles, so that no two threads write the same tile");
    bins.draw([&](const BinRasterizer& bin, std::span<const MeshletInstance> visibleInstances) {
        for (const MeshletInstance& instance : visibleInstances)
            coverages[instance.rasterDraw->slot - 1].tileMask.addRectangle(instance.screenBounds.min,
                                                                           instance.screenBounds.max);
        for (ivec2 offset(0); offset.y < bin.size().y; ++offset.y) {
            for (offset.x = 0; offset.x < bin.size().x; offset.x += ScreenTileMask::kTileSize) {
                const ivec2 pixel = bin.origin() + offset;
                if (std::ranges::any_of(
                        coverages, [&](const MaterialCoverage& coverage) { return coverage.tileMask.contains(pixel); }))
                    bin.resolve(offset, samples.subspan(getPixelIndex(pixel, inputs.view),
                                                        std::min(ScreenTileMask::kTileSize, bin.size().x - offset.x)));
            }
        }
    });
    return coverages;
}

std::vector<float> Rasterizer::rasterizeInverseDepth(std::span<const DrawCommand> draws, const RasterInputs& inputs) {
    Bins bins(inputs);
    const std::vector meshlets = meshlets_.getMeshlets(draws);
    for (size_t i = 0; i < draws.size(); ++i) bins.add(draws[i], 0, *meshlets[i]);
    std::vector<float> inverseDepths(getPixelIndex({0, inputs.view.size.y}, inputs.view));
    bins.draw([&](const BinRasterizer& bin, std::span<const MeshletInstance> /*visibleInstances*/) {
        for (ivec2 offset(0); offset.y < bin.size().y; ++offset.y)
            bin.resolve(
                offset,
                std::span(inverseDepths).subspan(getPixelIndex(bin.origin() + offset, inputs.view), bin.size().x));
    });
    return inverseDepths;
}

}  // namespace celview
