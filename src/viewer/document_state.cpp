#include "viewer/document_state.h"

namespace celview {

DocumentState::DocumentState(LoadedScene loadedScene)
    : session(std::move(loadedScene)), autosave(session.document().source().displayPath()) {
    if (const std::optional<ShotMetadata>& metadata = session.document().shotMetadata()) {
        shotOptions = {metadata->shot.size, metadata->shot.transparent};
        channel = metadata->shot.channel;
        session.playback.time = metadata->shot.time;
    }
}

void DocumentState::discardUnsavedEdits() {
    discardedEdits = session.edits();
    autosave.storeEdits(nullptr);
}

}  // namespace celview
