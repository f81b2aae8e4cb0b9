#pragma once

#include <vector>

#include "core/math.h"

namespace celview {

/// 8-bit sRGB with straight alpha, top row first.
struct Image {
    ivec2 size{0};
    std::vector<u8vec4> pixels;

    Image() = default;
    explicit Image(ivec2 imageSize, u8vec4 fillColor = u8vec4(0))
        : size(imageSize), pixels(static_cast<size_t>(size.x) * size.y, fillColor) {}

    u8vec4& at(int x, int y) { return pixels[static_cast<size_t>(y) * size.x + x]; }
    const u8vec4& at(int x, int y) const { return pixels[static_cast<size_t>(y) * size.x + x]; }
    bool operator==(const Image&) const = default;
};

/// Returns the next mip level of `image`, using a 2x2 box filter.
Image generateMipLevel(const Image& image);

/// Applies an alpha-weighted box filter of `factor` x `factor` pixels. Partial blocks at the edges are discarded.
Image downsampleImage(const Image& image, int factor);

}  // namespace celview
