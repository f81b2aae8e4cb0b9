#include "viewer/ui/widgets.h"

#include <imgui_stdlib.h>

#include "core/error.h"

namespace celview {

void drawText(const std::string& text, ImU32 color) {
    requestGlyphs(text);
    ImGui::PushStyleColor(ImGuiCol_Text, color != 0 ? color : ImGui::GetColorU32(ImGuiCol_Text));
    ImGui::TextUnformatted(text.c_str());
    ImGui::PopStyleColor();
}

void drawWrappedText(const std::string& text, ImU32 color) {
    ImGui::PushTextWrapPos(0);
    drawText(text, color);
    ImGui::PopTextWrapPos();
}

void drawHint(const std::string& text) {
    drawWrappedText(text, ImGui::GetColorU32(ImGuiCol_TextDisabled));
}

void drawTooltip(const std::string& text) {
    if (!ImGui::IsItemHovered() || ImGui::IsAnyItemActive()) return;
    ImGui::BeginTooltip();
    ImGui::PushTextWrapPos(em(20));
    drawText(text);
    ImGui::PopTextWrapPos();
    ImGui::EndTooltip();
}

bool drawListItem(const std::string& text, bool isSelected, float width) {
    const vec2 origin = fromImGui(ImGui::GetCursorScreenPos());
    const bool wasPressed = ImGui::Selectable("##item", isSelected, 0, {std::max(width, 0.0F), 0});
    requestGlyphs(text);
    const ImVec4 clipRect(origin.x, origin.y, ImGui::GetItemRectMax().x, ImGui::GetItemRectMax().y);
    ImGui::GetWindowDrawList()->AddText(ImGui::GetFont(), em(),
                                        {origin.x, ImGui::GetItemRectMin().y + ImGui::GetStyle().ItemSpacing.y / 2},
                                        ImGui::GetColorU32(ImGuiCol_Text), text.c_str(), nullptr, 0, &clipRect);
    return wasPressed;
}

void drawRowLabel(const std::string& label) {
    const float startX = ImGui::GetCursorPosX();
    ImGui::AlignTextToFramePadding();
    drawText(label);
    ImGui::SameLine();
    ImGui::SetCursorPosX(startX + em(8));
    ImGui::SetNextItemWidth(-FLT_MIN);
}

std::optional<std::string> drawComboBox(const std::string& currentName, const StringList& names) {
    std::optional<std::string> selectedName;
    const ImVec2 origin = toImGui(fromImGui(ImGui::GetCursorScreenPos()) + fromImGui(ImGui::GetStyle().FramePadding));
    const float endX = ImGui::GetCursorScreenPos().x + ImGui::CalcItemWidth() - ImGui::GetFrameHeight();
    if (ImGui::BeginCombo("##choice", "", ImGuiComboFlags_HeightLarge)) {
        for (const std::string& name : names) {
            const ScopedId id(name);
            if (drawListItem(name, name == currentName)) selectedName = name;
        }
        ImGui::EndCombo();
    }
    requestGlyphs(currentName);
    ImGui::GetWindowDrawList()->PushClipRect(origin, {endX, origin.y + ImGui::GetFrameHeight()}, true);
    ImGui::GetWindowDrawList()->AddText(origin, ImGui::GetColorU32(ImGuiCol_Text), currentName.c_str());
    ImGui::GetWindowDrawList()->PopClipRect();
    return selectedName;
}

bool drawTextField(std::string& text, const char* placeholder, bool selectsAll) {
    const bool enterPressed = ImGui::InputTextWithHint(
        "##text", placeholder, &text,
        ImGuiInputTextFlags_EnterReturnsTrue | (selectsAll ? ImGuiInputTextFlags_AutoSelectAll : 0));
    requestGlyphs(text);
    return enterPressed;
}

void reserveButtonWidth() {
    ImGui::SetNextItemWidth(-ImGui::GetFrameHeight() - ImGui::GetStyle().ItemSpacing.x);
}

bool drawSquareButton(const char* label, const std::string& tooltipText) {
    ImGui::SameLine();
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
    const bool wasPressed = ImGui::Button(label, {ImGui::GetFrameHeight(), ImGui::GetFrameHeight()});
    ImGui::PopStyleVar();
    drawTooltip(tooltipText);
    return wasPressed;
}

}  // namespace celview
