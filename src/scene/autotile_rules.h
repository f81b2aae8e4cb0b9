#pragma once

#include "scene/piece.h"
#include "scene/tile_map.h"

namespace celview {

/// The autotiling parameters of a tile's piece. The nested pieces in `variants` and `connect` are parsed separately.
struct AutotileParams {
    double weight = 1;
    bool randomRotation = false;
    StringList joins;
    StringList sides;
};

/// The tables for a piece that may have `connect`, for a shape in `connect`, and for a variant.
const ParamTable<AutotileParams>& getConnectionTable();
const ParamTable<AutotileParams>& getShapeTable();
const ParamTable<AutotileParams>& getVariantTable();

/// The autotiling rule of one entry in a tile's piece list.
struct PieceRule {
    struct PieceVariant {
        /// An index into the symbol's pieces.
        size_t pieceIndex;
        double weight;
        bool randomRotation;

        bool operator==(const PieceVariant&) const = default;
    };
    struct ConnectionPattern {
        /// One bit per connected side, counterclockwise from +X. Unset for the fallback pattern.
        std::optional<unsigned> sideMask;
        std::vector<PieceVariant> variants;

        bool operator==(const ConnectionPattern&) const = default;
    };

    std::vector<ConnectionPattern> patterns;
    /// The other symbols that count as neighbors.
    StringList joins;

    bool operator==(const PieceRule&) const = default;
};

/// Rules by symbol. Symbols without variants, connections or random rotation have no entry.
using AutotileRules = std::map<std::string, std::vector<PieceRule>>;

/// Calls `addPiece(json, key)`, which returns the piece's index, for each candidate piece of `pieceJson`.
PieceRule readPieceRule(const Json& pieceJson, const KeyPath& key, Grid grid,
                        const std::function<size_t(const Json&, const KeyPath&)>& addPiece);

}  // namespace celview
