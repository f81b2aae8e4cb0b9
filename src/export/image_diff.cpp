#include "export/image_diff.h"

#include <set>

#include "core/text.h"
#include "scene/schema.h"

namespace celview {
namespace {

/// Returns the maximum absolute channel difference, or 0 if both pixels are fully transparent.
int computeMaxChannelDelta(u8vec4 a, u8vec4 b) {
    return a.a == 0 && b.a == 0 ? 0 : getMaxComponent(glm::abs(glm::ivec4(a) - glm::ivec4(b)));
}

std::string getComparablePath(const std::string& path, bool useBaseNames) {
    return useBaseNames ? fs::path(path).filename().string() : path;
}

/// Returns the paths in the `fileHashes` of `metadata` for which `otherShot` has no file with the same name and hash.
StringList findUnmatchedFiles(const ShotMetadata& metadata, const ComparableShot& otherShot, bool useBaseNames) {
    StringList unmatchedFiles;
    for (const auto& [path, hash] : metadata.fileHashes) {
        const auto match = otherShot.fileHashes.find(getComparablePath(path, useBaseNames));
        if (match == otherShot.fileHashes.end() || !match->second.contains(hash)) unmatchedFiles.push_back(path);
    }
    return unmatchedFiles;
}

}  // namespace

ComparableShot makeComparableShot(ShotMetadata metadata, bool useBaseNames) {
    if (useBaseNames)
        transformPaths(metadata.settings, [](const std::string& path) { return getComparablePath(path, true); });
    ComparableShot shot{metadata.toComparableJson(), {}};
    for (const auto& [path, hash] : metadata.fileHashes)
        shot.fileHashes[getComparablePath(path, useBaseNames)].insert(hash);
    return shot;
}

ImageDiff::ImageDiff(const PngFile& a, const PngFile& b, int tolerance) {
    if (a.metadata && b.metadata) {
        const bool useBaseNames = a.metadata->omitsDirectories != b.metadata->omitsDirectories;
        const ComparableShot shotA = makeComparableShot(*a.metadata, useBaseNames);
        const ComparableShot shotB = makeComparableShot(*b.metadata, useBaseNames);
        settingDifferences = computeJsonDifferences(shotA.settings, shotB.settings);
        const StringList unmatchedFiles = concatenateLists(findUnmatchedFiles(*a.metadata, shotB, useBaseNames),
                                                           findUnmatchedFiles(*b.metadata, shotA, useBaseNames));
        const std::set<std::string> uniqueFiles(unmatchedFiles.begin(), unmatchedFiles.end());
        changedFiles.assign(uniqueFiles.begin(), uniqueFiles.end());
    }
    if (a.image.size != b.image.size) {
        changedPixelCount = std::max(a.image.pixels.size(), b.image.pixels.size());
        return;
    }
    for (size_t i = 0; i < a.image.pixels.size(); ++i)
        changedPixelCount += computeMaxChannelDelta(a.image.pixels[i], b.image.pixels[i]) > tolerance ? 1 : 0;
    changedFraction = static_cast<double>(changedPixelCount) / static_cast<double>(a.image.pixels.size());
}

Image makeHeatMap(const Image& a, const Image& b, int tolerance) {
    const Ramp heatRamp{{},
                        {{0, makeRgbColor(0x3a5bff)},
                         {0.35F, makeRgbColor(0xff2a55)},
                         {0.7F, makeRgbColor(0xffd23f)},
                         {1, makeRgbColor(0xffffff)}}};
    Image heatMap(glm::max(a.size, b.size), u8vec4(255));
    const ivec2 commonSize = glm::min(a.size, b.size);
    for (int y = 0; y < commonSize.y; ++y) {
        for (int x = 0; x < commonSize.x; ++x) {
            const int delta = computeMaxChannelDelta(a.at(x, y), b.at(x, y));
            const float gray = glm::dot(unpackUnorm8(a.at(x, y)), vec4(0.09F, 0.18F, 0.03F, 0));
            heatMap.at(x, y) =
                packUnorm8(delta > tolerance ? heatRamp.sampleColor(std::sqrt(static_cast<float>(delta) / 255), true)
                                             : vec4(vec3(gray), 1));
        }
    }
    return heatMap;
}

}  // namespace celview
