#include "viewer/ui/ramp_editor.h"

#include "viewer/saving.h"

namespace celview {
namespace {

void drawGradient(const Ramp& ramp, bool isSmooth, size_t selectedIndex, const vec2& origin, const vec2& size) {
    ImDrawList& drawList = *ImGui::GetWindowDrawList();
    for (int x = 0; x < static_cast<int>(size.x); ++x) {
        const Color color(vec3(ramp.sampleColor((static_cast<float>(x) + 0.5F) / size.x, isSmooth)), 1);
        drawList.AddRectFilled(toImGui(origin + vec2(x, 0)), toImGui(origin + vec2(x + 1, size.y)), toImGui(color));
    }
    for (size_t i = 0; i < ramp.stops.size(); ++i) {
        const ImVec2 handlePosition = toImGui(origin + vec2(ramp.stops[i].position * size.x, size.y));
        drawList.AddCircleFilled(handlePosition, em(0.45F), i == selectedIndex ? kHighlightColor : kAccentColor);
        drawList.AddCircleFilled(handlePosition, em(0.3F), toImGui(Color(vec3(ramp.stops[i].color), 1)));
    }
}

/// A mouse press selects the nearest stop or inserts a stop; a drag moves the stop at `selectedIndex`. Returns whether
/// `ramp` changed.
bool dragStops(Ramp& ramp, bool isSmooth, size_t& selectedIndex, const vec2& origin, float width) {
    std::vector<RampStop>& stops = ramp.stops;
    const auto position = static_cast<float>(
        std::round(std::clamp((ImGui::GetMousePos().x - origin.x) / width, 0.0F, 1.0F) * 200.0) / 200);
    if (ImGui::IsItemActivated()) {
        const auto getPixelDistance = [&](const RampStop& stop) { return std::abs(stop.position - position) * width; };
        auto stop = std::ranges::min_element(stops, {}, getPixelDistance);
        const bool isNew = getPixelDistance(*stop) > em(0.6F) && stops.size() < Ramp::kMaxStops;
        if (isNew)
            stop = stops.insert(std::ranges::upper_bound(stops, position, {}, &RampStop::position),
                                {position, unpackUnorm8(packUnorm8(ramp.sampleColor(position, isSmooth)))});
        selectedIndex = stop - stops.begin();
        return isNew;
    }
    if (!ImGui::IsItemActive() || !ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2)) return false;
    const RampStop movedStop{position, stops[selectedIndex].color};
    stops.erase(stops.begin() + static_cast<ptrdiff_t>(selectedIndex));
    const auto insertedStop =
        stops.insert(std::ranges::upper_bound(stops, position, {}, &RampStop::position), movedStop);
    selectedIndex = insertedStop - stops.begin();
    return true;
}

void drawStopEditor(ViewerState& state, Ramp& ramp, bool isSmooth, const Setter& setValue) {
    int& storedIndex = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("selectedIndex"));
    size_t selectedIndex = std::min<size_t>(storedIndex, ramp.stops.size() - 1);
    const float width = std::max(ImGui::GetContentRegionAvail().x, em(2));
    const vec2 origin = fromImGui(ImGui::GetCursorScreenPos()) + vec2(em(0.45F), 0);
    ImGui::InvisibleButton("##strip", {width, em(2)});
    if (dragStops(ramp, isSmooth, selectedIndex, origin, width - em(0.9F))) setValue(encodeValue(ramp));
    drawGradient(ramp, isSmooth, selectedIndex, origin, {width - em(0.9F), em(1.5F)});
    storedIndex = static_cast<int>(selectedIndex);

    drawColorControl(state, ramp.stops[selectedIndex].color, [=](const Color& color) mutable {
        ramp.stops[selectedIndex].color = color;
        setValue(encodeValue(ramp));
    });
    ImGui::BeginDisabled(ramp.stops.size() == 1);
    if (ImGui::Button("Remove stop")) {
        ramp.stops.erase(ramp.stops.begin() + static_cast<ptrdiff_t>(selectedIndex));
        setValue(encodeValue(ramp));
    }
    ImGui::EndDisabled();
    ImGui::SameLine();
    if (ImGui::Button("Export PNG...")) exportRamp(state, ramp, isSmooth);
}

}  // namespace

void drawRampEditor(ViewerState& state, Ramp ramp, bool isSmooth, const Setter& setValue) {
    if (!ramp.stops.empty()) {
        drawStopEditor(state, ramp, isSmooth, setValue);
    } else if (ImGui::Button("Use stops")) {
        setValue(encodeValue(Material().ramp));
    }
    drawImageControl(state, ramp.image, "or an image", setValue);
}

}  // namespace celview
