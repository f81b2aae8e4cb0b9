#include "support/image_assertions.h"

#include <algorithm>

namespace celview::test {
namespace {

int computeMaxChannelDifference(u8vec4 a, u8vec4 b) {
    return getMaxComponent(glm::abs(glm::ivec4(a) - glm::ivec4(b)));
}

std::vector<int> findRunLengths(const Image& line, const PixelPredicate& predicate) {
    std::vector<int> runLengths;
    bool inRun = false;
    for (const u8vec4 pixel : line.pixels) {
        if (predicate(pixel) && !inRun) runLengths.push_back(0);
        inRun = predicate(pixel);
        if (inRun) ++runLengths.back();
    }
    return runLengths;
}

size_t countUnmatchedPixels(const Image& a, const Image& b) {
    size_t count = 0;
    for (int y = 0; y < a.size.y; ++y) {
        for (int x = 0; x < a.size.x; ++x) {
            bool isMatched = false;
            for (int i = 0; i < 9 && !isMatched; ++i) {
                const ivec2 neighbor = glm::clamp(ivec2(x + i % 3 - 1, y + i / 3 - 1), ivec2(0), a.size - 1);
                isMatched = computeMaxChannelDifference(a.at(x, y), b.at(neighbor.x, neighbor.y)) <= 16;
            }
            count += isMatched ? 0 : 1;
        }
    }
    return count;
}

}  // namespace

Json makeTestScene(std::string_view patch) {
    return patchJson(makeJson(R"({
        "background": "#ffffff",
        "quality": {"antialias": "off"},
        "light": {"direction": [0, 0, -1], "color": "#ffffff", "ambient": "#000000", "shadows": false},
        "edge": {"enabled": false, "color": "#000000", "declutter": 0, "reference_height": 0},
        "materials": {"default": {"shade_color": "#000000"}},
        "cameras": {"main": {"position": [0, 0, 10], "projection": "orthographic", "height": 2}}
    })"),
                     patch);
}

u8vec4 getPixelAt(const Image& image, double x, double y) {
    return image.at(static_cast<int>((image.size.x + x * image.size.y) / 2),
                    static_cast<int>((1 - y) * image.size.y / 2));
}

::testing::AssertionResult isNearColor(u8vec4 pixel, const vec3& color, float tolerance) {
    const vec3 expected = glm::clamp(color, 0.0F, 1.0F) * 255.0F;
    const bool isWithinTolerance = getMaxComponent(glm::abs(vec3(pixel) - expected)) <= tolerance;
    return ::testing::AssertionResult(isWithinTolerance)
           << fmt::format("pixel is ({}, {}, {}); expected ({:.1f}, {:.1f}, {:.1f})", pixel.r, pixel.g, pixel.b,
                          expected.r, expected.g, expected.b);
}

bool isDark(u8vec4 pixel) {
    return getMaxComponent(glm::u8vec3(pixel)) < 64;
}

PixelPredicate matchColor(uint32_t hexColor) {
    return [color = packUnorm8(makeRgbColor(hexColor))](u8vec4 pixel) {
        return computeMaxChannelDifference(pixel, color) <= 2;
    };
}

size_t countPixels(const Image& image, const PixelPredicate& predicate) {
    return std::ranges::count_if(image.pixels, predicate);
}

std::vector<int> findRowRuns(const Image& image, int y, const PixelPredicate& predicate) {
    return findRunLengths(cropImage(image, {0, y}, {image.size.x, 1}), predicate);
}

std::vector<int> findColumnRuns(const Image& image, int x, const PixelPredicate& predicate) {
    return findRunLengths(cropImage(image, {x, 0}, {1, image.size.y}), predicate);
}

Image cropImage(const Image& image, ivec2 origin, ivec2 size) {
    Image region(size);
    for (int y = 0; y < size.y; ++y) std::copy_n(&image.at(origin.x, origin.y + y), size.x, &region.at(0, y));
    return region;
}

size_t countDifferentPixels(const Image& a, const Image& b, int tolerance) {
    if (a.size != b.size)
        throw Error("image sizes differ: {}x{} and {}x{}; expected equal sizes", a.size.x, a.size.y, b.size.x,
                    b.size.y);
    size_t count = 0;
    for (size_t i = 0; i < a.pixels.size(); ++i)
        count += computeMaxChannelDifference(a.pixels[i], b.pixels[i]) > tolerance ? 1 : 0;
    return count;
}

double computeUnmatchedFraction(const Image& a, const Image& b) {
    return static_cast<double>(std::max(countUnmatchedPixels(a, b), countUnmatchedPixels(b, a))) /
           static_cast<double>(a.pixels.size());
}

}  // namespace celview::test
