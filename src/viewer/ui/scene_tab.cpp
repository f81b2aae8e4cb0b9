#include "viewer/ui/scene_tab.h"

#include "core/text.h"
#include "viewer/commands.h"
#include "viewer/ui/widgets.h"

namespace celview {
namespace {

constexpr const char* kRestPoseLabel = "(at rest)";

/// Lists the animation clips of the selected object if rigged, otherwise of the first rigged object.
void drawClipSelector(ViewerState& state) {
    const std::optional<OutlinerItem> selectedItem = state.document->selection.findItem(state.session().scene());
    std::string objectName;
    std::shared_ptr<const Model> model;
    for (const auto& [name, object] : state.session().scene().objects) {
        const std::shared_ptr<const Model> objectModel = state.session().renderScene().loadModel(object.piece);
        if (objectModel->rig && (!model || selectedItem == OutlinerItem{OutlinerItem::Kind::Object, name}))
            std::tie(objectName, model) = std::pair(name, objectModel);
    }
    if (!model) return;
    StringList clips{kRestPoseLabel};
    for (const Clip& clip : model->rig->clips) clips.push_back(clip.name);
    const std::string& currentClip = state.session().scene().objects.at(objectName).properties.clip;
    const ScopedId id("clip");
    drawRowLabel("Clip");
    const auto selectedName =
        drawComboBox(fmt::format("{}: {}", objectName, currentClip.empty() ? kRestPoseLabel : currentClip), clips);
    if (!selectedName) return;
    state.enqueueAction([&state, selectedName, objectName] {
        state.session().applyEdit({"objects", objectName, "clip"},
                                  *selectedName == kRestPoseLabel ? "" : *selectedName);
    });
    state.session().playback = {0, true};
}

void drawTimeline(ViewerState& state) {
    Playback& playback = state.session().playback;
    const double period = state.session().renderScene().computeAnimationPeriod();
    ImGui::BeginDisabled(period == 0);
    if (ImGui::Button(playback.playing ? "Pause###play" : "Play###play", {em(8) - ImGui::GetStyle().ItemSpacing.x, 0}))
        playback.playing = !playback.playing;
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-FLT_MIN);
    const double startTime = 0;
    double loopTime = period > 0 ? playback.time - period * std::floor(playback.time / period) : 0;
    if (ImGui::SliderScalar("##scrub", ImGuiDataType_Double, &loopTime, &startTime, &period, "%.2f s",
                            ImGuiSliderFlags_AlwaysClamp))
        playback = {std::min(loopTime, period * 0.9999)};
    ImGui::EndDisabled();
    drawClipSelector(state);
}

void drawLevelSlider(ViewerState& state) {
    const std::set<double> levels = state.session().scene().map->listLevels();
    if (levels.size() < 2) return;
    Visibility visibility = state.session().visibility();
    const std::vector<double> sortedLevels(levels.begin(), levels.end());
    const auto lastIndex = static_cast<int>(sortedLevels.size()) - 1;
    int index =
        std::min(static_cast<int>(std::ranges::lower_bound(sortedLevels, visibility.topLevel.value_or(kInfinity)) -
                                  sortedLevels.begin()),
                 lastIndex);
    drawRowLabel("Levels shown");
    if (!ImGui::SliderInt("##levels", &index, 0, lastIndex,
                          index == lastIndex ? "all" : fmt::format("up to {:g}", sortedLevels[index]).c_str(),
                          ImGuiSliderFlags_NoInput))
        return;
    visibility.topLevel = index == lastIndex ? std::nullopt : std::optional(sortedLevels[index]);
    state.enqueueAction([&state, visibility] { state.session().setVisibility(visibility); });
}

struct OutlinerRow {
    OutlinerItem item;
    std::string label;
    const Piece* piece;
};

std::vector<OutlinerRow> collectOutlinerRows(const Scene& scene, const std::string& searchText) {
    std::vector<OutlinerRow> rows;
    for (const auto& [name, object] : scene.objects)
        rows.push_back({{OutlinerItem::Kind::Object, name}, name, &object.piece});
    for (const auto& [symbol, pieces] : scene.tiles) {
        if (!pieces.empty())
            rows.push_back({{OutlinerItem::Kind::Tile, symbol},
                            fmt::format("tile {}   {}", symbol, pieces.back().model.stem().string()),
                            &pieces.back()});
    }
    std::set<std::string> layerNames;
    for (const TileLayer& layer : scene.map->layers) {
        if (!layer.name.empty() && layerNames.insert(layer.name).second)
            rows.push_back({{OutlinerItem::Kind::Layer, layer.name}, "layer " + layer.name, nullptr});
    }
    std::erase_if(rows, [&](const OutlinerRow& row) { return !containsIgnoringCase(row.label, searchText); });
    return rows;
}

void drawOutlinerRow(ViewerState& state, const OutlinerRow& row, bool isSelected) {
    const ScopedId id(row.label);
    const Visibility& visibility = state.session().visibility();
    const auto modifyVisibility = [&](const std::function<void(Visibility&)>& applyChange) {
        Visibility newVisibility = visibility;
        applyChange(newVisibility);
        state.enqueueAction([&state, newVisibility] { state.session().setVisibility(newVisibility); });
    };
    if (bool isVisible = !visibility.isHidden(row.item); ImGui::Checkbox("##shown", &isVisible)) {
        modifyVisibility([&](Visibility& editedVisibility) {
            editedVisibility.solo.reset();
            isVisible ? void(editedVisibility.hidden.erase(row.item)) : void(editedVisibility.hidden.insert(row.item));
        });
    }
    ImGui::SameLine();
    if (drawListItem(row.label, isSelected, ImGui::GetContentRegionAvail().x - em(4)) && row.piece != nullptr) {
        state.document->selection.selectPart(*row.piece,
                                             state.session().renderScene().loadModel(*row.piece)->materials.at(0));
    }
    ImGui::SameLine();
    if (ImGui::RadioButton("solo", visibility.solo == row.item))
        modifyVisibility([&](Visibility& editedVisibility) {
            editedVisibility.solo = editedVisibility.solo == row.item ? std::nullopt : std::optional(row.item);
        });
}

void drawCameras(ViewerState& state) {
    const std::map<std::string, Camera>& cameras = state.session().scene().cameras;
    Camera& camera = state.session().camera;
    const ScopedId id("camera");
    const auto currentCamera = std::ranges::find_if(cameras, [&](const auto& entry) { return entry.second == camera; });
    drawRowLabel("Camera");
    if (const auto name =
            drawComboBox(currentCamera == cameras.end() ? "(free)" : currentCamera->first, collectKeys(cameras)))
        camera = cameras.at(*name);
    if (camera.projection == Projection::Perspective) {
        drawRowLabel("Field of view");
        const std::array range{5.0, 120.0};
        ImGui::SliderScalar("##fov", ImGuiDataType_Double, &camera.fov, &range[0], &range[1], "%.0f\u00b0",
                            ImGuiSliderFlags_AlwaysClamp);
    }
    const bool buttonPressed = ImGui::Button("Keep view as", {em(8) - ImGui::GetStyle().ItemSpacing.x, 0});
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (drawTextField(state.document->newCameraName, "a camera's name") || buttonPressed)
        state.enqueueAction(
            [&state, name = std::exchange(state.document->newCameraName, {})] { saveCamera(state, name); });
}

void drawOutliner(ViewerState& state) {
    ImGui::SetNextItemWidth(-FLT_MIN);
    drawTextField(state.document->outlinerSearch, "Search objects, tiles and layers");
    ImGui::BeginChild("outliner");
    const std::vector<OutlinerRow> rows = collectOutlinerRows(state.session().scene(), state.document->outlinerSearch);
    const std::optional<OutlinerItem> selectedItem = state.document->selection.findItem(state.session().scene());
    ImGuiListClipper clipper;
    for (clipper.Begin(static_cast<int>(rows.size())); clipper.Step();) {
        for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i)
            drawOutlinerRow(state, rows[i], selectedItem == rows[i].item);
    }
    ImGui::EndChild();
}

}  // namespace

void drawSceneTab(ViewerState& state) {
    drawCameras(state);
    drawTimeline(state);
    drawLevelSlider(state);
    const Warnings warnings = state.session().loadedScene().collectWarnings();
    if (!warnings.empty() &&
        ImGui::CollapsingHeader(fmt::format("Warnings ({})###warnings", warnings.size()).c_str())) {
        for (const std::string& warning : warnings) drawWrappedText(warning, kErrorColor);
    }
    ImGui::Separator();
    drawOutliner(state);
}

}  // namespace celview
