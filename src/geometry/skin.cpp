#include "geometry/skin.h"

#include <map>

#include "core/shader_constants.h"

namespace celview {

Skin::Skin(const Rig& rig, const MeshLod& restMesh, const std::vector<uint32_t>& sourceIndices)
    : submeshCount_(restMesh.submeshes.size()) {
    std::vector<DrawVertex> vertices = *restMesh.vertices;
    for (size_t i = 0; i < vertices.size(); ++i) {
        vertices[i].position = rig.vertices[sourceIndices[i]].position;
        vertices[i].normal = rig.vertices[sourceIndices[i]].normal;
    }
    bindVertices_ = makeSharedArray(std::move(vertices));
    buildTexels(rig, sourceIndices);

    for (size_t submeshIndex = 0; submeshIndex < submeshCount_; ++submeshIndex) {
        std::map<std::pair<uint32_t, bool>, Box> boundsByBone;
        for (const uint32_t index : *restMesh.submeshes[submeshIndex].indices) {
            const Rig::SkinnedVertex& vertex = rig.vertices[sourceIndices[index]];
            const glm::uvec4& morphRange =
                (*texels_)[size_t{index} * glsl::TEXELS_PER_SKINNED_VERTEX + glsl::VERTEX_MORPH_RANGE_TEXEL];
            for (int k = 0; k < 4 && vertex.weights[k] != 0; ++k)
                boundsByBone[{vertex.bones[k], morphRange.x != morphRange.y}].add(dvec3(vertex.position));
        }
        for (const auto& [key, bounds] : boundsByBone)
            boneBounds_.push_back({submeshIndex, key.first, bounds.center(), bounds.size() / 2.0, key.second});
    }
}

void Skin::buildTexels(const Rig& rig, const std::vector<uint32_t>& sourceIndices) {
    std::vector<std::vector<glm::uvec4>> morphTexels(rig.morphs.empty() ? 0 : rig.vertices.size());
    for (uint32_t target = 0; target < rig.morphs.size(); ++target) {
        const Rig::MorphTarget& morph = rig.morphs[target];
        vec3& extent = morphExtents_.emplace_back(0);
        for (size_t i = 0; i < morph.offsets.size(); ++i) {
            const PosedVertex& offset = morph.offsets[i];
            if (offset.position == vec3(0) && offset.normal == vec3(0)) continue;
            extent = glm::max(extent, glm::abs(offset.position));
            morphTexels[morph.firstVertex + i].push_back(toTexel(vec4(offset.position, target)));
            morphTexels[morph.firstVertex + i].push_back(toTexel(vec4(offset.normal, 0)));
        }
    }
    std::vector<glm::uvec4> texels(sourceIndices.size() * glsl::TEXELS_PER_SKINNED_VERTEX);
    std::map<uint32_t, uint32_t> boneRemap;
    for (size_t i = 0; i < sourceIndices.size(); ++i) {
        const Rig::SkinnedVertex& vertex = rig.vertices[sourceIndices[i]];
        const size_t firstTexel = i * glsl::TEXELS_PER_SKINNED_VERTEX;
        for (int k = 0; k < 4 && vertex.weights[k] != 0; ++k) {
            const auto [entry, inserted] = boneRemap.try_emplace(vertex.bones[k], usedBones_.size());
            if (inserted) usedBones_.push_back(vertex.bones[k]);
            texels[firstTexel][k] = entry->second;
        }
        texels[firstTexel + glsl::VERTEX_WEIGHTS_TEXEL] = toTexel(vertex.weights);
        if (morphTexels.empty()) continue;
        const std::vector<glm::uvec4>& offsets = morphTexels[sourceIndices[i]];
        texels[firstTexel + glsl::VERTEX_MORPH_RANGE_TEXEL] =
            glm::uvec4(texels.size(), texels.size() + offsets.size(), 0, 0);
        texels.insert(texels.end(), offsets.begin(), offsets.end());
    }
    texels_ = makeSharedArray(std::move(texels));
}

int Skin::getMorphWeightTexel() const {
    return static_cast<int>(usedBones_.size()) * glsl::TEXELS_PER_BONE;
}

void Skin::appendPoseTexels(const RigPose& pose, std::vector<glm::uvec4>& texels) const {
    for (const uint32_t bone : usedBones_) {
        appendRowTexels(texels, pose.boneMatrices[bone]);
        appendColumnTexels(texels, pose.normalMatrices[bone]);
    }
    for (const float weight : pose.morphWeights) texels.push_back(toTexel(vec4(weight)));
}

std::vector<Box> Skin::computeSubmeshBounds(const RigPose& pose) const {
    vec3 morphExtent(0);
    for (size_t i = 0; i < morphExtents_.size(); ++i) morphExtent += std::abs(pose.morphWeights[i]) * morphExtents_[i];
    // A skinned position is a convex combination of the positions that its bones give it.
    std::vector<Box> submeshBounds(submeshCount_);
    for (const BoneBounds& bounds : boneBounds_) {
        const glm::mat4x3& matrix = pose.boneMatrices[bounds.bone];
        const vec3 center = matrix * vec4(bounds.center, 1);
        const vec3 halfSize = mat3(glm::abs(matrix[0]), glm::abs(matrix[1]), glm::abs(matrix[2])) *
                              (bounds.isMorphed ? bounds.halfSize + morphExtent : bounds.halfSize);
        submeshBounds[bounds.submeshIndex].add(Box{center - halfSize, center + halfSize});
    }
    return submeshBounds;
}

}  // namespace celview
