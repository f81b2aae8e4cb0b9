#pragma once

#include "app/kit_analysis/piece_metrics.h"
#include "assets/asset_cache.h"
#include "scene/values.h"

namespace celview {

/// A directory of tile models, with the grid inferred from their dimensions.
struct Kit {
    struct Entry {
        fs::path file;
        PieceMetrics metrics;
        std::string symbol;
    };

    /// Loads `directory`. A piece that exists in several formats gets one entry.
    Kit(const fs::path& directory, AssetCache& assetCache);

    /// Returns the ground and piece layers of a map that shows each piece once, as rows of indices into `entries` (-1
    /// is empty).
    std::array<std::vector<std::vector<int>>, 2> buildSampleLayers() const;

    std::vector<Entry> entries;
    dvec3 cellSize{1};
    bool isHex = false;
    /// The rotation about Y, in degrees, that points a vertex of each hexagon toward -Z.
    double yaw = 0;
    /// The index in `entries` of the default ground piece, which fills a cell, or -1.
    int groundIndex = -1;
};

/// Returns a commented scene with paths relative to `directory`. A non-empty `tiledMap` replaces the sample layers.
std::string generateSceneTemplate(const Kit& kit, const fs::path& directory, const std::string& tiledMap);

}  // namespace celview
