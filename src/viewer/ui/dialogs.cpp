#include "viewer/ui/dialogs.h"

#include <cassert>

#include <GLFW/glfw3.h>

#include "viewer/ui/widgets.h"

namespace celview {
namespace {

void activateButton(ViewerState& state, size_t index) {
    assert(index < state.document->dialogs.confirmDialog->buttons.size());
    state.enqueueAction(state.document->dialogs.confirmDialog->buttons[index].second);
    state.document->dialogs.confirmDialog.reset();
}

void drawConfirmDialog(ViewerState& state) {
    ImGui::PushTextWrapPos(em(36));
    drawText(state.document->dialogs.confirmDialog->text);
    ImGui::PopTextWrapPos();
    ImGui::Spacing();
    for (size_t i = 0;
         state.document->dialogs.confirmDialog && i < state.document->dialogs.confirmDialog->buttons.size(); ++i) {
        ImGui::PushStyleColor(ImGuiCol_Button, ImGui::GetColorU32(i == 0 ? ImGuiCol_SliderGrab : ImGuiCol_Button));
        if (ImGui::Button(state.document->dialogs.confirmDialog->buttons[i].first.c_str())) activateButton(state, i);
        ImGui::PopStyleColor();
        ImGui::SameLine();
    }
}

}  // namespace

void Dialogs::handleEvent(ViewerState& state, const KeyEvent& event) {
    if (event.key == GLFW_KEY_ESCAPE) {
        state.document->dialogs.closeAll();
        browser_.reset();
    }
    if ((event.key == GLFW_KEY_ENTER || event.key == GLFW_KEY_KP_ENTER) && !event.repeated &&
        state.document->dialogs.confirmDialog)
        activateButton(state, 0);
}

void Dialogs::draw(ViewerState& state) {
    if (state.document->dialogs.isAnyOpen()) ImGui::OpenPopup("dialog");
    ImGui::SetNextWindowPos(toImGui(fromImGui(ImGui::GetIO().DisplaySize) / 2.0F), ImGuiCond_Always, {0.5F, 0.5F});
    if (!ImGui::BeginPopupModal(
            "dialog", nullptr,
            ImGuiWindowFlags_AlwaysAutoResize | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoTitleBar))
        return;
    if (state.document->dialogs.confirmDialog) {
        drawConfirmDialog(state);
    } else if (state.document->dialogs.fileDialog) {
        if (!browser_) browser_.emplace(*state.document->dialogs.fileDialog);
        if (const std::optional<fs::path> file = browser_->draw(*state.document->dialogs.fileDialog)) {
            state.enqueueAction([onAccept = state.document->dialogs.fileDialog->onAccept, file] { onAccept(*file); });
            state.document->dialogs.fileDialog.reset();
        }
    }
    if (ImGui::Button("Cancel")) state.document->dialogs.closeAll();
    if (!state.document->dialogs.fileDialog) browser_.reset();
    if (!state.document->dialogs.isAnyOpen()) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
}

}  // namespace celview
