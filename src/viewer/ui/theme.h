#pragma once

#include <string_view>

#include <imgui.h>

#include "core/math.h"

namespace celview {

/// Updates the font, colors and spacing; call between frames. `scale` scales the whole UI; `pixelRatio` scales only the
/// font atlas resolution. Returns whether the font atlas changed.
bool updateTheme(float scale, float pixelRatio);

/// Adds the glyphs of `text` to the font atlas, starting with the next frame.
void requestGlyphs(std::string_view text);

inline constexpr ImU32 kAccentColor = IM_COL32(185, 174, 252, 255);
inline constexpr ImU32 kHighlightColor = IM_COL32(255, 190, 90, 255);
inline constexpr ImU32 kErrorColor = IM_COL32(255, 150, 150, 255);

inline ImVec2 toImGui(const vec2& point) {
    return {point.x, point.y};
}
inline vec2 fromImGui(const ImVec2& point) {
    return {point.x, point.y};
}
inline ImU32 toImGui(const vec4& color) {
    return ImGui::ColorConvertFloat4ToU32({color.r, color.g, color.b, color.a});
}

}  // namespace celview
