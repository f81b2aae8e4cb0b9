#include "world/object_batches.h"

#include <unordered_map>

namespace celview {
namespace {

struct BatchMembers {
    ObjectBatch batch;
    std::vector<ObjectInstance> objects;
    std::vector<Box> bounds;
};

ObjectInstance makeObjectInstance(const dmat4& worldFromModel, double scale, uint32_t objectIndex) {
    const mat4 rows(glm::transpose(worldFromModel));
    const dvec3 roundedTranslation(rows[0].w, rows[1].w, rows[2].w);
    return {{rows[0], rows[1], rows[2]},
            dvec3(worldFromModel[3]) - roundedTranslation,
            static_cast<float>(scale),
            static_cast<int32_t>(objectIndex)};
}

}  // namespace

ObjectBatches buildObjectBatches(const std::vector<MeshInstance>& instances, std::span<const uint32_t> objectIndices) {
    // Batches keep the order of their first objects, so that the image does not depend on addresses.
    std::map<std::tuple<const void*, bool, int>, size_t> batchIndices;
    std::vector<BatchMembers> allMembers;
    std::unordered_map<const PosedMesh*, int32_t> firstPoseTexels;
    std::vector<glm::uvec4> poseTexels;
    for (const uint32_t objectIndex : objectIndices) {
        const MeshInstance& instance = instances[objectIndex];
        const PosedMesh& posedMesh = *instance.posedMesh;
        if (posedMesh.bounds().empty()) continue;
        const double scale = computeMaxAxisScale(dmat3(instance.worldFromModel));
        const bool mirrored = glm::determinant(dmat3(instance.worldFromModel)) < 0;
        // The node transforms of an instanced mesh belong to one pose.
        const void* owner =
            posedMesh.instancedMeshes().empty() ? static_cast<const void*>(posedMesh.mesh().get()) : &posedMesh;
        const auto [entry, inserted] =
            batchIndices.try_emplace({owner, mirrored, getScaleOctave(scale)}, allMembers.size());
        if (inserted) allMembers.push_back({{&posedMesh, {.isTransient = instance.isDynamic()}, 0, mirrored}, {}, {}});
        BatchMembers& members = allMembers[entry->second];
        members.batch.maxScale = std::max(members.batch.maxScale, scale);
        members.bounds.push_back(instance.computeBounds());
        ObjectInstance& object =
            members.objects.emplace_back(makeObjectInstance(instance.worldFromModel, scale, objectIndex));
        if (const Skin* skin = posedMesh.mesh()->skin()) {
            const auto [poseEntry, isNewPose] = firstPoseTexels.try_emplace(&posedMesh, poseTexels.size());
            if (isNewPose) skin->appendPoseTexels(posedMesh.pose(), poseTexels);
            object.poseTexel = poseEntry->second;
        }
    }

    ObjectBatches result;
    for (BatchMembers& members : allMembers) {
        ObjectBatch& batch = result.batches.emplace_back(std::move(members.batch));
        std::vector<uint32_t> order;
        batch.instances.tree =
            BoundingTree(members.bounds, computeLeafSize(batch.posedMesh->mesh()->triangleCount()), order);
        batch.instances.objects = makeSharedArray(permuteItems(members.objects, order));
        result.bounds.add(batch.instances.tree.bounds());
    }
    if (!poseTexels.empty()) result.poseTexels = makeSharedArray(std::move(poseTexels));
    return result;
}

}  // namespace celview
