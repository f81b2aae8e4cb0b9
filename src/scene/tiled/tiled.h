#pragma once

#include "core/error.h"
#include "io/file_dependencies.h"
#include "scene/tile_map.h"

namespace celview {

struct TiledImport {
    TileMap map;
    /// The tiles, objects and settings that the map defines, and an empty material for each referenced material name.
    Json document;
    Warnings warnings;
};

/// `scene` is the merged document that references the map. Error messages include the file and the layer name.
TiledImport importTiled(const fs::path& file, const Json& scene, const DependencyRecorder& recorder);

}  // namespace celview
