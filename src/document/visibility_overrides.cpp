#include "document/visibility_overrides.h"

#include "scene/tile_map.h"

namespace celview {

StringList findObjectsAboveLevel(const Json& document, double level) {
    MapLayout layout;
    readParams(getMapTable(), getValueOrNull(document, {"map"}), layout);
    const Json objects = getValueOrNull(document, {"objects"});
    StringList names;
    for (const auto& [name, object] : objects.items()) {
        if (getValueOrNull(object, {"position", "1"}) >= layout.origin.y + (level + 1) * layout.cellSize.y)
            names.push_back(name);
    }
    return names;
}

std::vector<JsonDifference> findVisibilityOverrides(const Json& shot, const Json& baseDocument) {
    const auto isObjectHidden = [](const Json& document, const std::string& object) {
        return getValueOrNull(document, {"objects", object, "visible"}) == false;
    };
    std::vector<JsonDifference> overrides;
    const Json objects = getValueOrNull(shot, {"objects"});
    for (const auto& [name, object] : objects.items()) {
        const KeyPath key{"objects", name, "visible"};
        if (isObjectHidden(shot, name) && !isObjectHidden(baseDocument, name))
            overrides.push_back({key, false, getValueOrNull(baseDocument, key)});
    }
    for (const KeyPath& key : {KeyPath{"map", "hide"}, KeyPath{"map", "hide_tiles"}}) {
        const Json names = getValueOrNull(shot, key);
        const Json baseValue = getValueOrNull(baseDocument, key);
        Json commonNames = Json::array();
        std::copy_if(names.begin(), names.end(), std::back_inserter(commonNames),
                     [&](const Json& name) { return std::count(baseValue.begin(), baseValue.end(), name) > 0; });
        if (commonNames.size() < names.size()) overrides.push_back({key, names, commonNames});
    }
    // The viewer hides the objects above `top_level` too; `top_level` alone hides only tile layers.
    const KeyPath key{"map", "top_level"};
    const Json topLevel = getValueOrNull(shot, key);
    const Json baseValue = getValueOrNull(baseDocument, key);
    if (topLevel.is_number() && (baseValue.is_null() || topLevel < baseValue) &&
        std::ranges::all_of(findObjectsAboveLevel(shot, topLevel),
                            [&](const std::string& name) { return isObjectHidden(shot, name); }))
        overrides.push_back({key, topLevel, baseValue});
    return overrides;
}

}  // namespace celview
