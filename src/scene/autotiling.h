#pragma once

#include "scene/autotile_rules.h"

namespace celview {

/// Autotiling: selects the pieces and rotations of each map cell from its tile's rules. Caches the last result, which
/// depends only on `rules`, `layout.grid` and `layout.seed`.
class AutotileCache {
public:
    explicit AutotileCache(std::shared_ptr<const TileMap> sourceMap = std::make_shared<TileMap>())
        : sourceMap_(std::move(sourceMap)) {}

    /// The map before autotiling.
    const TileMap& sourceMap() const { return *sourceMap_; }

    std::shared_ptr<const TileMap> resolveMap(const AutotileRules& rules, const MapLayout& layout) const;

private:
    std::shared_ptr<const TileMap> sourceMap_;
    mutable std::tuple<AutotileRules, Grid, int> cacheKey_;
    mutable std::shared_ptr<const TileMap> resolvedMap_;
};

}  // namespace celview
