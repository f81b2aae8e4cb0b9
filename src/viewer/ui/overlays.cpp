#include "viewer/ui/overlays.h"

#include "gl/texture.h"
#include "viewer/ui/help.h"
#include "viewer/ui/widgets.h"
#include "viewer/view_geometry.h"

namespace celview {
namespace {

constexpr ImU32 kScrimColor = IM_COL32(20, 18, 26, 170);
constexpr ImU32 kErrorBackground = IM_COL32(130, 40, 50, 245);
constexpr ImU32 kOverlayBackground = IM_COL32(36, 34, 44, 240);

/// Draws an auto-sized window with its normalized pivot `anchor` (0 to 1 per axis) at `position`.
void drawOverlayWindow(const char* name, const vec2& position, const vec2& anchor, ImU32 color, bool clickable,
                       const Action& drawContents) {
    ImGui::SetNextWindowPos(toImGui(position), ImGuiCond_Always, toImGui(anchor));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 6);
    ImGui::PushStyleColor(ImGuiCol_WindowBg, color);
    ImGui::Begin(name, nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_AlwaysAutoResize |
                     ImGuiWindowFlags_NoFocusOnAppearing | (clickable ? 0 : ImGuiWindowFlags_NoInputs));
    ImGui::PushTextWrapPos(ImGui::GetIO().DisplaySize.x * 0.6F);
    drawContents();
    ImGui::PopTextWrapPos();
    ImGui::End();
    ImGui::PopStyleColor();
    ImGui::PopStyleVar();
}

void drawProgress(const AsyncLoader& loader, const vec2& center) {
    drawOverlayWindow("progress", center, vec2(0.5F), kOverlayBackground, false, [&] {
        const auto [file, fraction] = loader.progress();
        drawText("Loading " + file);
        ImGui::ProgressBar(static_cast<float>(fraction), {em(18), em(0.4F)}, "");
    });
}

/// Returns the size of the comparison image, scaled to fit the viewport.
dvec2 computeFittedImageSize(const ViewerState& state) {
    const dvec2 size = state.document->comparison.image()->size;
    return size / getMaxComponent(size / state.viewportSize);
}

void drawFrameGuide(const ViewerState& state) {
    const vec2 viewportSize(state.viewportSize);
    const vec2 margin = glm::round((viewportSize - vec2(computeShotViewportSize(state))) / 2.0F);
    if (margin == vec2(0)) return;
    ImDrawList& drawList = *ImGui::GetBackgroundDrawList();
    const vec2 letterboxSize = margin.x > 0 ? vec2(margin.x, viewportSize.y) : vec2(viewportSize.x, margin.y);
    drawList.AddRectFilled({0, 0}, toImGui(letterboxSize), kScrimColor);
    drawList.AddRectFilled(toImGui(viewportSize - letterboxSize), toImGui(viewportSize), kScrimColor);
    drawList.AddRect(toImGui(margin), toImGui(viewportSize - margin), IM_COL32(255, 255, 255, 150));
}

/// Draws corner brackets on the selection's bounding box, so that the object is not obscured.
void drawSelection(const ViewerState& state) {
    const std::optional<Box> bounds =
        state.document->selection.computeBounds(state.session().loadedScene().renderScene);
    if (!bounds) return;
    const dmat4 clipFromWorld = makeViewportView(state).clipFromWorld();
    for (int i = 0; i < 8 * 3; ++i) {
        const dvec3 corner = bounds->getCorner(i / 3);
        const dvec4 clipStart = clipFromWorld * dvec4(corner, 1);
        const dvec4 clipEnd =
            clipFromWorld * dvec4(glm::mix(corner, bounds->getCorner((i / 3) ^ (1 << i % 3)), 0.15), 1);
        const auto projectToScreen = [&](const dvec4& clip) {
            return toImGui(vec2((dvec2(clip.x, -clip.y) / clip.w + 1.0) / 2.0 * state.viewportSize));
        };
        if (clipStart.w <= 0 || clipEnd.w <= 0) continue;
        ImGui::GetBackgroundDrawList()->AddLine(projectToScreen(clipStart), projectToScreen(clipEnd), kScrimColor,
                                                3.5F);
        ImGui::GetBackgroundDrawList()->AddLine(projectToScreen(clipStart), projectToScreen(clipEnd), kHighlightColor,
                                                1.5F);
    }
}

void drawEdgeDiagnostics(const EdgeDiagnostics& diagnostics) {
    ImGui::BeginTooltip();
    drawText(diagnostics.summary, kHighlightColor);
    for (const EdgeDiagnostics::Detector& detector : diagnostics.detectors) {
        drawText(fmt::format("{}: {}   ({})", detector.name, detector.measurement, formatKeyPath(detector.parameter)),
                 detector.triggered ? 0 : ImGui::GetColorU32(ImGuiCol_TextDisabled));
    }
    if (!diagnostics.parameter.empty())
        drawText(fmt::format("Click to go to {}", formatKeyPath(diagnostics.parameter)), kAccentColor);
    ImGui::EndTooltip();
}

/// Returns one line for each non-default view mode or tool.
std::string formatActiveModes(const ViewerState& state) {
    StringList modes;
    if (state.session().showsSavedState()) modes.emplace_back("As last saved");
    if (state.document->channel != Channel::Color)
        modes.push_back(
            fmt::format("Showing {} (F5 for color)", kChannelNames[static_cast<size_t>(state.document->channel)]));
    if (state.session().visibility() != Visibility())
        modes.emplace_back("Some objects, tiles or layers are hidden (Shift+H)");
    if (state.document->tool == Tool::EdgeInspector)
        modes.emplace_back("Point at a pixel to see why it is an edge (Esc)");
    if (state.document->tool == Tool::Eyedropper) modes.emplace_back("Click a color (Esc)");
    return fmt::format("{}", fmt::join(modes, "\n"));
}

}  // namespace

std::optional<Color> sampleComparisonImage(const ViewerState& state, const dvec2& position) {
    const std::shared_ptr<const Image>& image = state.document->comparison.image();
    if (!image || position.x < state.document->comparison.wipeFraction * state.viewportSize.x) return std::nullopt;
    const ivec2 texel =
        glm::clamp(((position - state.viewportSize / 2.0) / computeFittedImageSize(state) + 0.5) * dvec2(image->size),
                   dvec2(0), dvec2(image->size - 1));
    return Color(vec3(unpackUnorm8(image->at(texel.x, texel.y))), 1);
}

void drawLoadingScreen(const AsyncLoader& loader) {
    const ImVec2 size = ImGui::GetIO().DisplaySize;
    ImGui::GetBackgroundDrawList()->AddRectFilled({0, 0}, size, ImGui::GetColorU32(ImGuiCol_MenuBarBg));
    drawProgress(loader, fromImGui(size) / 2.0F);
}

void Overlays::drawWipe(const ViewerState& state) {
    if (image_ != state.document->comparison.image()) {
        image_ = state.document->comparison.image();
        texture_ = image_ ? std::optional(gl::uploadTexture(*image_)) : std::nullopt;
    }
    if (!state.document->comparison.isPinned()) return;
    ImDrawList& drawList = *ImGui::GetBackgroundDrawList();
    const vec2 viewportSize(state.viewportSize);
    const float x = std::round(viewportSize.x * static_cast<float>(state.document->comparison.wipeFraction));
    if (texture_) {
        const vec2 size(computeFittedImageSize(state));
        drawList.PushClipRect({x, 0}, toImGui(viewportSize), true);
        drawList.AddRectFilled({0, 0}, toImGui(viewportSize), ImGui::GetColorU32(ImGuiCol_MenuBarBg));
        drawList.AddImage(std::bit_cast<ImTextureID>(uint64_t{texture_->id()}), toImGui((viewportSize - size) / 2.0F),
                          toImGui((viewportSize + size) / 2.0F));
        drawList.PopClipRect();
    }
    drawList.AddRectFilled({x - 2, 0}, {x + 2, viewportSize.y}, kScrimColor);
    drawList.AddRectFilled({x - 1, 0}, {x + 1, viewportSize.y}, IM_COL32_WHITE);
    drawList.AddCircleFilled({x, viewportSize.y / 2}, em(0.5F), IM_COL32_WHITE);
    drawOverlayWindow("side a", {x - em(0.5F), viewportSize.y - em(4)}, {1, 1}, kOverlayBackground, false,
                      [] { drawText("A"); });
    drawOverlayWindow("side b", {x + em(0.5F), viewportSize.y - em(4)}, {0, 1}, kOverlayBackground, false,
                      [&] { drawText("B: " + state.document->comparison.name()); });
}

void Overlays::recordClickableRect() {
    clickableRects_.emplace_back(fromImGui(ImGui::GetWindowPos()), fromImGui(ImGui::GetWindowSize()));
}

bool Overlays::isOverClickableRect(const dvec2& position) const {
    return std::ranges::any_of(clickableRects_, [&](const auto& rect) {
        return getMaxComponent(glm::abs(vec2(position) - rect.first - rect.second / 2.0F) - rect.second / 2.0F) <= 0;
    });
}

void Overlays::drawBanners(ViewerState& state, const std::string& errorMessage) {
    const vec2 topCenter(state.viewportSize.x / 2, em());
    if (!errorMessage.empty()) {
        return drawOverlayWindow("error", topCenter, {0.5F, 0}, kErrorBackground, false,
                                 [&] { drawText(errorMessage + "\nThis is the last successfully rendered image."); });
    }
    if (state.document->overriddenKeys.empty()) return;
    drawOverlayWindow("overridden", topCenter, {0.5F, 0}, kOverlayBackground, true, [&] {
        recordClickableRect();
        const size_t additionalCount = state.document->overriddenKeys.size() - 1;
        drawText(fmt::format("{}{} changed in the scene, but the sidecar or an edit overrides that.",
                             formatKeyPath(state.document->overriddenKeys[0]),
                             additionalCount > 0 ? fmt::format(" and {} more", additionalCount) : ""));
        if (ImGui::Button("Drop the override")) {
            for (const KeyPath& key : std::exchange(state.document->overriddenKeys, {}))
                state.enqueueAction([&state, key] { state.session().resetToBaseValue(key); });
        }
        ImGui::SameLine();
        if (ImGui::Button("Keep mine")) state.document->overriddenKeys.clear();
    });
}

void Overlays::draw(ViewerState& state, const OverlayInputs& inputs) {
    const vec2 viewportSize(state.viewportSize);
    clickableRects_.clear();
    ImGui::GetBackgroundDrawList()->PushClipRect({0, 0}, toImGui(viewportSize));
    drawSelection(state);
    drawWipe(state);
    drawFrameGuide(state);
    ImGui::GetBackgroundDrawList()->PopClipRect();
    if (inputs.isOverWipeHandle) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeEW);

    drawBanners(state, state.document->loadError.empty() ? inputs.errorMessage : state.document->loadError);
    if (const std::string modes = formatActiveModes(state); !modes.empty())
        drawOverlayWindow("modes", vec2(em(0.6F)), vec2(0), kOverlayBackground, false, [&] { drawText(modes); });
    if (state.document->notification.getRemainingSeconds() > 0)
        drawOverlayWindow("notification", {viewportSize.x / 2, viewportSize.y - em()}, {0.5F, 1},
                          state.document->notification.isError ? kErrorBackground : kOverlayBackground, false,
                          [&] { drawText(state.document->notification.text); });
    if (state.document->pendingLoad)
        drawProgress(*state.document->pendingLoad->loader, {viewportSize.x / 2, viewportSize.y - em(6)});
    if (state.helpVisible)
        drawOverlayWindow("help", viewportSize / 2.0F, vec2(0.5F), kOverlayBackground, false, drawHelp);
    if (inputs.edgeDiagnostics) drawEdgeDiagnostics(*inputs.edgeDiagnostics);
    if (inputs.color) {
        ImGui::BeginTooltip();
        ImGui::ColorButton("##swatch", ImGui::ColorConvertU32ToFloat4(toImGui(*inputs.color)));
        ImGui::SameLine();
        drawText(encodeValue(*inputs.color).get<std::string>());
        ImGui::EndTooltip();
    }
}

}  // namespace celview
