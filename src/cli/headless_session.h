#pragma once

#include <future>

#include "app/scene_loader.h"
#include "cli/commands.h"
#include "cli/terminal.h"
#include "gl/context.h"
#include "render/renderer.h"

namespace celview {

/// Prints the sidecar in use and the warnings of `loadedScene` to stderr.
void printLoadDiagnostics(const LoadedScene& loadedScene);

/// Loads `source`, with progress if stderr is a terminal, then calls `printLoadDiagnostics`.
LoadedScene loadSceneWithProgress(const DocumentSource& source);

/// The headless GL context, renderer and scene of a command. The scene loads concurrently with context creation.
class HeadlessSession {
public:
    explicit HeadlessSession(const Options& options);
    ~HeadlessSession() { printWarnings(renderer_->takeWarnings()); }
    HeadlessSession(const HeadlessSession&) = delete;
    HeadlessSession& operator=(const HeadlessSession&) = delete;

    LoadedScene& loadedScene() { return *loadedScene_; }
    RenderScene& renderScene() { return loadedScene_->renderScene; }
    Renderer& renderer() { return *renderer_; }
    /// The frame parameters that the command-line options specify.
    const FrameParams& frame() const { return frame_; }
    /// Returns frame `index` of a `frameCount`-frame orbit around the camera's target. Scene time advances with
    /// `index`.
    FrameParams makeOrbitFrame(double index, int frameCount) const;

private:
    std::optional<gl::HeadlessContext> context_;
    std::optional<Renderer> renderer_;
    std::unique_ptr<LoadedScene> loadedScene_;
    FrameParams frame_;
    double framesPerSecond_;
};

}  // namespace celview
