#include "scene/autotile_rules.h"

#include "core/text.h"
#include "scene/key_error.h"

namespace celview {
namespace {

unsigned parseSideMask(const std::string& shape, StringList sides, const KeyPath& key, Grid grid) {
    const std::string southSide = grid == Grid::Square ? "s" : "se";
    const std::map<std::string, StringList> defaultSides{
        {"alone", {}},
        {"end", {"w"}},
        {"straight", {"w", "e"}},
        {"corner", {"w", southSide}},
        {"tee", {"w", "e", southSide}},
        {"cross", {"w", "e", southSide, grid == Grid::Square ? "n" : "nw"}}};
    if (sides.empty() && !defaultSides.contains(shape))
        throw KeyError(key, fmt::format("missing key \"sides\", which the custom shape \"{}\" requires{}", shape,
                                        formatSuggestion(shape, collectKeys(defaultSides))));
    if (sides.empty()) sides = defaultSides.at(shape);

    const StringList sideNames =
        grid == Grid::Square ? StringList{"e", "n", "w", "s"} : StringList{"e", "ne", "nw", "w", "sw", "se"};
    unsigned mask = 0;
    for (const std::string& side : sides) {
        const auto sideName = std::ranges::find(sideNames, toLowercase(side));
        if (sideName == sideNames.end())
            throw KeyError(key + KeyPath{"sides"},
                           fmt::format("invalid side for this map.grid: expected one of {}, found \"{}\"",
                                       fmt::join(sideNames, ", "), side));
        mask |= 1U << (sideName - sideNames.begin());
    }
    return mask;
}

/// Returns `child` with its unset keys inherited from `parent`.
Json inheritPieceKeys(Json parent, const Json& child) {
    for (const char* nestingKey : {"connect", "variants"}) parent.erase(nestingKey);
    return applyMergePatch(std::move(parent), child);
}

}  // namespace

PieceRule readPieceRule(const Json& pieceJson, const KeyPath& key, Grid grid,
                        const std::function<size_t(const Json&, const KeyPath&)>& addPiece) {
    PieceRule rule;
    const auto addPattern = [&](std::optional<unsigned> sides, const Json& json, const KeyPath& pieceKey) {
        PieceRule::ConnectionPattern& pattern = rule.patterns.emplace_back(PieceRule::ConnectionPattern{sides, {}});
        const Json variants = getValueOrNull(json, {"variants"});
        for (size_t i = 0; i < std::max<size_t>(variants.size(), 1); ++i) {
            const Json piece = variants.empty() ? json : inheritPieceKeys(json, variants[i]);
            AutotileParams params;
            readParams(getVariantTable(), piece, params);
            pattern.variants.push_back(
                {addPiece(piece, variants.empty() ? pieceKey : pieceKey + KeyPath{"variants", std::to_string(i)}),
                 params.weight, params.randomRotation});
        }
    };

    const Json shapes = getValueOrNull(pieceJson, {"connect"});
    for (const auto& [name, shape] : shapes.items()) {
        if (shape.is_null()) continue;
        AutotileParams params;
        readParams(getShapeTable(), shape, params);
        const KeyPath pieceKey = key + KeyPath{"connect", name};
        addPattern(parseSideMask(name, params.sides, pieceKey, grid), inheritPieceKeys(pieceJson, shape), pieceKey);
    }
    if (rule.patterns.empty() || pieceJson.contains("model") || pieceJson.contains("variants"))
        addPattern(std::nullopt, pieceJson, key);
    AutotileParams params;
    readParams(getConnectionTable(), pieceJson, params);
    rule.joins = params.joins;
    return rule;
}

const ParamTable<AutotileParams>& getConnectionTable() {
    static const ParamTable<AutotileParams> table{
        {"joins", &AutotileParams::joins,
         "Other symbols that count as neighbors for connect (autotiling), such as a door in a wall."}};
    return table;
}

const ParamTable<AutotileParams>& getShapeTable() {
    static const ParamTable<AutotileParams> table{
        {"sides", &AutotileParams::sides,
         "The sides that the unrotated piece connects to: n, e, s, w, or on a hex grid e, ne, nw, w, sw, se. Unset: "
         "the default for the shape's name."}};
    return table;
}

const ParamTable<AutotileParams>& getVariantTable() {
    static const ParamTable<AutotileParams> table{
        {"weight", &AutotileParams::weight, "The relative probability of this variant.", {.positive = true}},
        {"random_turn", &AutotileParams::randomRotation,
         "Rotates the piece to face a random side of its cell. In connect, only rotations that match the neighbors are "
         "used."},
    };
    return table;
}

}  // namespace celview
