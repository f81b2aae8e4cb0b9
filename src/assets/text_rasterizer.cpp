#include "assets/text_rasterizer.h"

#include <algorithm>
#include <cassert>

#include <stb_truetype.h>

#include "assets/fonts.h"
#include "core/text.h"

namespace celview {
namespace {

// Fractions of the label height.
constexpr float kGlyphHeight = 0.8F;
constexpr float kBaseline = 0.74F;
constexpr float kSidePadding = 0.3F;

/// Calls `visitGlyph(font, glyph, x)` for each glyph, and returns the label width. `x` and the width are in units of
/// the label height.
template <class Visitor>
float layOutGlyphs(std::string_view text, const Visitor& visitGlyph) {
    constexpr int kMaxGlyphCount = 200;
    float x = kSidePadding;
    for (int glyphCount = 0; !text.empty() && glyphCount < kMaxGlyphCount; ++glyphCount) {
        const int codePoint = decodeCodePoint(consumeCodePoint(text));
        const stbtt_fontinfo& font = findFont(codePoint).info;
        const int glyph = stbtt_FindGlyphIndex(&font, codePoint);
        visitGlyph(font, glyph, x);
        int advance = 0;
        stbtt_GetGlyphHMetrics(&font, glyph, &advance, nullptr);
        x += static_cast<float>(advance) * stbtt_ScaleForPixelHeight(&font, kGlyphHeight);
    }
    return x + kSidePadding;
}

}  // namespace

double computeLabelAspectRatio(std::string_view text) {
    return layOutGlyphs(text, [](const auto&... /*glyph*/) {});
}

Image rasterizeLabel(std::string_view text, int height) {
    assert(height > 0);
    Image image({std::ceil(computeLabelAspectRatio(text) * height), height}, kLabelBackgroundColor);
    const auto heightInPixels = static_cast<float>(height);
    layOutGlyphs(text, [&](const stbtt_fontinfo& font, int glyph, float x) {
        const float scale = stbtt_ScaleForPixelHeight(&font, kGlyphHeight * heightInPixels);
        ivec2 extent(0);
        ivec2 offset(0);
        unsigned char* coverage = stbtt_GetGlyphBitmapSubpixel(&font, scale, scale, glm::fract(x * heightInPixels), 0,
                                                               glyph, &extent.x, &extent.y, &offset.x, &offset.y);
        offset += ivec2(x * heightInPixels, std::round(kBaseline * heightInPixels));
        for (int i = 0; i < extent.x * extent.y; ++i) {
            const ivec2 pixel = offset + ivec2(i % extent.x, i / extent.x);
            if (pixel != glm::clamp(pixel, ivec2(0), image.size - 1)) continue;
            image.at(pixel.x, pixel.y) = packUnorm8(
                glm::mix(unpackUnorm8(image.at(pixel.x, pixel.y)), vec4(1), static_cast<float>(coverage[i]) / 255));
        }
        stbtt_FreeBitmap(coverage, nullptr);
    });
    return image;
}

}  // namespace celview
