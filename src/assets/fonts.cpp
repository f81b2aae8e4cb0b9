#include "assets/fonts.h"

#include <list>
#include <mutex>
#include <set>

#include "core/embedded.h"
#include "io/files.h"
#include "platform/platform.h"

namespace celview {
namespace {

/// Appends face `faceIndex` of `bytes` to `fonts` only if the face has a glyph for `codePoint`.
bool addFont(std::list<Font>& fonts, std::string bytes, int faceIndex, int codePoint) {
    Font& font = fonts.emplace_back(Font{std::move(bytes), faceIndex, {}});
    const auto* data = reinterpret_cast<const unsigned char*>(font.bytes.data());
    const int offset = stbtt_GetFontOffsetForIndex(data, faceIndex);
    if (offset >= 0 && stbtt_InitFont(&font.info, data, offset) != 0 &&
        stbtt_FindGlyphIndex(&font.info, codePoint) != 0)
        return true;
    fonts.pop_back();
    return false;
}

}  // namespace

const Font& findFont(int codePoint) {
    static std::mutex mutex;
    static std::list<Font> fonts;
    // The system font query is slow, so a failure is cached for each block of 256 code points.
    static std::set<int> missingBlocks;
    const std::lock_guard lock(mutex);
    if (fonts.empty()) addFont(fonts, std::string(getEmbeddedFonts().at("text")), 0, 'a');
    for (const Font& font : fonts) {
        if (stbtt_FindGlyphIndex(&font.info, codePoint) != 0) return font;
    }
    if (codePoint > 0x7F && !missingBlocks.contains(codePoint >> 8)) {
        const auto [file, faceIndex] = findSystemFont(codePoint);
        if (isFile(file) && addFont(fonts, readFile(file), faceIndex, codePoint)) return fonts.back();
        missingBlocks.insert(codePoint >> 8);
    }
    return fonts.front();
}

}  // namespace celview
