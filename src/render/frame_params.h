#pragma once

#include "geometry/lod_policy.h"
#include "scene/shot.h"

namespace celview {

/// A shot description, with the region and the sample to render.
struct FrameParams : ShotDesc {
    /// The region of the image to render, with a bottom-left origin. A `regionSize` of zero selects the full image.
    ivec2 regionOrigin{0};
    ivec2 regionSize{0};

    /// Enables post-process anti-aliasing.
    bool postAntialias = false;
    /// Set when this frame is one sample of the supersampled accumulation.
    std::optional<int> sampleIndex{};
    /// The number of samples per pixel: 16, or 4 for an image that will be downsampled.
    int sampleCount = 16;
    LodWait lodWait = LodWait::Block;

    /// The G-buffer is rendered at 2x2 resolution once for four samples, which adds little to the cost per triangle.
    static constexpr int kSamplesPerPass = 4;
    int supersampleFactor() const { return sampleIndex ? 2 : 1; }
    /// The sub-pixel offset of the geometry pass, in pixels. The samples form a rotated grid of 8 rows and 8 columns.
    dvec2 jitter() const {
        constexpr std::array kRotatedGrid{dvec2(-3, -1), dvec2(1, -3), dvec2(3, 1), dvec2(-1, 3)};
        return sampleIndex && sampleCount > kSamplesPerPass ? kRotatedGrid[*sampleIndex / kSamplesPerPass] / 16.0
                                                            : dvec2(0);
    }
    /// The offset of this sample within the geometry pass, in pixels.
    dvec2 sampleOffset() const {
        return sampleIndex ? dvec2(*sampleIndex & 1, *sampleIndex >> 1 & 1) / 2.0 - 0.25 : dvec2(0);
    }
    /// A dither in [0, 1) to add before `floor`, so that the mean over all samples preserves the fractional part.
    double ditherOffset() const {
        return sampleIndex
                   ? ((*sampleIndex * (sampleCount / 4) + *sampleIndex / 4 * 5) % sampleCount + 0.5) / sampleCount
                   : 0.5;
    }
    ivec2 outputSize() const { return regionSize == ivec2(0) ? size : regionSize; }
    bool operator==(const FrameParams&) const = default;
};

struct FrameStats {
    size_t triangleCount = 0;
    size_t drawCallCount = 0;
    size_t uploadedByteCount = 0;
    /// A level of detail was substituted, so a later frame will be closer to the final image.
    bool hasSubstitutedLods = false;
    /// The triangles that the `SoftwareBackend` rasterized for the G-buffer, which `triangleCount` includes.
    size_t softwareTriangleCount = 0;
    /// The triangles that the `SoftwareBackend` rasterized for shadow maps, which `triangleCount` excludes.
    size_t softwareShadowTriangleCount = 0;
};

}  // namespace celview
