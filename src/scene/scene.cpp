#include "scene/scene.h"

#include <algorithm>

#include "core/text.h"

namespace celview {
namespace {

const Json& getSection(const Json& json, const char* key) {
    static const Json emptyObject = Json::object();
    return json.contains(key) ? json[key] : emptyObject;
}

void validateParts(const Scene& scene, const StringMap& parts, const KeyPath& ownerKey, KeyErrorList& errors) {
    for (const auto& [part, material] : parts)
        errors.checkDefined(scene.materials, "material", material, ownerKey + KeyPath{"parts", part});
}

Piece readPiece(const Scene& scene, const Json& json, const KeyPath& key, KeyErrorList& errors) {
    Piece piece;
    readParams(getPieceTable(), json, piece);
    piece.key = key;
    if (piece.model.empty())
        throw KeyError(key, "missing required key \"model\"" +
                                (key[0] == "objects" ? errors.suggestName(key[1], scene.objects) : ""));
    if (!piece.material.empty())
        errors.checkDefined(scene.materials, "material", piece.material, key + KeyPath{"material"});
    validateParts(scene, piece.parts, key, errors);
    return piece;
}

/// Adds the tile's pieces to `scene`, and its autotiling rules, if any, to `rules`.
void readTile(Scene& scene, const std::string& symbol, const Json& json, AutotileRules& rules, KeyErrorList& errors) {
    const KeyPath key{"tiles", symbol};
    std::string_view remainder = symbol;
    if (symbol.empty() || symbol == " " || (scene.layout.tiledFile.empty() && consumeCodePoint(remainder) != symbol)) {
        throw KeyError(
            key,
            fmt::format("invalid tile symbol {}; expected one character (one Unicode code point) other than a space",
                        formatExcerpt(symbol)));
    }
    std::vector<Piece>& pieces = scene.tiles[symbol];
    const auto addPiece = [&](const Json& piece, const KeyPath& pieceKey) {
        pieces.push_back(readPiece(scene, piece, pieceKey, errors));
        return pieces.size() - 1;
    };
    std::vector<PieceRule> pieceRules;
    if (json.is_object()) pieceRules.push_back(readPieceRule(json, key, scene.layout.grid, addPiece));
    for (size_t i = 0; json.is_array() && i < json.size(); ++i)
        pieceRules.push_back(readPieceRule(json[i], key + KeyPath{std::to_string(i)}, scene.layout.grid, addPiece));

    const auto canRotate = [](const PieceRule& rule) {
        return rule.patterns[0].sideMask || rule.patterns[0].variants[0].randomRotation;
    };
    if (pieces.size() > pieceRules.size() || std::ranges::any_of(pieceRules, canRotate))
        rules[symbol] = std::move(pieceRules);
}

AutotileRules readTiles(Scene& scene, const Json& tiles, KeyErrorList& errors) {
    AutotileRules rules;
    for (const auto& tile : tiles.items())
        errors.capture([&] { readTile(scene, tile.key(), tile.value(), rules, errors); });
    for (const auto& [symbol, pieceRules] : rules) {
        for (const PieceRule& rule : pieceRules) {
            for (const std::string& otherSymbol : rule.joins)
                errors.checkDefined(scene.tiles, "\"joins\" tile", otherSymbol, {"tiles", symbol});
        }
    }
    return rules;
}

std::vector<Piece> buildVariantPieces(const Scene& scene, const TileVariant& variant) {
    const dvec3& cellSize = scene.layout.cellSize;
    dmat4 cellTransform =
        makeAffineMatrix(variant.orientation, dvec3(variant.offset.x, 0, variant.offset.y) * cellSize);
    std::vector<Piece> pieces;
    if (const auto definition = scene.tiles.find(variant.symbol); definition != scene.tiles.end()) {
        if (variant.selectedPieces.empty()) pieces = definition->second;
        for (const auto& [index, yaw] : variant.selectedPieces)
            pieces.emplace_back(definition->second[index]).cellTransform = makeAxisRotation(1, yaw);
    } else {
        // `kLayerHeightOffset` is below the edge detection threshold, but large enough to prevent z-fighting.
        constexpr double kLayerHeightOffset = 1.0 / 1024;
        const dvec3 size(variant.spriteSize.x * cellSize.x, 1, variant.spriteSize.y * cellSize.z);
        Piece& quad = pieces.emplace_back();
        quad.sprite = variant.sprite;
        quad.key = {"tiles", variant.symbol};
        quad.position.y = variant.stackIndex * kLayerHeightOffset * cellSize.x;
        // Scale after rotating, so that a rotated sprite still fills a non-square rectangular cell.
        if (scene.layout.grid == Grid::Square) {
            cellTransform = makeAffineMatrix(makeScaleMatrix(size) * variant.orientation, cellTransform[3]);
        } else {
            // Hexagonal sprites overlap, so shear each quad slightly to draw each row above the previous row.
            quad.scale.factors = size;
            cellTransform = makeAffineMatrix(
                dmat3(1, 0, 0, 0, 1, 0, 0, -kLayerHeightOffset / 4, 1) * variant.orientation, cellTransform[3]);
        }
    }
    for (Piece& piece : pieces) piece.cellTransform = cellTransform * piece.cellTransform;
    return pieces;
}

void readObjects(Scene& scene, const Json& objects, KeyErrorList& errors) {
    // Read the objects that have a model first, so that all their names are available as suggestions for a typo.
    for (const bool hasModel : {true, false}) {
        for (const auto& entry : objects.items()) {
            if (entry.value().contains("model") != hasModel) continue;
            errors.capture([&] {
                Object object{readPiece(scene, entry.value(), {"objects", entry.key()}, errors), {}};
                readParams(getObjectTable(), entry.value(), object.properties);
                scene.objects.emplace(entry.key(), std::move(object));
            });
        }
    }
}

/// Returns the quoted `symbol`, plus the code point of a non-ASCII symbol, which may be invisible or a homoglyph.
std::string describeSymbol(const std::string& symbol) {
    std::string_view remainder = symbol;
    const bool isMultibyteCodePoint = symbol.size() > 1 && consumeCodePoint(remainder) == symbol;
    return isMultibyteCodePoint ? fmt::format("{} (U+{:04X})", formatExcerpt(symbol), decodeCodePoint(symbol))
                                : formatExcerpt(symbol);
}

void validateMapSymbols(const Scene& scene) {
    for (size_t i = 0; i < scene.map->layers.size(); ++i) {
        for (const auto& [variantId, usage] : scene.map->layers[i].usageByVariant) {
            const std::string& symbol = scene.map->variants[variantId].symbol;
            if (scene.tiles.contains(symbol) || scene.map->variants[variantId].sprite) continue;
            throw KeyError({"map", "layers", std::to_string(i), "rows", std::to_string(usage.firstCell.y)},
                           fmt::format("the symbol {} in column {} is not in \"tiles\"{}", describeSymbol(symbol),
                                       usage.firstCell.x, formatSuggestion(symbol, collectKeys(scene.tiles))));
        }
    }
}

}  // namespace

std::vector<const Piece*> Scene::listPieces() const {
    std::vector<const Piece*> allPieces;
    for (const auto& [symbol, pieces] : tiles) {
        for (const Piece& piece : pieces) allPieces.push_back(&piece);
    }
    for (const std::vector<Piece>& pieces : variantPieces) {
        if (!pieces.empty() && pieces[0].sprite) allPieces.push_back(pieces.data());
    }
    for (const auto& [name, object] : objects) allPieces.push_back(&object.piece);
    return allPieces;
}

std::vector<const TileLayer*> Scene::listVisibleLayers() const {
    const std::set<std::string_view> hiddenNames(layout.hiddenLayers.begin(), layout.hiddenLayers.end());
    std::vector<const TileLayer*> layers;
    for (const TileLayer& layer : map->layers) {
        if (!hiddenNames.contains(layer.name) && layer.level <= layout.topLevel.value_or(kInfinity))
            layers.push_back(&layer);
    }
    return layers;
}

const Camera& Scene::getCamera(const std::string& name) const {
    KeyErrorList errors;
    errors.checkDefined(cameras, "camera", name, {"camera"});
    errors.throwIfNotEmpty();
    return cameras.at(name);
}

Camera readCamera(const Json& json, const KeyPath& key) {
    Camera camera;
    readParams(getCameraTable(), json, camera);
    if (!json.contains("position")) throw KeyError(key, "missing required key \"position\"");
    if (camera.distance() == 0)
        throw KeyError(key, fmt::format("\"position\" and \"target\" are both {}; expected distinct points",
                                        formatExcerpt(encodeValue(camera.position))));
    if (camera.projection == Projection::Perspective && camera.nearPlane && *camera.nearPlane <= 0) {
        throw KeyError(
            key + KeyPath{"near"},
            fmt::format("{} is out of range; expected greater than 0 for a perspective camera", *camera.nearPlane));
    }
    if (camera.nearPlane && camera.farPlane && *camera.nearPlane >= *camera.farPlane) {
        throw KeyError(key + KeyPath{"far"}, fmt::format("{} is out of range; expected greater than \"near\" ({})",
                                                         *camera.farPlane, *camera.nearPlane));
    }
    return camera;
}

Scene readScene(const Json& json, const AutotileCache& autotileCache) {
    Scene scene;
    readParams(getSceneTable(), json, scene);
    readParams(getSettingsTable(), json, scene.settings);
    readParams(getMapTable(), getSection(json, "map"), scene.layout);
    scene.layout.grid = autotileCache.sourceMap().grid.value_or(scene.layout.grid);
    scene.layout.firstCell = autotileCache.sourceMap().firstCell;
    scene.materials[kDefaultMaterial] = Json::object();
    for (const auto& [name, material] : getSection(json, "materials").items()) scene.materials[name] = material;
    KeyErrorList errors;
    validateParts(scene, scene.parts, {}, errors);
    const AutotileRules rules = readTiles(scene, getSection(json, "tiles"), errors);
    readObjects(scene, getSection(json, "objects"), errors);
    for (const auto& camera : getSection(json, "cameras").items())
        errors.capture([&] { scene.cameras[camera.key()] = readCamera(camera.value(), {"cameras", camera.key()}); });
    errors.throwIfNotEmpty();

    scene.map = autotileCache.resolveMap(rules, scene.layout);
    validateMapSymbols(scene);
    scene.variantPieces.resize(scene.map->variants.size());
    for (const TileLayer& layer : scene.map->layers) {
        for (const auto& [variantId, usage] : layer.usageByVariant) {
            if (scene.variantPieces[variantId].empty())
                scene.variantPieces[variantId] = buildVariantPieces(scene, scene.map->variants[variantId]);
        }
    }
    if (!scene.camera.empty()) scene.getCamera(scene.camera);
    return scene;
}

const ParamTable<Scene>& getSceneTable() {
    static const ParamTable<Scene> table{
        {"version",
         &Scene::version,
         "The format version. A version newer than celview supports is rejected.",
         {.min = 1}},
        {"camera", &Scene::camera,
         "The initial camera. Unset: the opened file's first camera in name order, or else a view fitted to the scene "
         "bounds."},
        {"parts", &Scene::parts, "Material overrides for every model, keyed by the models' material names."},
    };
    return table;
}

}  // namespace celview
