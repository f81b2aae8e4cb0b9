#include "viewer/ui/controls.h"

#include "core/text.h"
#include "viewer/notifications.h"
#include "viewer/saving.h"
#include "viewer/ui/direction_gizmo.h"
#include "viewer/ui/ramp_editor.h"

namespace celview {
namespace {

void drawNumberSlider(const ParamInfo& param, double value, const Setter& setValue) {
    const ParamRules& rules = param.rules;
    const double sliderMin = rules.positive ? 0.01 : rules.min;
    const double sliderMax = std::min(rules.max, rules.sliderMax);
    // If the slider covers only part of the valid range, typed values may exceed `sliderMax`.
    const ImGuiSliderFlags flags = (rules.logarithmic ? ImGuiSliderFlags_Logarithmic : 0) |
                                   (sliderMax == rules.max ? ImGuiSliderFlags_AlwaysClamp : 0);
    const char* format = "%.2f";
    if (sliderMax < 1) format = "%.4f";
    if (sliderMin > 0 && sliderMin < 0.01) format = "%.3f";
    if (param.type == ValueType::Integer || sliderMax > 1000) format = "%.0f";
    if (ImGui::SliderScalar("##value", ImGuiDataType_Double, &value, &sliderMin, &sliderMax, format, flags) &&
        std::isfinite(value))
        setValue(param.type == ValueType::Integer ? Json(std::lround(value)) : Json(roundToFourDigits(value)));
}

void drawBackgroundControl(ViewerState& state, const Background& background, const Setter& setValue) {
    for (Color Background::*gradientStop : {&Background::top, &Background::bottom}) {
        const ScopedId id(gradientStop == &Background::top ? "top" : "bottom");
        drawColorControl(state, background.*gradientStop, [=, newBackground = background](const Color& color) mutable {
            newBackground.*gradientStop = color;
            setValue(encodeValue(newBackground));
        });
    }
}

}  // namespace

void drawColorControl(ViewerState& state, Color color, const std::function<void(const Color&)>& setValue) {
    // Dear ImGui's hex field is not used because it parses #f80 as #f80000.
    std::string hexText = encodeValue(unpackUnorm8(packUnorm8(color))).get<std::string>();
    ImGui::SetNextItemWidth(-2 * (ImGui::GetFrameHeight() + ImGui::GetStyle().ItemSpacing.x));
    if (drawTextField(hexText, "#rrggbb", /*selectsAll=*/true)) {
        hexText = trimWhitespace(hexText);
        runAndReportErrors(state,
                           [&] { setValue(decodeAs<Color>(hexText.starts_with('#') ? hexText : "#" + hexText)); });
    }
    ImGui::SameLine();
    if (ImGui::ColorEdit4("##color", &color.x,
                          ImGuiColorEditFlags_NoInputs | ImGuiColorEditFlags_AlphaBar |
                              ImGuiColorEditFlags_AlphaPreviewHalf | ImGuiColorEditFlags_NoOptions))
        setValue(unpackUnorm8(packUnorm8(color)));
    if (drawSquareButton("##eyedropper", "Pick a color from the image")) {
        state.document->tool = Tool::Eyedropper;
        state.document->onColorPicked = [=](const Color& pickedColor) {
            setValue({vec3(pickedColor), color.a > 0 ? color.a : 1});
        };
    }
    const vec2 origin = fromImGui(ImGui::GetItemRectMin());
    const auto toIconPoint = [&](float x, float y) { return toImGui(origin + vec2(x, y) * ImGui::GetFrameHeight()); };
    const ImU32 iconColor = ImGui::GetColorU32(ImGuiCol_Text);
    ImGui::GetWindowDrawList()->AddLine(toIconPoint(0.25F, 0.73F), toIconPoint(0.6F, 0.38F), iconColor, em(0.1F));
    ImGui::GetWindowDrawList()->AddLine(toIconPoint(0.42F, 0.32F), toIconPoint(0.66F, 0.56F), iconColor, em(0.1F));
    ImGui::GetWindowDrawList()->AddCircleFilled(toIconPoint(0.68F, 0.34F), em(0.17F), iconColor);
}

void drawImageControl(ViewerState& state, const fs::path& path, const char* placeholder, const Setter& setValue) {
    const ScopedId id("image");
    std::string pathText = makeRelativePath(getWorkingDirectory(state), path);
    reserveButtonWidth();
    if (drawTextField(pathText, placeholder)) setValue(encodeValue(fs::path(pathText)));
    if (drawSquareButton("\u2026", "Browse for an image"))
        state.document->dialogs.fileDialog = {"Choose an image", getWorkingDirectory(state),
                                              FileDialogRequest::Purpose::OpenImage,
                                              [=](const fs::path& file) { setValue(encodeValue(file)); }};
}

void drawParameterControl(ViewerState& state, const ParamInfo& param, const Json& value, const Setter& setValue) {
    switch (param.type) {
        case ValueType::Boolean:
            if (bool isChecked = value.get<bool>(); ImGui::Checkbox("##value", &isChecked)) setValue(isChecked);
            return;
        case ValueType::Vector2:
            if (vec2 vectorValue(decodeAs<dvec2>(value));
                ImGui::DragFloat2("##value", &vectorValue.x, 0.01F) && isFinite(vectorValue))
                setValue({roundToFourDigits(vectorValue.x), roundToFourDigits(vectorValue.y)});
            return;
        case ValueType::Color:
            return drawColorControl(state, decodeAs<Color>(value),
                                    [=](const Color& color) { setValue(encodeValue(color)); });
        case ValueType::Integer:
        case ValueType::Number:
            return drawNumberSlider(param, value.get<double>(), setValue);
        case ValueType::Direction:
            // `light.direction` points away from the light; the gizmo's handle points toward the light.
            return drawDirectionGizmo(state.session().camera, decodeAs<Direction>(value).toUnitVector(),
                                      param.key[0] == "light", setValue);
        case ValueType::Background:
            return drawBackgroundControl(state, decodeAs<Background>(value), setValue);
        case ValueType::Ramp:
            return drawRampEditor(state, decodeAs<Ramp>(value),
                                  state.document->selection.getEffectiveMaterial(state.session().scene()).rampSmooth,
                                  setValue);
        case ValueType::Path:
            return drawImageControl(state, value.is_null() ? fs::path() : decodeAs<fs::path>(value), "the model's own",
                                    setValue);
        case ValueType::Choice:
            if (const auto selectedName = drawComboBox(value.get<std::string>(), param.rules.choices))
                setValue(*selectedName);
            return;
        default:
            return drawText(formatExcerpt(value));
    }
}

}  // namespace celview
