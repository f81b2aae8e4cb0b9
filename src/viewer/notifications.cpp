#include "viewer/notifications.h"

namespace celview {

void showNotification(ViewerState& state, std::string text) {
    state.log(text);
    state.document->notification = {std::move(text)};
}

void showError(ViewerState& state, std::string text) {
    if (text != state.document->notification.text) state.log(text);
    state.document->notification = {std::move(text), /*isError=*/true};
}

void runAndReportErrors(ViewerState& state, const Action& action) {
    try {
        action();
    } catch (const std::bad_alloc&) {
        showError(state, "out of memory");
    } catch (const std::exception& error) {
        showError(state, error.what());
    }
}

}  // namespace celview
