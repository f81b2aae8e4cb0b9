#pragma once

#include "app/scene_loader.h"

namespace celview {

struct ViewerOptions {
    DocumentSource source;
    /// A camera name. Empty selects the scene's default camera.
    std::string camera;
    std::optional<double> time;
    /// A directory of GLSL files that override the built-in shaders.
    fs::path shaderDirectory;
    /// Called once, with the result of the initial load.
    std::function<void(const LoadedScene&)> onFirstLoad;
    /// Called with each message that the window displays.
    std::function<void(const std::string&)> log;
};

/// Runs the viewer until the user closes the window. Throws if `options.source` cannot be loaded.
void runViewer(const ViewerOptions& options);

}  // namespace celview
