#include "viewer/shots.h"

#include <charconv>

#include "core/size_limits.h"
#include "export/offscreen_render.h"
#include "export/shot_file.h"
#include "viewer/notifications.h"
#include "viewer/saving.h"

namespace celview {

ivec2 computeShotSize(const ViewerState& state, double pixelRatio) {
    if (state.document->shotOptions.size != ivec2(0)) return state.document->shotOptions.size;
    return glm::min(
        ivec2(glm::round(state.viewportSize * std::max(pixelRatio, FrameParams().size.y / state.viewportSize.y))),
        kMaxImageDimension);
}

fs::path allocateShotPath(const ViewerState& state) {
    const fs::path directory = getWorkingDirectory(state) / "shots";
    createDirectories(directory);
    const std::string prefix = state.session().document().source().file.stem().string() + "-";
    uint64_t lastIndex = 0;
    for (const fs::directory_entry& entry : fs::directory_iterator(directory)) {
        const std::string name = entry.path().filename().string();
        uint32_t index = 0;
        if (name.starts_with(prefix)) std::from_chars(name.data() + prefix.size(), name.data() + name.size(), index);
        lastIndex = std::max<uint64_t>(lastIndex, index);
    }
    // On a case-insensitive file system, the name may exist in a different case.
    for (;;) {
        fs::path path = directory / fmt::format("{}{:04}.png", prefix, ++lastIndex);
        if (!fs::exists(path)) return path;
    }
}

void writeRequestedShots(ViewerState& state, Renderer& renderer, double pixelRatio) {
    std::vector<Camera> cameras{state.session().camera};
    if (std::exchange(state.document->shotRequest, ShotRequest::None) == ShotRequest::AllCameras) {
        cameras.clear();
        for (const auto& [name, camera] : state.session().scene().cameras) cameras.push_back(camera);
    }
    std::string writtenPaths;
    Warnings warnings;
    for (const Camera& camera : cameras) {
        const ShotDesc shot{camera, computeShotSize(state, pixelRatio), state.session().playback.time,
                            state.document->channel, state.document->shotOptions.transparent};
        const fs::path path = allocateShotPath(state);
        writeShot(path, renderImage(renderer, state.session().renderScene(), {shot}),
                  buildShotMetadata(state.session().loadedScene(), state.session().effectiveJson(), path, warnings),
                  shot);
        writtenPaths += writtenPaths.empty() ? path.string() : ", " + path.filename().string();
    }
    showNotification(state, "wrote " + writtenPaths);
    for (const std::string& warning : warnings) showError(state, warning);
}

}  // namespace celview
