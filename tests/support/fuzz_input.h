#pragma once

#include <fstream>

#include "app/kit_analysis/kit_checks.h"
#include "app/scene_loader.h"
#include "io/png.h"
#include "world/draw_list_builder.h"
#include "world/scene_bounds.h"

namespace celview::test {

inline const StringList kFuzzedFormats{"document", "obj", "gltf", "tiled", "png"};

/// Loads `bytes` as a file of `format` and builds a draw list. An `Error` is a valid result for malformed input, so
/// any exception that escapes indicates a bug. Returns whether the input was accepted.
inline bool loadFuzzInput(const std::string& format, std::string_view bytes, const fs::path& directory) {
    const auto writeInput = [&](const char* name, std::string_view contents) {
        std::ofstream(directory / name, std::ios::binary) << contents;
        return directory / name;
    };
    fs::path file;
    if (format == "document") file = writeInput("it.json", bytes);
    if (format == "gltf") file = writeInput(bytes.starts_with("glTF") ? "it.glb" : "it.gltf", bytes);
    // OBJ and Tiled inputs embed their materials and tilesets.
    if (format == "obj") file = writeInput("it.obj", bytes);
    if (format == "tiled") file = writeInput("it.tmx", bytes);
    if (format == "png") {
        writeInput("scene.json",
                   R"({"tiles": {"#": {"model": "builtin:cube"}}, "map": {"layers": [{"rows": ["##"]}]}})");
        file = writeInput("it.png", bytes.starts_with("\x89") ? std::string(bytes) : encodePng(Image({1, 1}), bytes));
    }
    try {
        LoadedScene loadedScene = loadScene({file, {}, {}});
        checkKitPlacement(loadedScene.renderScene);
        loadedScene.renderScene.setTime(0.7);
        const ivec2 size(32, 18);
        buildDrawList(
            loadedScene.renderScene,
            View::fromCamera(loadedScene.resolveCamera("", size), size, computeSceneBounds(loadedScene.renderScene)),
            size.y);
    } catch (const Error&) {
        return false;
    }
    return true;
}

}  // namespace celview::test
