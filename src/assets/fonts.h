#pragma once

#include <string>

#include <stb_truetype.h>

namespace celview {

struct Font {
    std::string bytes;
    /// The face index in a font collection.
    int index = 0;
    stbtt_fontinfo info{};
};

/// Returns the first font that has a glyph for `codePoint`: the embedded font, then a system font. Falls back to the
/// embedded font.
const Font& findFont(int codePoint);

}  // namespace celview
