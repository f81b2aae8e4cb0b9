#include "world/mesh_instance.h"

#include <algorithm>

namespace celview {

Box MeshInstance::computeAnimatedBounds() const {
    const dmat4 initialTransform = object.computeTransform(0);
    Box localBounds = posedMesh->animatedBounds().transformBy(dmat4(dmat3(initialTransform)));
    if (localBounds.empty()) return localBounds;
    if (object.properties.spinSpeed != 0 || object.properties.alignToPath) {
        const dvec3 maxExtent = glm::max(-localBounds.min, localBounds.max);
        const double radius = std::hypot(maxExtent.x, maxExtent.z);
        localBounds = {{-radius, localBounds.min.y, -radius}, {radius, localBounds.max.y, radius}};
    }
    Box bounds = localBounds.translateBy(initialTransform[3]);
    for (const dvec3& point : object.properties.pathPoints) bounds.add(localBounds.translateBy(point));
    return bounds;
}

const Clip* findClip(const Object& object, const Model& model) {
    if (object.properties.clip.empty() || !model.rig) return nullptr;
    const auto clip = std::ranges::find(model.rig->clips, object.properties.clip, &Clip::name);
    return clip == model.rig->clips.end() ? nullptr : &*clip;
}

std::vector<bool> computePartVisibility(const Object& object, const Model& model) {
    std::vector<bool> partVisibility(model.parts.size() + model.instances.size(), true);
    for (const std::string& name : object.properties.hiddenNodes) {
        if (name.empty() || model.nodes.empty()) continue;
        std::vector<bool> isNodeHidden;
        for (const ModelNode& node : model.nodes)
            isNodeHidden.push_back(node.name == name || (node.parent >= 0 && isNodeHidden[node.parent]));
        for (size_t i = 0; i < partVisibility.size(); ++i) {
            const size_t partCount = model.parts.size();
            if (isNodeHidden[i < partCount ? model.parts[i].node : model.instances[i - partCount].node])
                partVisibility[i] = false;
        }
    }
    return partVisibility;
}

}  // namespace celview
