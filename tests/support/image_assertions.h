#pragma once

// A base scene with analytic results, and image measurements.

#include "support/temp_directory.h"

namespace celview::test {

/// Returns an empty scene with `patch` applied: no edges, shadows or anti-aliasing, unscaled line widths, white light
/// from the camera, and an orthographic camera on +Z that spans -1 to 1.
Json makeTestScene(std::string_view patch = "{}");
inline constexpr ivec2 kTestImageSize{200, 200};

/// Returns the pixel at world position (`x`, `y`) in an image of `makeTestScene`.
u8vec4 getPixelAt(const Image& image, double x, double y);

/// Succeeds if each channel of `pixel` is within `tolerance` / 255 of `color`, which is clamped to [0, 1].
::testing::AssertionResult isNearColor(u8vec4 pixel, const vec3& color, float tolerance = 1.6F);

using PixelPredicate = std::function<bool(u8vec4)>;
bool isDark(u8vec4 pixel);
PixelPredicate matchColor(uint32_t hexColor);

size_t countPixels(const Image& image, const PixelPredicate& predicate);
/// Returns the lengths of the runs of pixels that satisfy `predicate`, in row `y` or column `x`.
std::vector<int> findRowRuns(const Image& image, int y, const PixelPredicate& predicate = isDark);
std::vector<int> findColumnRuns(const Image& image, int x, const PixelPredicate& predicate = isDark);
Image cropImage(const Image& image, ivec2 origin, ivec2 size);

/// Counts the pixels that differ by more than `tolerance` in any channel.
size_t countDifferentPixels(const Image& a, const Image& b, int tolerance = 0);
/// Returns the fraction of pixels with no match within 16/255 in the other image's 3x3 neighborhood; the maximum of
/// both directions.
double computeUnmatchedFraction(const Image& a, const Image& b);

}  // namespace celview::test
