#include "render/shadow_cache_key.h"

namespace celview {
namespace {

bool areCastersEqual(const MeshInstance& a, const MeshInstance& b) {
    return a.posedMesh == b.posedMesh &&
           areParamsEqual(getPieceTable(), a.object.piece, b.object.piece, InvalidationScope::Opacity) &&
           areParamsEqual(getObjectTable(), a.object.properties, b.object.properties, InvalidationScope::Opacity);
}

}  // namespace

ShadowCacheKey::ShadowCacheKey(std::vector<View> cascades, const RenderScene& renderScene)
    : cascades_(std::move(cascades)),
      revision_(renderScene.revision()),
      settings_(renderScene.scene().settings),
      tiles_(renderScene.tiles()),
      instances_(renderScene.instances()) {
    for (MaterialId id = 0; id < renderScene.materials().size(); ++id)
        materials_.push_back(renderScene.materials()[id].material);
}

bool ShadowCacheKey::matches(const std::vector<View>& cascades, const RenderScene& renderScene) {
    if (cascades_ != cascades) return false;
    if (revision_ == renderScene.revision()) return true;
    if (materials_.size() != renderScene.materials().size()) return false;
    for (MaterialId id = 0; id < materials_.size(); ++id) {
        const ResolvedMaterial& currentMaterial = renderScene.materials()[id];
        const InvalidationScope minScope =
            currentMaterial.isOpaque() ? InvalidationScope::All : InvalidationScope::Opacity;
        if (!areParamsEqual(getMaterialTable(), materials_[id], currentMaterial.material, minScope)) return false;
    }
    const bool isEqual =
        tiles_ == renderScene.tiles() &&
        areParamsEqual(getSettingsTable(), settings_, renderScene.scene().settings, InvalidationScope::Opacity) &&
        std::ranges::equal(instances_, renderScene.instances(), areCastersEqual);
    if (isEqual) revision_ = renderScene.revision();
    return isEqual;
}

}  // namespace celview
