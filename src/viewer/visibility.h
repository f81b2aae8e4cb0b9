#pragma once

#include <set>

#include "scene/scene.h"

namespace celview {

/// An object, tile or layer in the outliner.
struct OutlinerItem {
    enum class Kind { Object, Tile, Layer };

    Kind kind;
    std::string name;

    auto operator<=>(const OutlinerItem&) const = default;
};

/// Temporary visibility overrides, which are not edits and are never saved.
struct Visibility {
    std::set<OutlinerItem> hidden;
    std::optional<OutlinerItem> solo;
    std::optional<double> topLevel;

    /// Reconstructs the overrides from the differences between `shotJson` and the base document `baseJson`.
    static Visibility fromShot(const Json& shotJson, const Json& baseJson);

    bool isHidden(const OutlinerItem& item) const;

    /// Returns the merge patch that applies the overrides to `document`. `map` provides the layers.
    Json makePatch(const Json& document, const TileMap& map) const;

    bool operator==(const Visibility&) const = default;
};

}  // namespace celview
