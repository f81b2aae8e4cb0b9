#include "viewer/ui/panel.h"

#include "viewer/commands.h"
#include "viewer/file_open.h"
#include "viewer/ui/compare_tab.h"
#include "viewer/ui/scene_tab.h"
#include "viewer/ui/shoot_tab.h"

namespace celview {
namespace {

void drawRecentFiles(ViewerState& state) {
    if (!ImGui::BeginMenu("Open recent", !state.preferences.recentFiles.empty())) return;
    for (const std::string& file : state.preferences.recentFiles) {
        const ScopedId id(file);
        if (drawListItem(file, false, ImGui::CalcTextSize(file.c_str()).x))
            state.enqueueAction([&state, file] { openFile(state, file); });
    }
    ImGui::EndMenu();
}

void drawMenus(ViewerState& state) {
    for (const std::string_view menu : {"File", "Edit", "View", "Camera", "Help"}) {
        if (!ImGui::BeginMenu(menu.data())) continue;
        for (const Command& command : getCommands()) {
            if (command.menu != menu) continue;
            if (ImGui::MenuItem(command.label, command.formatShortcut().c_str(),
                                command.isChecked && command.isChecked(state),
                                command.execute && (!command.isEnabled || command.isEnabled(state))))
                state.enqueueAction([&] { command.execute(state); });
            if (&command == &getCommands().front()) drawRecentFiles(state);
        }
        ImGui::EndMenu();
    }
}

}  // namespace

void Panel::drawTabs(ViewerState& state) {
    constexpr std::array kTitles{"Look", "Scene", "Compare", "Shoot"};
    // Selecting a surface shows the surface's material in the Look tab, unless the Scene tab is active.
    if (state.document->revealedKey == KeyPath{"materials"} && activeTab_ == Tab::Scene)
        state.document->revealedKey.clear();
    activeTab_ = !state.document->revealedKey.empty()
                     ? Tab::Look
                     : std::exchange(state.requestedTab, std::nullopt).value_or(activeTab_);
    const float tabWidth = (ImGui::GetContentRegionAvail().x - 3 * ImGui::GetStyle().ItemSpacing.x) / 4;
    for (size_t i = 0; i < kTitles.size(); ++i) {
        if (i > 0) ImGui::SameLine();
        ImGui::PushStyleColor(
            ImGuiCol_Button,
            ImGui::GetColorU32(activeTab_ == static_cast<Tab>(i) ? ImGuiCol_SliderGrab : ImGuiCol_FrameBg));
        if (ImGui::Button(kTitles[i], {tabWidth, 0})) state.requestedTab = static_cast<Tab>(i);
        ImGui::PopStyleColor();
    }
    ImGui::Spacing();
    ImGui::BeginChild(kTitles[static_cast<size_t>(activeTab_)], {0, -ImGui::GetTextLineHeightWithSpacing()});
    if (activeTab_ == Tab::Look) lookTab_.draw(state);
    if (activeTab_ == Tab::Scene) drawSceneTab(state);
    if (activeTab_ == Tab::Compare) drawCompareTab(state);
    if (activeTab_ == Tab::Shoot) drawShootTab(state);
    ImGui::EndChild();
}

void Panel::draw(ViewerState& state, const dvec2& windowSize, const gl::FrameTimes& times, const FrameStats& stats) {
    ImGui::SetNextWindowPos(toImGui(vec2(state.viewportSize.x, 0)));
    ImGui::SetNextWindowSize(toImGui(vec2(windowSize.x - state.viewportSize.x, windowSize.y)));
    ImGui::Begin("panel", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_MenuBar |
                     ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoScrollWithMouse);
    if (ImGui::BeginMenuBar()) {
        drawMenus(state);
        ImGui::EndMenuBar();
    }
    drawTabs(state);
    ImGui::TextDisabled(
        "CPU %.1f  GPU %.1f ms   %s   %zu draws", times.cpuMilliseconds, times.gpuMilliseconds,
        stats.triangleCount > 0 ? fmt::format("{} triangles", stats.triangleCount).c_str() : "edges only",
        stats.drawCallCount);
    ImGui::End();
}

}  // namespace celview
