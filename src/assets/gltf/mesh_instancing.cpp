#include "assets/gltf/mesh_instancing.h"

#include <algorithm>

#include "assets/gltf/primitive.h"

namespace celview::gltf {
namespace {

/// A mesh of up to this many vertices takes about as much memory to copy as to instance, and copies share a draw call.
constexpr double kMaxAlwaysCopiedVertices = 48;
/// The maximum number of vertices that copies of larger meshes may add to one model.
constexpr double kMaxCopiedVertices = 150'000;

struct MeshInfo {
    /// Meshes with equal primitives have the same `geometryId`.
    size_t geometryId = 0;
    /// An upper bound on the vertex count, multiplied by 1 + the morph target count.
    double vertexCount = 0;
    bool hasMorphTargets = false;
};

std::vector<MeshInfo> describeMeshes(const GltfAsset& asset, const std::vector<MeshReference>& references) {
    std::vector<MeshInfo> meshes;
    std::map<std::string, size_t> geometryIds;
    for (const MeshReference& reference : references) {
        const int meshIndex = asset.model.nodes[reference.node].mesh;
        const Json& primitives = getCheckedItem(asset.json.at("meshes"), meshIndex, "mesh").at("primitives");
        meshes.resize(std::max<size_t>(meshes.size(), meshIndex + 1));
        MeshInfo& mesh = meshes[meshIndex];
        if (mesh.geometryId != 0) continue;
        mesh.geometryId = geometryIds.try_emplace(serializeJson(primitives), geometryIds.size() + 1).first->second;
        for (const Json& primitive : primitives) {
            const size_t triangleCount = countTriangles(asset, primitive);
            if (triangleCount == 0) continue;
            const size_t positionCount =
                getCheckedItem(asset.model.accessors, primitive.at("attributes").at("POSITION"), "accessor").count;
            const size_t targetCount = primitive.contains("targets") ? primitive["targets"].size() : 0;
            mesh.vertexCount +=
                static_cast<double>(std::max(positionCount, 3 * triangleCount)) * static_cast<double>(1 + targetCount);
            mesh.hasMorphTargets = mesh.hasMorphTargets || targetCount > 0;
        }
    }
    return meshes;
}

/// For each channel that drives a node's morph weights: the animation index, and the sampler's `input`, `output` and
/// `interpolation`.
using MorphChannels = std::vector<std::tuple<size_t, int, int, std::string>>;

std::map<int, MorphChannels> findMorphChannels(const tinygltf::Model& gltf) {
    std::map<int, MorphChannels> channelsByNode;
    for (size_t i = 0; i < gltf.animations.size(); ++i) {
        for (const tinygltf::AnimationChannel& channel : gltf.animations[i].channels) {
            if (channel.target_path != "weights" || channel.target_node == -1) continue;
            const tinygltf::AnimationSampler& sampler =
                getCheckedItem(gltf.animations[i].samplers, channel.sampler, "animation sampler");
            channelsByNode[channel.target_node].emplace_back(i, sampler.input, sampler.output, sampler.interpolation);
        }
    }
    return channelsByNode;
}

struct NodeGroup {
    std::vector<int> nodes;
    double vertexCount = 0;
    double instanceCount = 0;

    double countCopiedVertices() const { return vertexCount * (instanceCount - 1); }
};

std::vector<NodeGroup> groupEqualMeshes(const GltfAsset& asset, const std::vector<MeshReference>& references) {
    const std::vector<MeshInfo> meshes = describeMeshes(asset, references);
    std::map<int, MorphChannels> morphChannels = findMorphChannels(asset.model);
    std::map<std::tuple<size_t, int, std::vector<double>, MorphChannels>, size_t> groupIndices;
    std::vector<NodeGroup> groups;
    for (const MeshReference& reference : references) {
        const tinygltf::Node& node = asset.model.nodes[reference.node];
        const MeshInfo& mesh = meshes[node.mesh];
        std::vector<double> weights;
        MorphChannels channels;
        if (mesh.hasMorphTargets) {
            weights = node.weights.empty() ? getFieldOr(asset.json.at("meshes").at(node.mesh), "weights", weights)
                                           : node.weights;
            channels = morphChannels[reference.node];
        }
        const auto [entry, isNew] =
            groupIndices.try_emplace({mesh.geometryId, node.skin, weights, channels}, groups.size());
        if (isNew) groups.emplace_back().vertexCount = mesh.vertexCount;
        groups[entry->second].nodes.push_back(reference.node);
        groups[entry->second].instanceCount += static_cast<double>(reference.instanceCount);
    }
    return groups;
}

}  // namespace

std::map<int, size_t> groupInstancedNodes(const GltfAsset& asset, const std::vector<MeshReference>& references) {
    std::vector<NodeGroup> groups = groupEqualMeshes(asset, references);
    std::ranges::stable_sort(groups, {}, &NodeGroup::countCopiedVertices);
    std::map<int, size_t> groupIds;
    double copiedVertexCount = 0;
    for (size_t id = 0; id < groups.size(); ++id) {
        if (groups[id].instanceCount <= 1 || groups[id].vertexCount <= kMaxAlwaysCopiedVertices) continue;
        copiedVertexCount += groups[id].countCopiedVertices();
        if (copiedVertexCount <= kMaxCopiedVertices) continue;
        for (const int node : groups[id].nodes) groupIds[node] = id;
    }
    return groupIds;
}

}  // namespace celview::gltf
