#include "viewer/ui/shoot_tab.h"

#include "core/size_limits.h"
#include "core/text.h"
#include "viewer/saving.h"
#include "viewer/shots.h"
#include "viewer/ui/widgets.h"

namespace celview {

void drawShootTab(ViewerState& state) {
    static const std::vector<std::pair<std::string, ivec2>> sizePresets{
        {"Window aspect ratio", ivec2(0)}, {"Full HD", {1920, 1080}}, {"4K", {3840, 2160}},
        {"Cinema", {2560, 1080}},          {"Square", {2048, 2048}},  {"Portrait", {1080, 1920}}};
    const auto currentPreset = std::ranges::find_if(
        sizePresets, [&](const auto& preset) { return preset.second == state.document->shotOptions.size; });
    drawRowLabel("Size");
    const auto selectedName =
        drawComboBox(currentPreset == sizePresets.end() ? "Custom" : currentPreset->first, collectKeys(sizePresets));
    for (const auto& [name, size] : sizePresets) {
        if (name == selectedName) state.document->shotOptions.size = size;
    }
    drawRowLabel("Pixels");
    if (ivec2 size = computeShotSize(state, ImGui::GetIO().DisplayFramebufferScale.y);
        ImGui::InputInt2("##size", &size.x))
        state.document->shotOptions.size = glm::clamp(size, 1, kMaxImageDimension);
    drawRowLabel("Transparent");
    ImGui::Checkbox("##transparent", &state.document->shotOptions.transparent);

    ImGui::Spacing();
    const size_t cameraCount = state.session().scene().cameras.size();
    if (ImGui::Button("Take a shot (F12)", {-FLT_MIN, em(2)})) state.document->shotRequest = ShotRequest::CurrentView;
    ImGui::BeginDisabled(cameraCount == 0);
    if (ImGui::Button(fmt::format("Shoot all {} cameras (Shift+F12)", cameraCount).c_str(), {-FLT_MIN, em(2)}))
        state.document->shotRequest = ShotRequest::AllCameras;
    ImGui::EndDisabled();
    drawHint(
        fmt::format("Shots go to {}, and never replace an earlier one. Each stores its settings: drop it here to "
                    "restore them.",
                    (getWorkingDirectory(state) / "shots").string()));
}

}  // namespace celview
