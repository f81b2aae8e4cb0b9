#include "cli/headless_session.h"

#include "core/error_context.h"
#include "core/stopwatch.h"
#include "platform/platform.h"
#include "world/scene_framing.h"

namespace celview {
namespace {

/// Returns a cache whose slow loads show a progress line on the terminal. The line is cleared when the load ends.
AssetCache makeAssetCacheWithProgress() {
    AssetCache assetCache;
    if (!isStderrTerminal()) return assetCache;
    assetCache.importContext().reportProgress = [stopwatch = Stopwatch()](const fs::path& file, double fraction) {
        std::error_code errorCode;
        const bool isSlow =
            stopwatch.getElapsedSeconds() > 0.3 || (!isBuiltin(file) && fs::file_size(file, errorCode) > 8'000'000);
        if (isSlow)
            printStatus(fraction < 1 ? fmt::format("loading {}: {:.0f}%", file.filename().string(), 100 * fraction)
                                     : "");
    };
    return assetCache;
}

}  // namespace

void printLoadDiagnostics(const LoadedScene& loadedScene) {
    if (loadedScene.document.usesSidecar()) {
        printMessage(
            fmt::format("using the sidecar {} (--no-sidecar skips it)", loadedScene.document.sidecarPath().string()));
    }
    printWarnings(loadedScene.collectWarnings());
}

LoadedScene loadSceneWithProgress(const DocumentSource& source) {
    LoadedScene loadedScene = loadScene(source, makeAssetCacheWithProgress());
    printLoadDiagnostics(loadedScene);
    return loadedScene;
}

HeadlessSession::HeadlessSession(const Options& options) : framesPerSecond_(options.framesPerSecond) {
    auto sceneFuture = std::async(std::launch::async,
                                  [&] { return std::make_unique<LoadedScene>(loadSceneWithProgress(options.source)); });
    try {
        context_.emplace();
    } catch (const Error&) {
        sceneFuture.get();  // If loading also failed, throw the load error instead of the context error.
        throw;
    }
    renderer_.emplace().shaders().reload(options.shaderDirectory);
    loadedScene_ = sceneFuture.get();
    const ShotDesc defaultShot = loadedScene_->document.shotMetadata().value_or(ShotMetadata()).shot;
    frame_ = {{defaultShot.camera, options.size.value_or(defaultShot.size), options.time.value_or(defaultShot.time),
               options.channel.value_or(defaultShot.channel), options.transparent || defaultShot.transparent}};
    try {
        frame_.camera = loadedScene_->resolveCamera(options.cameraName, frame_.size);
    } catch (Error& error) {
        addErrorContext(error, "{}: --camera", options.source.displayPath().string());
        throw;
    }
    if (const auto reason = diagnoseEmptyView(renderScene(), frame_.camera, frame_.size)) printWarnings({*reason});
}

FrameParams HeadlessSession::makeOrbitFrame(double index, int frameCount) const {
    FrameParams frame = frame_;
    frame.camera = frame_.camera.orbitAroundTarget(360.0 * index / frameCount);
    frame.time += index / framesPerSecond_ * loadedScene_->renderScene.scene().settings.timeScale;
    return frame;
}

}  // namespace celview
