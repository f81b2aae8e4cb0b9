#include "scene/look.h"

namespace celview {

Json extractLook(const Scene& scene) {
    Json look = writeParams(getSettingsTable(), scene.settings);
    look.erase("time");
    look.erase("quality");
    look["materials"] = scene.materials;
    look["materials"][kDefaultMaterial] = writeParams(getMaterialTable(), resolveMaterial(scene, Json::object(), {}));
    look["parts"] = scene.parts;
    return look;
}

Json replaceLook(Json document, const Json& look) {
    const Json materials = document.value("materials", Json::object());
    for (const auto& [key, value] : look.items()) {
        if (key != "objects" && key != "tiles") {
            document[key] = value;
            continue;
        }
        for (const auto& [name, links] : value.items()) {
            const Json* piece = findValue(document, {key, name});
            if (piece != nullptr && piece->is_object()) document[key][name].merge_patch(links);
        }
    }
    // Keep the previous material names defined, because pieces may still reference those names.
    for (const auto& [name, material] : materials.items()) document["materials"].emplace(name, Json::object());
    return document;
}

StringList listMaterialOverrides(const Scene& scene, const Piece& piece, const std::string& sourceMaterialName) {
    StringList names;
    if (!piece.material.empty()) names.push_back(piece.material);
    for (const StringMap* parts : {&scene.parts, &piece.parts}) {
        if (const auto found = parts->find(sourceMaterialName); found != parts->end()) names.push_back(found->second);
    }
    return names;
}

Material resolveMaterial(const Scene& scene, const Json& sourceMaterial, const StringList& overrideNames) {
    Material material;
    readParams(getMaterialTable(), scene.materials.at(kDefaultMaterial), material);
    readParams(getMaterialTable(), sourceMaterial, material);
    for (const std::string& name : overrideNames) {
        if (scene.materials.contains(name)) readParams(getMaterialTable(), scene.materials.at(name), material);
    }
    return material;
}

}  // namespace celview
