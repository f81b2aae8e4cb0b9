#include "world/face_occlusion_cache.h"

#include <cassert>

namespace celview {

FaceOcclusion FaceOcclusionCache::getOcclusion(const TileMapGeometry& tiles, TileVariantId variantId,
                                               TileVariantId neighborId, const dvec3& offset) {
    assert(tiles.meshes[variantId] && tiles.meshes[neighborId]);
    const std::lock_guard lock(mutex_);
    const auto [entry, inserted] = entries_.try_emplace({variantId, neighborId, offset.x, offset.y, offset.z});
    if (inserted) entry->second = tiles.meshes[variantId]->computeOcclusion(*tiles.meshes[neighborId], offset);
    return entry->second;
}

}  // namespace celview
