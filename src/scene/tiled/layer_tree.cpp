#include "scene/tiled/layer_tree.h"

#include "core/error_context.h"

namespace celview::tiled {
namespace {

void collectLayers(const FlatLayer& group, const std::string& layerType, std::vector<FlatLayer>& layers) {
    for (const Json& json : getArray(*group.json, "layers")) {
        FlatLayer layer{&json, getString(json, "name"), group.visible && isVisible(json)};
        runWithLayerContext(layer, [&] {
            layer.level = getNumber(readProperties(json), "level", group.level);
            layer.offset = group.offset + dvec2(getNumber(json, "offsetx"), getNumber(json, "offsety"));
        });
        if (getString(json, "type") == layerType) layers.push_back(layer);
        collectLayers(layer, layerType, layers);
    }
}

}  // namespace

std::vector<FlatLayer> flattenLayers(const Json& map, const std::string& layerType) {
    std::vector<FlatLayer> layers;
    collectLayers({&map, ""}, layerType, layers);
    std::map<std::string, int> countsByName;
    for (FlatLayer& layer : layers) {
        if (const int count = ++countsByName[layer.name]; count > 1) layer.name += fmt::format(" ({})", count);
    }
    return layers;
}

void runWithLayerContext(const FlatLayer& layer, const std::function<void()>& action) {
    try {
        action();
    } catch (Error& error) {
        addErrorContext(error, "layer \"{}\"", layer.name);
        throw;
    }
}

}  // namespace celview::tiled
