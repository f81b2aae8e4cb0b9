#include "viewer/ui/help.h"

#include "viewer/commands.h"
#include "viewer/ui/widgets.h"

namespace celview {
namespace {

void drawHelpRow(const std::string& input, const std::string& description) {
    drawText(input, kAccentColor);
    ImGui::SameLine(0, 0);
    ImGui::Dummy({std::max(em(9) - ImGui::GetItemRectSize().x, em(0.5F)), 0});
    ImGui::SameLine(0, 0);
    drawText(description);
}

void drawHelpColumn(std::initializer_list<std::string_view> menus) {
    ImGui::BeginGroup();
    for (const Command& command : getCommands()) {
        if (std::ranges::count(menus, command.menu) > 0 && !command.shortcuts.empty())
            drawHelpRow(command.formatShortcut(), command.label);
    }
    ImGui::EndGroup();
}

}  // namespace

void drawHelp() {
    constexpr std::array<std::pair<const char*, const char*>, 8> kMouseBindings{{
        {"Click", "Select a surface and its material"},
        {"Drag", "Orbit the point under the pointer. So do middle-drag, Alt+drag and Alt+scroll."},
        {"Shift+drag", "Pan. So do Alt+middle-drag and Shift+scroll."},
        {"Scroll", "Zoom to the pointer. So do Ctrl+drag and Alt+right-drag."},
        {"Hold right button", "Look around, and fly with W A S D Q E"},
        {"Ctrl+click a slider", "Type a value"},
        {"Right-click a row", "Reset to the file's value"},
        {"Drop a file", "Open it, apply a look, or put an image on the selected material"},
    }};
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, em(0.15F)});
    for (const auto& [input, description] : kMouseBindings) drawHelpRow(input, description);
    ImGui::Dummy({0, em(0.6F)});
    drawHelpColumn({"File", "Edit", "Help"});
    ImGui::SameLine(0, em(2));
    drawHelpColumn({"View", "Camera"});
    ImGui::PopStyleVar();
}

}  // namespace celview
