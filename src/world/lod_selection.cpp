#include "world/lod_selection.h"

#include <algorithm>

namespace celview {

ivec2 selectExponentRange(const RenderScene& renderScene, const LodChain& lods, const LodUsage& usage) {
    // Simplifying a mesh costs as much as drawing it tens of times.
    constexpr size_t kMinCopyCount = 8;
    constexpr size_t kMaxUniqueTriangleCount = 200'000;
    constexpr size_t kMinSceneTriangleCountForFineLods = 2'000'000;
    const bool isRepeated = usage.copyCount >= kMinCopyCount;
    // The opaque and the transparent pass of an alpha-blended mesh must draw the same triangles.
    const bool isAlphaBlended = std::ranges::any_of(lods.source().submeshes, [&](const Submesh& submesh) {
        return renderScene.materials()[submesh.materialKey.materialId].material.alpha == AlphaMode::Blend;
    });
    if (renderScene.scene().settings.exact || isAlphaBlended ||
        (!isRepeated && lods.triangleCount() > kMaxUniqueTriangleCount))
        return ivec2(lods.getExponentRange(true).x);
    ivec2 range = lods.getExponentRange(isRepeated || (usage.isObject && renderScene.objectSummary().triangleCount >
                                                                             kMinSceneTriangleCountForFineLods));
    if (!usage.usesDistantLods) range.y = std::clamp(lods.distantExponent() - 1, range.x, range.y);
    return range;
}

int computeDistantExponentBias(const Chunk& chunk) {
    size_t instanceCount = 0;
    for (const Chunk::InstanceGroup& group : chunk.instanceGroups) instanceCount += group.instances.size();
    const double instancesPerCell =
        static_cast<double>(instanceCount) / (chunk.bounds.size().x * chunk.bounds.size().z);
    return instancesPerCell > 1 ? 2 : instancesPerCell > 0.3 ? 1 : 0;
}

}  // namespace celview
