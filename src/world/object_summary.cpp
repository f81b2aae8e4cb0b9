#include "world/object_summary.h"

namespace celview {

ObjectSummary summarizeObjects(const Scene& scene, const std::vector<MeshInstance>& instances) {
    ObjectSummary summary;
    for (uint32_t index = 0; index < instances.size(); ++index) {
        const MeshInstance& instance = instances[index];
        (instance.isDynamic() ? summary.dynamicIndices : summary.staticIndices).push_back(index);
        if (instance.object.piece.lightRange > 0) summary.lightIndices.push_back(index);
        if (!instance.object.properties.labelText.empty()) summary.labelIndices.push_back(index);
        summary.animatedBounds.add(instance.computeAnimatedBounds());
        const Clip* clip = instance.posedMesh->clip();
        summary.animationPeriod = std::max<double>(
            {summary.animationPeriod, instance.object.computePeriod(), clip != nullptr ? clip->duration : 0});
        summary.triangleCount += instance.posedMesh->mesh()->triangleCount();
    }
    for (const Piece* piece : scene.listPieces())
        summary.maxPieceScale = std::max(summary.maxPieceScale, getMaxComponent(glm::abs(piece->scale.factors)));
    return summary;
}

}  // namespace celview
