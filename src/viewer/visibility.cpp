#include "viewer/visibility.h"

#include "document/visibility_overrides.h"

namespace celview {

Visibility Visibility::fromShot(const Json& shotJson, const Json& baseJson) {
    Visibility visibility;
    for (const auto& [key, value, baseValue] : findVisibilityOverrides(shotJson, baseJson)) {
        if (key[0] == "objects") {
            visibility.hidden.insert({OutlinerItem::Kind::Object, key[1]});
        } else if (key[1] == "top_level") {
            visibility.topLevel = value.get<double>();
        } else {
            for (const Json& name : value) {
                if (std::count(baseValue.begin(), baseValue.end(), name) == 0)
                    visibility.hidden.insert(
                        {key[1] == "hide" ? OutlinerItem::Kind::Layer : OutlinerItem::Kind::Tile, name});
            }
        }
    }
    for (const std::string& name : findObjectsAboveLevel(shotJson, visibility.topLevel.value_or(kInfinity)))
        visibility.hidden.erase({OutlinerItem::Kind::Object, name});
    return visibility;
}

bool Visibility::isHidden(const OutlinerItem& item) const {
    if (!solo) return hidden.contains(item);
    // Soloing a tile keeps all layers visible, and soloing a layer keeps all tiles visible.
    return item != *solo && (item.kind == solo->kind || item.kind == OutlinerItem::Kind::Object ||
                             solo->kind == OutlinerItem::Kind::Object);
}

Json Visibility::makePatch(const Json& document, const TileMap& map) const {
    Json patch = Json::object();
    if (*this == Visibility()) return patch;
    MapLayout layout;
    readParams(getMapTable(), getValueOrNull(document, {"map"}), layout);
    const Json objects = getValueOrNull(document, {"objects"});
    const Json tiles = getValueOrNull(document, {"tiles"});

    for (const auto& [name, object] : objects.items()) {
        if (isHidden({OutlinerItem::Kind::Object, name})) patch["objects"][name]["visible"] = false;
    }
    for (const std::string& name : findObjectsAboveLevel(document, topLevel.value_or(kInfinity)))
        patch["objects"][name]["visible"] = false;
    for (const auto& [symbol, tile] : tiles.items()) {
        if (isHidden({OutlinerItem::Kind::Tile, symbol})) layout.hiddenTiles.push_back(symbol);
    }
    for (const TileLayer& layer : map.layers) {
        if (isHidden({OutlinerItem::Kind::Layer, layer.name})) layout.hiddenLayers.push_back(layer.name);
    }
    patch["map"] = {{"hide", layout.hiddenLayers}, {"hide_tiles", layout.hiddenTiles}};
    if (topLevel) patch["map"]["top_level"] = *topLevel;
    return patch;
}

}  // namespace celview
