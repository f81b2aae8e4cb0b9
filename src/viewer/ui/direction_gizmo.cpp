#include "viewer/ui/direction_gizmo.h"

namespace celview {
namespace {

/// `handleDirection` is in view space.
void drawShadedSphere(const vec2& center, float radius, const vec3& handleDirection) {
    ImDrawList& drawList = *ImGui::GetWindowDrawList();
    drawList.AddCircleFilled(toImGui(center), radius, IM_COL32(74, 68, 104, 255), 48);
    for (int row = 0; row < static_cast<int>(2 * radius); ++row) {
        const float y = static_cast<float>(row) + 0.5F - radius;
        // The lit part of a scanline is one span, or two spans at the scanline's ends.
        const float halfChord = std::sqrt(radius * radius - y * y);
        std::optional<float> spanStart;
        for (int column = 0; column <= static_cast<int>(2 * halfChord) + 1; ++column) {
            const float x = static_cast<float>(column) - halfChord;
            const bool isLit =
                x <= halfChord && glm::dot(vec3(x, -y, std::sqrt(halfChord * halfChord - x * x)), handleDirection) > 0;
            if (isLit && !spanStart) spanStart = x;
            if (isLit || !spanStart) continue;
            drawList.AddRectFilled(toImGui(center + vec2(*spanStart, y - 0.5F)),
                                   toImGui(center + vec2(std::min(x, halfChord), y + 0.5F)),
                                   IM_COL32(214, 208, 238, 255));
            spanStart.reset();
        }
    }
    drawList.AddCircle(toImGui(center), radius, IM_COL32(20, 18, 26, 255), 48, 2);
    const ImVec2 handlePosition = toImGui(center + vec2(handleDirection.x, -handleDirection.y) * radius);
    if (handleDirection.z >= 0) drawList.AddCircleFilled(handlePosition, em(0.3F), kHighlightColor);
    drawList.AddCircle(handlePosition, em(0.3F), handleDirection.z >= 0 ? IM_COL32(20, 18, 26, 255) : kHighlightColor,
                       0, 1.5F);
}

}  // namespace

void drawDirectionGizmo(const Camera& camera, const dvec3& direction, bool isReversed, const Setter& setValue) {
    const double sign = isReversed ? -1 : 1;
    const auto setHandleDirection = [&](const dvec3& handleDirection) {
        setValue({roundToFourDigits(sign * handleDirection.x), roundToFourDigits(sign * handleDirection.y),
                  roundToFourDigits(sign * handleDirection.z)});
    };
    const dvec3 handleDirection = sign * direction;
    const float radius = em(2.2F);
    const vec2 center = fromImGui(ImGui::GetCursorScreenPos()) + radius;
    ImGui::InvisibleButton("##gizmo", {2 * radius, 2 * radius});
    if (ImGui::IsItemActive()) {
        const dvec2 cursorOffset = (fromImGui(ImGui::GetMousePos()) - center) / vec2(radius, -radius);
        const double cursorDistance = std::min(glm::length(cursorOffset), 1.95);
        const double projectedRadius = cursorDistance > 1 ? 2 - cursorDistance : cursorDistance;
        setHandleDirection(camera.computeBasis() *
                           dvec3(normalizeOr(cursorOffset, dvec2(0)) * projectedRadius,
                                 std::copysign(std::sqrt(1 - projectedRadius * projectedRadius), 1 - cursorDistance)));
    }
    drawShadedSphere(center, radius, handleDirection * camera.computeBasis());

    ImGui::SameLine();
    ImGui::BeginGroup();
    vec2 angles(glm::degrees(
        dvec2(std::atan2(handleDirection.x, handleDirection.z), std::asin(std::clamp(handleDirection.y, -1.0, 1.0)))));
    ImGui::PushItemWidth(-FLT_MIN);
    const bool azimuthChanged =
        ImGui::SliderFloat("##azimuth", &angles.x, -180, 180, "turn %.0f\u00b0", ImGuiSliderFlags_AlwaysClamp);
    const bool elevationChanged =
        ImGui::SliderFloat("##elevation", &angles.y, -90, 90, "height %.0f\u00b0", ImGuiSliderFlags_AlwaysClamp);
    ImGui::PopItemWidth();
    ImGui::EndGroup();
    if (azimuthChanged || elevationChanged)
        setHandleDirection(makeAxisRotation(1, angles.x) * makeAxisRotation(0, -std::clamp(angles.y, -89.9F, 89.9F)) *
                           dvec3(0, 0, 1));
}

}  // namespace celview
