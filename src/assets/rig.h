#pragma once

// Animation data: the joint hierarchy, skins, morph targets and clips.

#include <string>
#include <vector>

#include <glm/gtc/quaternion.hpp>

#include "core/math.h"

namespace celview {

struct JointPose {
    vec3 translation{0};
    glm::quat rotation{1, 0, 0, 0};
    vec3 scale{1};
    /// Applied after translation, rotation and scale. glTF does not animate a node that has a matrix.
    mat4 matrix{1};
    std::vector<float> morphWeights;
};

struct Track {
    enum class Target { Translation, Rotation, Scale, Weights };
    enum class Interpolation { Step, Linear, Cubic };

    uint32_t joint = 0;
    Target target = Target::Translation;
    Interpolation interpolation = Interpolation::Linear;
    std::vector<float> times;
    /// One value per keyframe; with Cubic, an in-tangent, a value and an out-tangent.
    std::vector<float> values;
};

struct Clip {
    std::string name;
    float duration = 0;
    std::vector<Track> tracks;
};

struct PosedVertex {
    vec3 position{0};
    vec3 normal{0};
};

/// A rig at one time of a clip.
struct RigPose {
    /// For each bone, the mesh-to-model transform and its normal matrix.
    std::vector<glm::mat4x3> boneMatrices;
    std::vector<mat3> normalMatrices;
    /// One weight for each of `Rig::morphs`.
    std::vector<float> morphWeights;
};

struct Rig {
    struct Joint {
        /// The index of the parent, which precedes this joint; -1 for a root.
        int parent = -1;
        JointPose rest;
    };
    struct Bone {
        uint32_t joint = 0;
        mat4 jointFromMesh{1};
    };
    /// The vertices of a rigid part have a single bone.
    struct SkinnedVertex : PosedVertex {
        glm::uvec4 bones{0};
        vec4 weights{1, 0, 0, 0};
    };
    struct MorphTarget {
        uint32_t joint = 0;
        /// Index into the joint's `morphWeights`.
        uint32_t weight = 0;
        uint32_t firstVertex = 0;
        std::vector<PosedVertex> offsets;
    };

    std::vector<Joint> joints;
    std::vector<Bone> bones;
    /// Parallel to `Model::vertices`.
    std::vector<SkinnedVertex> vertices;
    std::vector<MorphTarget> morphs;
    std::vector<Clip> clips;

    /// Returns the pose at `seconds` into the looping `clip`, or the rest pose if `clip` is null.
    RigPose samplePose(const Clip* clip, double seconds) const;
    /// Skins the vertices on the CPU, as shaders/lib/skinning.glsl does for drawing. Each vertex is in the same space
    /// as its entry in `Model::vertices`.
    std::vector<PosedVertex> computePosedVertices(const RigPose& pose) const;
};

mat4 computeLocalMatrix(const JointPose& pose);

}  // namespace celview
