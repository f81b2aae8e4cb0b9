#pragma once

#include "world/render_scene.h"

namespace celview {

/// A document with its loaded assets.
struct LoadedScene {
    Document document;
    RenderScene renderScene;
    /// The files that the load read or probed. `renderScene` shares `recorder`, and adds the files that edits load.
    DependencyRecorder recorder;
    /// Warnings for dependencies that have changed since the opened PNG was rendered.
    Warnings sourceChanges;

    Warnings collectWarnings() const;
    /// Returns the camera `name`. If `name` is empty, returns the PNG's or the scene's camera, or a camera that frames
    /// the scene in an image of `size`.
    Camera resolveCamera(const std::string& name, ivec2 size) const;
    /// Throws if `output` is a dependency in `recorder`.
    void checkOutputPath(const fs::path& output) const;
};

/// Loads a scene, a model, a directory of models or a PNG that celview wrote. Sidecar entries whose model is missing
/// are skipped. `assetCache` may already contain some of the models. Dependencies are added to `recorder`, even if the
/// load fails.
LoadedScene loadScene(const DocumentSource& source, AssetCache assetCache = {},
                      const DependencyRecorder& recorder = {});

}  // namespace celview
