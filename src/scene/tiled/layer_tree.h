#pragma once

#include "scene/tiled/tiled_file.h"

namespace celview::tiled {

/// A tile layer or object layer, with the properties inherited from its parent groups.
struct FlatLayer {
    const Json* json = nullptr;
    /// The layer name, with a suffix if needed to be unique among the layers of one type.
    std::string name;
    bool visible = true;
    double level = 0;
    /// (`offsetx`, `offsety`), summed over the layer and its parent groups, in pixels.
    dvec2 offset{0};
};

/// Returns the layers of `layerType` in draw order, bottom first.
std::vector<FlatLayer> flattenLayers(const Json& map, const std::string& layerType);

/// Calls `action`, and prefixes any error message with the name of `layer`.
void runWithLayerContext(const FlatLayer& layer, const std::function<void()>& action);

}  // namespace celview::tiled
