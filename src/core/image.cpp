#include "core/image.h"

#include <cassert>
#include <span>

#include "core/parallel.h"

namespace celview {

Image generateMipLevel(const Image& image) {
    assert(!image.pixels.empty());
    Image mipLevel(glm::max(image.size / 2, 1));
    for (int y = 0; y < mipLevel.size.y; ++y) {
        for (int x = 0; x < mipLevel.size.x; ++x) {
            const ivec2 maxTexel = glm::min(ivec2(x, y) * 2 + 1, image.size - 1);
            glm::ivec4 unweightedSum(0);
            glm::ivec4 alphaWeightedSum(0);
            for (const u8vec4 texel : {image.at(2 * x, 2 * y), image.at(maxTexel.x, 2 * y), image.at(2 * x, maxTexel.y),
                                       image.at(maxTexel.x, maxTexel.y)}) {
                unweightedSum += texel;
                alphaWeightedSum += glm::ivec4(texel) * int{texel.a};
            }
            // Weight by alpha: the color of transparent texels, often black, would darken the edges of alpha-tested
            // regions.
            const bool hasPartialAlpha = unweightedSum.a != 0 && unweightedSum.a != 4 * 255;
            mipLevel.at(x, y) =
                hasPartialAlpha ? glm::ivec4(glm::ivec3(alphaWeightedSum) / unweightedSum.a, (unweightedSum.a + 2) / 4)
                                : (unweightedSum + 2) >> 2;
        }
    }
    return mipLevel;
}

Image downsampleImage(const Image& image, int factor) {
    assert(!image.pixels.empty() && factor >= 1);
    const ivec2 blockSize = glm::min(ivec2(factor), image.size);
    Image downsampled(image.size / blockSize);
    parallelFor(downsampled.size.y, [&](size_t rowIndex) {
        const int y = static_cast<int>(rowIndex);
        for (int x = 0; x < downsampled.size.x; ++x) {
            glm::u64vec4 premultipliedSum(0);
            for (int row = y * blockSize.y; row < (y + 1) * blockSize.y; ++row) {
                for (const u8vec4 pixel : std::span(&image.at(x * blockSize.x, row), blockSize.x))
                    premultipliedSum += glm::u64vec4(pixel.r, pixel.g, pixel.b, 1) * uint64_t{pixel.a};
            }
            const vec4 sum(premultipliedSum);
            downsampled.at(x, y) =
                vec4(vec3(sum) / std::max(sum.a, 1.0F), sum.a / static_cast<float>(blockSize.x * blockSize.y)) + 0.5F;
        }
    });
    return downsampled;
}

}  // namespace celview
