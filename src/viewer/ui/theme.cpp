#include "viewer/ui/theme.h"

#include <map>
#include <set>

#include "assets/fonts.h"
#include "core/text.h"
#include "scene/values.h"

namespace celview {
namespace {

/// Code points to load in addition to `kDefaultGlyphRanges` (extended Latin, Greek, Cyrillic and punctuation).
std::set<ImWchar> requestedGlyphs;
constexpr std::array<ImWchar, 7> kDefaultGlyphRanges{0x20, 0x24F, 0x370, 0x52F, 0x2010, 0x2027, 0};

void loadFonts(float size) {
    // Dear ImGui keeps pointers into `glyphRangesByFont`.
    static std::map<const Font*, std::vector<ImWchar>> glyphRangesByFont;
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    atlas.Clear();
    glyphRangesByFont.clear();
    for (const ImWchar codePoint : requestedGlyphs)
        glyphRangesByFont[&findFont(codePoint)].insert(glyphRangesByFont[&findFont(codePoint)].end(), 2, codePoint);

    const auto addFont = [&](const Font& font, const ImWchar* glyphRanges) {
        ImFontConfig config;
        config.FontDataOwnedByAtlas = false;
        config.FontNo = font.index;
        config.MergeMode = !atlas.Fonts.empty();
        atlas.AddFontFromMemoryTTF(const_cast<char*>(font.bytes.data()), static_cast<int>(font.bytes.size()), size,
                                   &config, glyphRanges);
    };
    addFont(findFont('a'), kDefaultGlyphRanges.data());
    for (auto& [font, glyphRanges] : glyphRangesByFont) {
        glyphRanges.push_back(0);
        addFont(*font, glyphRanges.data());
    }
}

void setStyle(float scale) {
    ImGuiStyle& style = ImGui::GetStyle() = ImGuiStyle();
    style.WindowPadding = {12, 10};
    style.FramePadding = {7, 3};
    style.ItemSpacing = {6, 5};
    style.FrameRounding = style.GrabRounding = style.PopupRounding = 4;
    style.WindowBorderSize = 0;
    style.ScrollbarSize = 11;
    style.ScaleAllSizes(scale);
    const auto setColors = [&](uint32_t hexColor, std::initializer_list<ImGuiCol> slots) {
        const Color color = makeRgbColor(hexColor);
        for (const ImGuiCol slot : slots) style.Colors[slot] = {color.r, color.g, color.b, 1};
    };
    setColors(0xe8e6ef, {ImGuiCol_Text});
    setColors(0x9d99ad, {ImGuiCol_TextDisabled});
    setColors(0x24222c, {ImGuiCol_WindowBg, ImGuiCol_ScrollbarBg});
    setColors(0x2d2a37, {ImGuiCol_PopupBg});
    setColors(0x383545,
              {ImGuiCol_FrameBg, ImGuiCol_Header, ImGuiCol_Separator, ImGuiCol_TitleBg, ImGuiCol_TitleBgActive});
    setColors(0x464257, {ImGuiCol_FrameBgHovered, ImGuiCol_HeaderHovered, ImGuiCol_Button, ImGuiCol_ScrollbarGrab});
    setColors(0x575170, {ImGuiCol_FrameBgActive, ImGuiCol_HeaderActive, ImGuiCol_ButtonHovered, ImGuiCol_ButtonActive});
    setColors(0x7c70c4, {ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});
    setColors(0x1c1a23, {ImGuiCol_MenuBarBg});
    setColors(0x7c70c4, {ImGuiCol_PlotHistogram});
    setColors(0xb9aefc, {ImGuiCol_CheckMark});
    style.Colors[ImGuiCol_ModalWindowDimBg] = {0, 0, 0, 0.4F};
}

}  // namespace

void requestGlyphs(std::string_view text) {
    while (!text.empty()) {
        const int codePoint = decodeCodePoint(consumeCodePoint(text));
        if (codePoint > kDefaultGlyphRanges[1] && codePoint <= IM_UNICODE_CODEPOINT_MAX)
            requestedGlyphs.insert(static_cast<ImWchar>(codePoint));
    }
}

bool updateTheme(float scale, float pixelRatio) {
    static std::tuple<float, float, size_t> appliedKey;
    const std::tuple requestedKey(scale, pixelRatio, requestedGlyphs.size());
    if (std::exchange(appliedKey, requestedKey) == requestedKey) return false;
    loadFonts(16 * scale * pixelRatio);
    ImGui::GetIO().FontGlobalScale = 1 / pixelRatio;
    setStyle(scale);
    return true;
}

}  // namespace celview
