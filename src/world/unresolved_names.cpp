#include "world/unresolved_names.h"

#include "assets/rig.h"

namespace celview {
namespace {

using NameSet = std::map<std::string, bool>;

/// Many pieces may share one `parts` table, so a part name is valid if any model has it.
NameSet collectPartNames(const Scene& scene, const ModelLookup& getModel) {
    NameSet names;
    for (const Piece* piece : scene.listPieces()) {
        for (const ModelMaterial& material : getModel(*piece)->materials) names[material.name] = true;
    }
    return names;
}

void checkObjectNames(const Object& object, const Model& model, KeyErrorList& errors) {
    const auto checkName = [&](const NameSet& names, const char* category, const std::string& name, const char* key) {
        if (names.contains(name)) return;
        errors.add(object.piece.key + KeyPath{key},
                   fmt::format("the model has no {} named \"{}\"{}", category, name, errors.suggestName(name, names)));
    };
    if (!object.properties.clip.empty()) {
        NameSet clips;
        for (size_t i = 0; model.rig && i < model.rig->clips.size(); ++i) clips[model.rig->clips[i].name] = true;
        checkName(clips, "animation", object.properties.clip, "clip");
    }
    if (object.properties.hiddenNodes.empty()) return;
    NameSet nodes;
    for (const ModelNode& node : model.nodes) {
        if (!node.name.empty()) nodes[node.name] = true;
    }
    for (const std::string& name : object.properties.hiddenNodes) checkName(nodes, "node", name, "hide");
}

}  // namespace

std::vector<KeyError> findUnresolvedNames(const Scene& scene, const ModelLookup& getModel) {
    KeyErrorList errors;
    NameSet layers;
    for (const TileLayer& layer : scene.map->layers) layers[layer.name] = true;
    for (const std::string& name : scene.layout.hiddenLayers)
        errors.checkDefined(layers, "layer", name, {"map", "hide"});
    for (const std::string& symbol : scene.layout.hiddenTiles)
        errors.checkDefined(scene.tiles, "tile", symbol, {"map", "hide_tiles"});
    for (const auto& [name, object] : scene.objects) checkObjectNames(object, *getModel(object.piece), errors);

    std::optional<NameSet> parts;
    for (const Piece* piece : scene.listPieces()) {
        for (const auto& [name, material] : piece->parts) {
            if (!parts) parts = collectPartNames(scene, getModel);
            if (parts->contains(name)) continue;
            errors.add(piece->key + KeyPath{"parts", name},
                       fmt::format("no model has a material named \"{}\"{}", name, errors.suggestName(name, *parts)));
        }
    }
    return errors.errors();
}

std::string describeUnmatchedParts(const Scene& scene, const ModelLookup& getModel) {
    if (scene.parts.empty()) return "";
    const NameSet parts = collectPartNames(scene, getModel);
    StringList unmatchedNames = collectKeys(scene.parts);
    std::erase_if(unmatchedNames, [&](const std::string& name) { return parts.contains(name); });
    if (unmatchedNames.empty()) return "";
    if (unmatchedNames.size() > 1)
        return fmt::format("parts: no model has materials named: {}", fmt::join(unmatchedNames, ", "));
    return fmt::format("parts: no model has a material named \"{}\"{}", unmatchedNames[0],
                       formatSuggestion(unmatchedNames[0], collectKeys(parts)));
}

}  // namespace celview
