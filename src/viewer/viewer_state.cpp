#include "viewer/viewer_state.h"

#include "viewer/document_loading.h"
#include "viewer/notifications.h"

namespace celview {

ViewerState::ViewerState(LoadedScene loadedScene, const dvec2& initialViewportSize, Preferences& userPreferences,
                         LogCallback logCallback)
    : log(std::move(logCallback)), preferences(userPreferences), viewportSize(initialViewportSize) {
    replaceDocument(*this, std::move(loadedScene));
}

void ViewerState::runQueuedActions() {
    for (std::deque<Action>& queue = document->actionQueue; !queue.empty(); queue.pop_front())
        runAndReportErrors(*this, queue.front());
}

void ViewerState::savePreferences() const try { preferences.write(); } catch (const Error& error) {
    log(fmt::format("warning: {}", error.what()));
}

}  // namespace celview
