#include "assets/gltf/animations.h"

#include <algorithm>
#include <set>

#include "core/error_context.h"

namespace celview::gltf {
namespace {

Track readTrack(AccessorReader& accessors, const tinygltf::AnimationSampler& sampler, Track::Target target) {
    Track track;
    track.target = target;
    if (sampler.interpolation == "STEP") track.interpolation = Track::Interpolation::Step;
    if (sampler.interpolation == "CUBICSPLINE") track.interpolation = Track::Interpolation::Cubic;
    track.times = accessors.readFloats(sampler.input, 1).values;
    const size_t componentCount = std::array<size_t, 4>{3, 4, 3, 1}[static_cast<size_t>(target)];
    track.values = accessors.readFloats(sampler.output, componentCount).values;

    const size_t expectedCount =
        track.times.size() * componentCount * (track.interpolation == Track::Interpolation::Cubic ? 3 : 1);
    const bool hasValidCount = expectedCount > 0 && !track.values.empty() &&
                               (target == Track::Target::Weights ? track.values.size() % expectedCount == 0
                                                                 : track.values.size() == expectedCount);
    if (!hasValidCount)
        throw Error(
            "animation sampler has {} keyframe times and {} output components; expected {} components and at least one "
            "keyframe",
            track.times.size(), track.values.size(), expectedCount);
    const auto isFiniteNumber = [](float number) { return std::isfinite(number); };
    for (size_t i = 0; i < track.times.size(); ++i) {
        if (!std::isfinite(track.times[i]) || (i > 0 && track.times[i] < track.times[i - 1]))
            throw Error(
                "animation input accessor {}: keyframe {} has time {}; expected finite times in ascending order",
                sampler.input, i, track.times[i]);
    }
    if (!std::ranges::all_of(track.values, isFiniteNumber))
        throw Error("animation output accessor {} contains NaN or infinity; expected finite values", sampler.output);
    return track;
}

}  // namespace

std::vector<Clip> readAnimations(const GltfAsset& asset, AccessorReader& accessors,
                                 const std::vector<int>& jointByNode) {
    static const std::map<std::string, Track::Target> targetsByPath{{"translation", Track::Target::Translation},
                                                                    {"rotation", Track::Target::Rotation},
                                                                    {"scale", Track::Target::Scale},
                                                                    {"weights", Track::Target::Weights}};
    std::vector<Clip> clips;
    std::set<std::string> usedClipNames{""};
    for (const tinygltf::Animation& animation : asset.model.animations) {
        Clip clip;
        clip.name = usedClipNames.insert(animation.name).second ? animation.name : std::to_string(clips.size());
        for (const tinygltf::AnimationChannel& channel : animation.channels) {
            const auto target = targetsByPath.find(channel.target_path);
            if (target == targetsByPath.end() || channel.target_node == -1) continue;
            Track track;
            try {
                track = readTrack(accessors, getCheckedItem(animation.samplers, channel.sampler, "animation sampler"),
                                  target->second);
            } catch (Error& error) {
                addErrorContext(error, "animation \"{}\", {} of node {}", clip.name, channel.target_path,
                                channel.target_node);
                throw;
            }
            clip.duration = std::max(clip.duration, track.times.back());
            const int joint = getCheckedItem(jointByNode, channel.target_node, "node");
            track.joint = joint;
            if (joint >= 0) clip.tracks.push_back(std::move(track));
        }
        clips.push_back(std::move(clip));
    }
    return clips;
}

}  // namespace celview::gltf
