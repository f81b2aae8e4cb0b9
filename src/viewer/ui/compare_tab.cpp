#include "viewer/ui/compare_tab.h"

#include "document/look_file.h"
#include "scene/look.h"
#include "viewer/file_open.h"
#include "viewer/saving.h"
#include "viewer/ui/widgets.h"

namespace celview {
namespace {

void drawValue(const Json& value) {
    ImGui::TableNextColumn();
    if (value.is_string() && value.get<std::string>().starts_with('#')) {
        const auto color = decodeAs<Color>(value);
        ImGui::ColorButton("##swatch", {color.r, color.g, color.b, color.a}, ImGuiColorEditFlags_NoTooltip,
                           {em(0.9F), em(0.9F)});
        ImGui::SameLine();
    }
    drawWrappedText(value.is_null()     ? "unset"
                    : value.is_string() ? fs::path(value.get<std::string>()).filename().string()
                                        : formatExcerpt(value));
}

void drawDifferences(ViewerState& state) {
    const std::vector<JsonDifference> differences = state.document->comparison.computeDifferences(state.session());
    if (differences.empty()) return drawHint("No value differs yet. What you edit shows on the left.");
    if (!ImGui::BeginTable("differences", 4, ImGuiTableFlags_RowBg | ImGuiTableFlags_ScrollY)) return;
    ImGui::TableSetupColumn("Differs", ImGuiTableColumnFlags_WidthStretch, 1.3F);
    for (const char* side : {"A", "B"}) ImGui::TableSetupColumn(side, ImGuiTableColumnFlags_WidthStretch, 1);
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, em(2.6F));
    ImGui::TableHeadersRow();
    for (const JsonDifference& difference : differences) {
        const ScopedId id(formatKeyPath(difference.key));
        ImGui::TableNextColumn();
        drawWrappedText(
            formatKeyPath({difference.key.begin() + (difference.key[0] == "materials" ? 1 : 0), difference.key.end()}));
        drawValue(difference.a);
        drawValue(difference.b);
        ImGui::TableNextColumn();
        if (ImGui::SmallButton("take"))
            state.enqueueAction([&state, difference] { state.session().applyEdit(difference.key, difference.b); });
        drawTooltip("Give A the value that B has");
    }
    ImGui::EndTable();
}

}  // namespace

void drawCompareTab(ViewerState& state) {
    Comparison& comparison = state.document->comparison;
    drawHint("Hold C to see the look as it was last saved. Or pin something as B, and drag the line across the image.");
    if (ImGui::Button("Pin this look")) comparison.pinLook(extractLook(state.session().scene()), "the pinned look");
    ImGui::SameLine();
    if (ImGui::Button("A look or an image..."))
        state.document->dialogs.fileDialog = {"Compare with a look or an image", getWorkingDirectory(state),
                                              FileDialogRequest::Purpose::OpenLookOrImage,
                                              [&state](const fs::path& file) { pinComparison(state, file.string()); }};
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (const auto selectedName = drawComboBox("Built in", listBuiltinLookNames()))
        state.enqueueAction([&state, selectedName] { pinComparison(state, *selectedName); });
    if (!comparison.isPinned()) return;

    ImGui::Separator();
    drawRowLabel("Wipe");
    const std::array range{0.0, 1.0};
    reserveButtonWidth();
    ImGui::SliderScalar("##wipe", ImGuiDataType_Double, &comparison.wipeFraction, &range[0], &range[1], "",
                        ImGuiSliderFlags_AlwaysClamp);
    if (drawSquareButton("\u00d7", "Stop comparing")) return comparison.clear();
    if (comparison.image()) return drawHint("The eyedropper beside any color in the Look tab samples either side.");
    drawDifferences(state);
}

}  // namespace celview
