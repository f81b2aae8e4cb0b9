#include "assets/gltf/gltf.h"

#include <algorithm>

#include <glm/gtc/type_ptr.hpp>

#include "assets/gltf/animations.h"
#include "assets/gltf/mesh_instancing.h"
#include "assets/gltf/primitive.h"
#include "assets/imported_parameters.h"
#include "core/error_context.h"
#include "core/size_limits.h"

namespace celview::gltf {
namespace {

JointPose readRestPose(const tinygltf::Node& node, const Json& json) {
    for (const auto& [key, count] : {std::pair{"matrix", 16U}, {"translation", 3U}, {"rotation", 4U}, {"scale", 3U}}) {
        if (json.contains(key) && getField<std::vector<double>>(json, key).size() != count)
            throw Error("node \"{}\": {} has {} numbers; expected {}", node.name, key, json[key].size(), count);
    }
    JointPose pose;
    if (node.matrix.size() == 16) pose.matrix = glm::make_mat4(node.matrix.data());
    if (node.translation.size() == 3) pose.translation = glm::make_vec3(node.translation.data());
    if (node.scale.size() == 3) pose.scale = glm::make_vec3(node.scale.data());
    if (node.rotation.size() == 4)
        pose.rotation =
            glm::normalize(glm::dquat(node.rotation[3], node.rotation[0], node.rotation[1], node.rotation[2]));
    pose.morphWeights.assign(node.weights.begin(), node.weights.end());
    return pose;
}

/// Binds every part to bones, so that static and animated models share one skinning path. Joint 0 is the model's root.
class SceneReader {
public:
    SceneReader(const GltfAsset& asset, ImportContext& context)
        : asset_(asset),
          gltf_(asset.model),
          context_(context),
          accessors_(asset),
          materialReader_(asset, accessors_, context) {}

    Model readModel() {
        readJoints();
        const std::vector<int> sceneNodes = collectSceneNodes();
        checkTriangleCount(sceneNodes);
        std::vector<MeshReference> meshReferences;
        for (const int node : sceneNodes) {
            if (gltf_.nodes[node].mesh != -1) meshReferences.push_back({node, getInstanceCount(node)});
        }
        instanceGroups_ = groupInstancedNodes(asset_, meshReferences);
        for (const int node : sceneNodes) {
            if (gltf_.nodes[node].mesh != -1) addMesh(node);
            if (gltf_.nodes[node].camera != -1) addCamera(node);
        }
        const std::vector<PosedVertex> restVertices = rig_.computePosedVertices(rig_.samplePose(nullptr, 0));
        for (size_t i = 0; i < restVertices.size(); ++i) {
            if (!isFinite(restVertices[i].position))
                throw Error("vertex {}: position is ({}, {}, {}); expected finite coordinates", i,
                            restVertices[i].position.x, restVertices[i].position.y, restVertices[i].position.z);
            model_.vertices[i].position = restVertices[i].position;
            model_.vertices[i].normal = restVertices[i].normal;
        }
        rig_.clips = readAnimations(asset_, accessors_, jointByNode_);
        if (!rig_.clips.empty()) model_.rig = std::move(rig_);
        return std::move(model_);
    }

private:
    const Json& getPrimitives(int node) const {
        return getCheckedItem(asset_.json.at("meshes"), gltf_.nodes[node].mesh, "mesh").at("primitives");
    }
    const Json* findInstanceAttributes(int node) const {
        return findValue(asset_.json.at("nodes").at(node), {"extensions", "EXT_mesh_gpu_instancing", "attributes"});
    }

    /// Returns `roots` and their descendants in breadth-first order.
    std::vector<int> collectSubtreeNodes(std::vector<int> roots) const {
        std::vector<bool> visited(gltf_.nodes.size());
        for (size_t i = 0; i < roots.size(); ++i) {
            const std::vector<int>& children = getCheckedItem(gltf_.nodes, roots[i], "node").children;
            if (visited[roots[i]])
                throw Error("node {} has two parents, or is its own ancestor; expected a tree of nodes", roots[i]);
            visited[roots[i]] = true;
            roots.insert(roots.end(), children.begin(), children.end());
        }
        return roots;
    }

    void readJoints() {
        std::vector<int> parents(gltf_.nodes.size(), -1);
        for (int node = 0; node < std::ssize(parents); ++node) {
            for (const int child : gltf_.nodes[node].children) {
                getCheckedItem(parents, child, "node");
                parents[child] = node;
            }
        }
        for (int node = 0; node < std::ssize(parents); ++node) {
            if (parents[node] == -1) rootNodes_.push_back(node);
        }
        // VRM 0.x faces -Z.
        const bool isVrm0 =
            findExtension(asset_.json, "VRM") != nullptr && findExtension(asset_.json, "VRMC_vrm") == nullptr;
        rig_.joints.emplace_back().rest.matrix = dmat4(makeAxisRotation(1, isVrm0 ? 180 : 0));
        modelFromJoint_.push_back(rig_.joints[0].rest.matrix);
        model_.nodes.emplace_back();
        jointByNode_.assign(parents.size(), -1);
        for (const int node : collectSubtreeNodes(rootNodes_)) {
            const int parent = parents[node] == -1 ? 0 : jointByNode_[parents[node]];
            jointByNode_[node] = static_cast<int>(rig_.joints.size());
            rig_.joints.push_back({parent, readRestPose(gltf_.nodes[node], asset_.json.at("nodes").at(node))});
            modelFromJoint_.push_back(modelFromJoint_[parent] * computeLocalMatrix(rig_.joints.back().rest));
            model_.nodes.push_back({gltf_.nodes[node].name, parent});
        }
        if (rig_.joints.size() <= parents.size())
            throw Error(
                "the node hierarchy has a cycle: {} nodes are unreachable from a root, so one is its own ancestor; "
                "expected a tree of nodes",
                parents.size() + 1 - rig_.joints.size());
    }

    std::vector<int> collectSceneNodes() const {
        return collectSubtreeNodes(gltf_.scenes.empty()
                                       ? rootNodes_
                                       : getCheckedItem(gltf_.scenes, std::max(gltf_.defaultScene, 0), "scene").nodes);
    }

    size_t getInstanceCount(int node) const {
        const Json* attributes = findInstanceAttributes(node);
        return attributes == nullptr || attributes->empty()
                   ? 1
                   : getCheckedItem(gltf_.accessors, attributes->front(), "accessor").count;
    }

    void checkTriangleCount(const std::vector<int>& nodes) {
        double totalTriangleCount = 0;
        bool hasNonTriangles = false;
        for (const int node : nodes) {
            if (gltf_.nodes[node].mesh == -1) continue;
            for (const Json& primitive : getPrimitives(node)) {
                const size_t triangleCount = countTriangles(asset_, primitive);
                totalTriangleCount += static_cast<double>(triangleCount) * static_cast<double>(getInstanceCount(node));
                hasNonTriangles = hasNonTriangles || triangleCount == 0;
            }
        }
        if (totalTriangleCount > kMaxModelTriangles)
            throw LimitError("triangle count {:.0f} exceeds the limit of 50 million triangles per model",
                             totalTriangleCount);
        if (totalTriangleCount == 0)
            throw Error("the default scene has no triangles{}; expected at least one triangle primitive",
                        hasNonTriangles ? ", only points or lines" : "");
        if (hasNonTriangles)
            context_.addWarning(
                fmt::format("{}: primitives of points and lines are not drawn; only triangles are supported",
                            asset_.file.string()));
    }

    std::vector<mat4> readInstanceMatrices(int node) {
        std::vector<JointPose> poses(getInstanceCount(node));
        const auto readAttribute = [&](const char* name, size_t componentCount, const auto& assignValue) {
            const Json* attributes = findInstanceAttributes(node);
            if (attributes == nullptr || !attributes->contains(name)) return;
            const AccessorData<float> elements = accessors_.readFloats((*attributes)[name], componentCount);
            if (elements.count() != poses.size())
                throw Error("node {}: instance attribute {} has {} elements; expected {}", node, name, elements.count(),
                            poses.size());
            for (size_t i = 0; i < poses.size(); ++i) assignValue(poses[i], &elements.values[i * componentCount]);
        };
        readAttribute("TRANSLATION", 3, [](JointPose& pose, const float* v) { pose.translation = glm::make_vec3(v); });
        readAttribute("ROTATION", 4, [](JointPose& pose, const float* v) {
            pose.rotation = glm::normalize(glm::quat(v[3], v[0], v[1], v[2]));
        });
        readAttribute("SCALE", 3, [](JointPose& pose, const float* v) { pose.scale = glm::make_vec3(v); });
        std::vector<mat4> matrices(poses.size());
        std::ranges::transform(poses, matrices.begin(), computeLocalMatrix);
        return matrices;
    }

    /// A range of `Rig::bones`. `mirrored` is set if the transform of `firstBone` reverses the winding order.
    struct Skeleton {
        uint32_t firstBone;
        uint32_t boneCount;
        bool skinned;
        bool mirrored;
    };

    Skeleton addBones(const std::vector<Rig::Bone>& bones, bool skinned) {
        const mat3 linearTransform(modelFromJoint_[bones.at(0).joint] * bones[0].jointFromMesh);
        rig_.bones.insert(rig_.bones.end(), bones.begin(), bones.end());
        return {static_cast<uint32_t>(rig_.bones.size() - bones.size()), static_cast<uint32_t>(bones.size()), skinned,
                glm::determinant(dmat3(linearTransform)) < 0};
    }

    Skeleton getSkeleton(int index) {
        if (skeletonsBySkin_.contains(index)) return skeletonsBySkin_[index];
        const tinygltf::Skin& skin = getCheckedItem(gltf_.skins, index, "skin");
        const std::vector<float> inverseBindMatrices = skin.inverseBindMatrices == -1
                                                           ? std::vector<float>()
                                                           : accessors_.readFloats(skin.inverseBindMatrices, 16).values;
        if (skin.joints.empty() ||
            (!inverseBindMatrices.empty() && inverseBindMatrices.size() < 16 * skin.joints.size()))
            throw Error(
                "skin {} has {} joints and {} inverseBindMatrices; expected at least one joint, and one matrix per "
                "joint",
                index, skin.joints.size(), inverseBindMatrices.size() / 16);
        std::vector<Rig::Bone> bones;
        for (const int node : skin.joints) {
            bones.push_back(
                {static_cast<uint32_t>(getCheckedItem(jointByNode_, node, "node")),
                 inverseBindMatrices.empty() ? mat4(1) : glm::make_mat4(&inverseBindMatrices[16 * bones.size()])});
        }
        return skeletonsBySkin_[index] = addBones(bones, true);
    }

    void addMesh(int node) {
        const auto joint = static_cast<uint32_t>(jointByNode_[node]);
        std::vector<float>& weights = rig_.joints[joint].rest.morphWeights;
        if (weights.empty())
            weights = getFieldOr(asset_.json.at("meshes").at(gltf_.nodes[node].mesh), "weights", weights);
        if (instanceGroups_.contains(node)) return addInstances(node);
        for (const Json& json : getPrimitives(node)) {
            if (countTriangles(asset_, json) == 0) continue;
            const auto [part, primitive] = readPart(node, json);
            // A skinned mesh ignores its own node's transform.
            if (isSkinned(node, primitive)) {
                addPart(part, primitive, getSkeleton(gltf_.nodes[node].skin));
                continue;
            }
            for (const mat4& instance : readInstanceMatrices(node))
                addPart(part, primitive, addBones({{joint, instance}}, false));
        }
    }

    bool isSkinned(int node, const Primitive& primitive) const {
        return gltf_.nodes[node].skin != -1 && !primitive.joints.empty();
    }

    /// Returns the index of `primitive` in the mesh of `node`.
    ptrdiff_t findPrimitiveIndex(int node, const Json& primitive) const {
        const Json& primitives = getPrimitives(node);
        return std::distance(primitives.begin(),
                             std::find_if(primitives.begin(), primitives.end(),
                                          [&](const Json& candidate) { return &candidate == &primitive; }));
    }

    /// Returns a `ModelPart` with `material` and `node` set, and the geometry of the primitive `json`.
    std::pair<ModelPart, const Primitive&> readPart(int node, const Json& json) {
        const auto [material, isNew] =
            materialInfos_.try_emplace({getFieldOr(json, "material", -1), exceedsFlatNormalLimit(asset_, json)});
        auto& [materialIndex, materialInfo] = material->second;
        if (isNew) {
            materialInfo = materialReader_.readMaterial(material->first.first);
            if (material->first.second) setImportedParameter(materialInfo.material, ImportedParameter::Faceted, true);
            materialIndex = model_.materials.size();
            model_.materials.push_back(materialInfo.material);
        }
        try {
            if (!primitives_.contains(&json))
                primitives_[&json] = readPrimitive(asset_, accessors_, json, materialInfo);
        } catch (Error& error) {
            addErrorContext(error, "mesh {}, primitive {}", gltf_.nodes[node].mesh, findPrimitiveIndex(node, json));
            throw;
        }
        ModelPart part;
        part.material = materialIndex;
        part.node = static_cast<uint32_t>(jointByNode_[node]);
        return {part, primitives_[&json]};
    }

    /// Indices into `Model::meshes` for one group of nodes. `skinnedMesh` is separate because skinning ignores the
    /// node's transform.
    struct SharedMeshes {
        std::optional<uint32_t> rigidMesh;
        std::optional<uint32_t> skinnedMesh;
        /// The bone whose matrix is always the identity.
        uint32_t identityBone = 0;
    };

    SharedMeshes addSharedMeshes(int node) {
        // A joint without a parent keeps the vertices in the mesh's space in every pose.
        rig_.joints.emplace_back();
        modelFromJoint_.emplace_back(1);
        const Skeleton identity = addBones({{static_cast<uint32_t>(rig_.joints.size() - 1), mat4(1)}}, false);
        SharedMeshes sharedMeshes;
        sharedMeshes.identityBone = identity.firstBone;
        for (const Json& json : getPrimitives(node)) {
            if (countTriangles(asset_, json) == 0) continue;
            const auto [part, primitive] = readPart(node, json);
            const bool skinned = isSkinned(node, primitive);
            std::optional<uint32_t>& mesh = skinned ? sharedMeshes.skinnedMesh : sharedMeshes.rigidMesh;
            if (!mesh) {
                mesh = static_cast<uint32_t>(model_.meshes.size());
                model_.meshes.emplace_back();
            }
            addPart(part, primitive, skinned ? getSkeleton(gltf_.nodes[node].skin) : identity, mesh);
        }
        return sharedMeshes;
    }

    void addInstances(int node) {
        const auto [entry, isNew] = sharedMeshes_.try_emplace(instanceGroups_.at(node));
        if (isNew) entry->second = addSharedMeshes(node);
        const auto [rigidMesh, skinnedMesh, identityBone] = entry->second;
        const auto joint = static_cast<uint32_t>(jointByNode_[node]);
        if (skinnedMesh) model_.instances.push_back({*skinnedMesh, joint, identityBone, mat4(1)});
        if (!rigidMesh) return;
        for (const mat4& jointFromMesh : readInstanceMatrices(node)) {
            const mat4 modelFromMesh = modelFromJoint_[joint] * jointFromMesh;
            for (int column = 0; column < 4; ++column) {
                if (!isFinite(modelFromMesh[column]))
                    throw Error("node {}: column {} of an instance transform is ({}, {}, {}); expected finite values",
                                node, column, modelFromMesh[column].x, modelFromMesh[column].y,
                                modelFromMesh[column].z);
            }
            model_.instances.push_back(
                {*rigidMesh, joint, addBones({{joint, jointFromMesh}}, false).firstBone, modelFromMesh});
        }
    }

    void addPart(ModelPart part, const Primitive& primitive, const Skeleton& skeleton,
                 std::optional<uint32_t> mesh = std::nullopt) {
        part.indices = primitive.indices;
        for (size_t i = 0; i < part.indices.size() && skeleton.mirrored; i += 3)
            std::swap(part.indices[i + 1], part.indices[i + 2]);
        for (uint32_t i = 0; i < primitive.morphs.size(); ++i) {
            rig_.morphs.push_back({part.node, i, static_cast<uint32_t>(rig_.vertices.size()), primitive.morphs[i]});
        }
        if (rig_.vertices.empty()) rig_.vertices.reserve(primitive.vertices.size());
        for (size_t i = 0; i < primitive.vertices.size(); ++i) {
            Rig::SkinnedVertex vertex{{primitive.vertices[i].position, primitive.vertices[i].normal},
                                      glm::uvec4(skeleton.firstBone)};
            if (skeleton.skinned) {
                if (getMaxComponent(primitive.joints[i]) >= skeleton.boneCount)
                    throw Error("node \"{}\", vertex {}: joint index {} is out of range; the skin has {} joints",
                                model_.nodes[part.node].name, i, getMaxComponent(primitive.joints[i]),
                                skeleton.boneCount);
                vertex.bones += primitive.joints[i];
                vertex.weights = primitive.weights[i];
            }
            rig_.vertices.push_back(vertex);
        }
        model_.addPart(std::move(part), primitive.vertices, mesh);
    }

    void addCamera(int node) {
        const tinygltf::Camera& gltfCamera = getCheckedItem(gltf_.cameras, gltf_.nodes[node].camera, "camera");
        const dmat4 pose(modelFromJoint_[jointByNode_[node]]);
        ModelCamera camera{gltfCamera.name.empty() ? gltf_.nodes[node].name : gltfCamera.name, pose[3],
                           normalizeOr(-dvec3(pose[2]), dvec3(0, 0, -1))};
        if (gltfCamera.type == "orthographic") {
            camera.height = 2 * std::abs(gltfCamera.orthographic.ymag);
        } else {
            camera.fov = glm::degrees(gltfCamera.perspective.yfov);
        }
        model_.cameras.push_back(camera);
    }

    const GltfAsset& asset_;
    const tinygltf::Model& gltf_;
    ImportContext& context_;
    AccessorReader accessors_;
    MaterialReader materialReader_;

    Model model_;
    Rig rig_;
    std::vector<int> rootNodes_;
    std::vector<int> jointByNode_;
    std::vector<mat4> modelFromJoint_;
    std::map<int, Skeleton> skeletonsBySkin_;
    /// Maps (glTF material index, faceted) to the index in `Model::materials` and the parsed material.
    std::map<std::pair<int, bool>, std::pair<size_t, MaterialInfo>> materialInfos_;
    std::map<const Json*, Primitive> primitives_;
    /// Maps a node index to an instance group id.
    std::map<int, size_t> instanceGroups_;
    /// Keyed by instance group id.
    std::map<size_t, SharedMeshes> sharedMeshes_;
};

}  // namespace
}  // namespace celview::gltf

namespace celview {

Model readGltf(const fs::path& file, ImportContext& context) {
    std::string bytes =
        getLowercaseExtension(file) == ".gltf" ? context.recorder.readTextFile(file) : context.recorder.readFile(file);
    try {
        const gltf::GltfAsset asset = gltf::parseGltfAsset(file, std::exchange(bytes, {}), context.recorder);
        context.reportProgress(file, 0.4);
        return gltf::SceneReader(asset, context).readModel();
    } catch (Error& error) {
        // The error of an embedded image already names the file.
        if (!std::string_view(error.what()).starts_with(file.string() + ": "))
            addErrorContext(error, "{}", file.string());
        throw;
    } catch (const Json::exception& error) {
        throw Error("{}: not valid glTF: {}", file.string(), formatJsonError(error));
    }
}

}  // namespace celview
