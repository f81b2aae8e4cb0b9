#pragma once

#include "scene/values.h"
#include "viewer/ui/theme.h"

namespace celview {

/// Converts `count` font heights, the unit of all UI sizes, to window coordinates.
inline float em(float count = 1) {
    return count * ImGui::GetFontSize();
}

/// Draws arbitrary UTF-8 `text`, which is not interpreted as a Dear ImGui label or format string.
void drawText(const std::string& text, ImU32 color = 0);
void drawWrappedText(const std::string& text, ImU32 color = 0);
void drawHint(const std::string& text);
/// Draws a tooltip while the previous item is hovered.
void drawTooltip(const std::string& text);

/// Draws a selectable list row. The caller must push a unique ID.
bool drawListItem(const std::string& text, bool isSelected, float width = 0);

/// Draws `label` and makes the next control fill the remaining width of the row.
void drawRowLabel(const std::string& label);

/// Draws a combo box of `names`. Returns the name selected in this frame.
std::optional<std::string> drawComboBox(const std::string& currentName, const StringList& names);

/// Returns true when Enter is pressed.
bool drawTextField(std::string& text, const char* placeholder, bool selectsAll = false);

/// Narrows the next control so that `drawSquareButton` fits on the same row.
void reserveButtonWidth();
bool drawSquareButton(const char* label, const std::string& tooltipText);

/// Pushes a Dear ImGui ID for the lifetime of the object.
struct ScopedId {
    explicit ScopedId(const std::string& id) { ImGui::PushID(static_cast<int>(std::hash<std::string>()(id))); }
    ~ScopedId() { ImGui::PopID(); }
    ScopedId(const ScopedId&) = delete;
    ScopedId& operator=(const ScopedId&) = delete;
};

}  // namespace celview
