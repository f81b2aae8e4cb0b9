#include "assets/rig.h"

#include <algorithm>
#include <cassert>

namespace celview {
namespace {

glm::quat loadQuaternion(const float* xyzw) {
    return glm::normalize(glm::quat(xyzw[3], xyzw[0], xyzw[1], xyzw[2]));
}

/// Interpolates as in glTF 2.0, appendix C. `time` is clamped to the range of the keyframes.
void sampleTrack(const Track& track, float time, std::vector<float>& value) {
    assert(!track.times.empty() && track.values.size() % track.times.size() == 0);
    const bool isCubic = track.interpolation == Track::Interpolation::Cubic;
    const size_t stride = track.values.size() / track.times.size();
    const size_t componentCount = isCubic ? stride / 3 : stride;
    const size_t nextKey = std::ranges::upper_bound(track.times, time) - track.times.begin();
    const size_t key = std::max<size_t>(nextKey, 1) - 1;
    const float* from = &track.values[key * stride + (isCubic ? componentCount : 0)];
    value.assign(from, from + componentCount);
    if (nextKey == 0 || nextKey == track.times.size() || track.interpolation == Track::Interpolation::Step) return;

    const float* to = from + stride;
    const float keyInterval = track.times[nextKey] - track.times[key];
    const float t = (time - track.times[key]) / keyInterval;
    if (!isCubic && track.target == Track::Target::Rotation) {
        const glm::quat rotation = glm::slerp(loadQuaternion(from), loadQuaternion(to), t);
        value = {rotation.x, rotation.y, rotation.z, rotation.w};
        return;
    }
    for (size_t i = 0; i < componentCount; ++i) {
        value[i] = glm::mix(from[i], to[i], isCubic ? t * t * (3 - 2 * t) : t);
        if (isCubic)
            value[i] +=
                keyInterval * t * (1 - t) * ((1 - t) * (from + componentCount)[i] - t * (to - componentCount)[i]);
    }
}

void applyTrack(const Track& track, const std::vector<float>& value, JointPose& pose) {
    switch (track.target) {
        case Track::Target::Translation:
            pose.translation = {value[0], value[1], value[2]};
            break;
        case Track::Target::Rotation:
            pose.rotation = loadQuaternion(value.data());
            break;
        case Track::Target::Scale:
            pose.scale = {value[0], value[1], value[2]};
            break;
        case Track::Target::Weights:
            pose.morphWeights = value;
            break;
    }
}

std::vector<JointPose> sampleJoints(const Rig& rig, const Clip* clip, double seconds) {
    std::vector<JointPose> poses;
    poses.reserve(rig.joints.size());
    for (const Rig::Joint& joint : rig.joints) poses.push_back(joint.rest);
    if (clip != nullptr) {
        const double loopedTime =
            clip->duration > 0 ? seconds - clip->duration * std::floor(seconds / clip->duration) : 0;
        std::vector<float> value;
        for (const Track& track : clip->tracks) {
            sampleTrack(track, static_cast<float>(loopedTime), value);
            applyTrack(track, value, poses[track.joint]);
        }
    }
    return poses;
}

std::vector<glm::mat4x3> composeBoneMatrices(const Rig& rig, const std::vector<JointPose>& poses) {
    std::vector<mat4> modelFromJoint;
    modelFromJoint.reserve(rig.joints.size());
    for (size_t i = 0; i < rig.joints.size(); ++i) {
        modelFromJoint.push_back((rig.joints[i].parent < 0 ? mat4(1) : modelFromJoint[rig.joints[i].parent]) *
                                 computeLocalMatrix(poses[i]));
    }
    std::vector<glm::mat4x3> matrices;
    matrices.reserve(rig.bones.size());
    for (const Rig::Bone& bone : rig.bones) matrices.emplace_back(modelFromJoint[bone.joint] * bone.jointFromMesh);
    return matrices;
}

}  // namespace

mat4 computeLocalMatrix(const JointPose& pose) {
    return pose.matrix *
           mat4(makeAffineMatrix(dmat3(glm::mat3_cast(pose.rotation)) * makeScaleMatrix(pose.scale), pose.translation));
}

RigPose Rig::samplePose(const Clip* clip, double seconds) const {
    const std::vector<JointPose> jointPoses = sampleJoints(*this, clip, seconds);
    RigPose pose{composeBoneMatrices(*this, jointPoses), {}, {}};
    pose.normalMatrices.reserve(bones.size());
    for (const glm::mat4x3& matrix : pose.boneMatrices)
        pose.normalMatrices.emplace_back(computeNormalMatrix(dmat3(matrix)));
    for (const MorphTarget& morph : morphs) {
        const std::vector<float>& weights = jointPoses[morph.joint].morphWeights;
        pose.morphWeights.push_back(morph.weight < weights.size() ? weights[morph.weight] : 0);
    }
    return pose;
}

std::vector<PosedVertex> Rig::computePosedVertices(const RigPose& pose) const {
    const auto& [boneMatrices, normalMatrices, morphWeights] = pose;
    std::vector<PosedVertex> posedVertices(vertices.begin(), vertices.end());
    for (size_t target = 0; target < morphs.size(); ++target) {
        const MorphTarget& morph = morphs[target];
        const float weight = morphWeights[target];
        for (size_t i = 0; i < morph.offsets.size() && weight != 0; ++i) {
            posedVertices[morph.firstVertex + i].position += weight * morph.offsets[i].position;
            posedVertices[morph.firstVertex + i].normal += weight * morph.offsets[i].normal;
        }
    }
    for (size_t i = 0; i < posedVertices.size(); ++i) {
        const SkinnedVertex& skinnedVertex = vertices[i];
        PosedVertex sum;
        for (int k = 0; k < 4 && skinnedVertex.weights[k] != 0; ++k) {
            sum.position +=
                skinnedVertex.weights[k] * (boneMatrices[skinnedVertex.bones[k]] * vec4(posedVertices[i].position, 1));
            sum.normal += skinnedVertex.weights[k] * (normalMatrices[skinnedVertex.bones[k]] * posedVertices[i].normal);
        }
        posedVertices[i] = {sum.position, normalizeOr(sum.normal, vec3(0, 1, 0))};
    }
    return posedVertices;
}

}  // namespace celview
