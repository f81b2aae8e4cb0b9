#include "scene/autotiling.h"

#include <bit>
#include <unordered_map>

namespace celview {
namespace {

/// The SplitMix64 finalizer.
uint64_t mixBits(uint64_t x) {
    x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
    x = (x ^ x >> 27) * 0x94d049bb133111eb;
    return x ^ x >> 31;
}

/// The best connection pattern for one neighbor mask, and the rotation steps at which `pattern` matches.
struct PatternMatch {
    const PieceRule::ConnectionPattern* pattern = nullptr;
    std::vector<int> rotationSteps;
};

PatternMatch findBestPattern(const PieceRule& rule, unsigned neighborMask, int sideCount) {
    PatternMatch bestMatch;
    int minCost = INT32_MAX;
    for (const PieceRule::ConnectionPattern& pattern : rule.patterns) {
        for (int rotationStep = 0; rotationStep < sideCount; ++rotationStep) {
            const unsigned shiftedMask = pattern.sideMask.value_or(0) << rotationStep;
            const unsigned connectedMask = (shiftedMask | shiftedMask >> sideCount) & ((1U << sideCount) - 1);
            // Cost order: an unconnected neighbor costs most, then a dangling connection, then the fallback pattern. A
            // dangling connection costs less if it is opposite a neighbor.
            const unsigned danglingMask = connectedMask & ~neighborMask;
            const unsigned oppositeMask = neighborMask << sideCount / 2 | neighborMask >> sideCount / 2;
            const int cost = pattern.sideMask
                                 ? 32 * std::popcount(neighborMask & ~connectedMask) + 2 * std::popcount(danglingMask) +
                                       std::popcount(danglingMask & ~oppositeMask)
                                 : 1;
            if (cost < minCost) bestMatch = {&pattern, {}};
            minCost = std::min(minCost, cost);
            if (cost == minCost && bestMatch.pattern == &pattern) bestMatch.rotationSteps.push_back(rotationStep);
        }
    }
    return bestMatch;
}

class Autotiler {
public:
    Autotiler(const TileMap& sourceMap, const AutotileRules& rules, const MapLayout& layout)
        : sourceMap_(sourceMap),
          resolvedMap_(sourceMap),
          layout_(layout),
          neighborOffsets_{getNeighborOffsets(layout.grid, 0), getNeighborOffsets(layout.grid, 1)} {
        const auto sideCount = static_cast<int>(neighborOffsets_[0].size());
        for (const auto& [symbol, symbolRules] : rules) {
            for (const PieceRule& rule : symbolRules) {
                CompiledRule& compiledRule = rulesBySymbol_[symbol].emplace_back();
                for (unsigned neighborMask = 0; neighborMask < 1U << sideCount; ++neighborMask)
                    compiledRule.matches.push_back(findBestPattern(rule, neighborMask, sideCount));
                for (const TileVariant& otherVariant : sourceMap.variants)
                    compiledRule.connectsTo.push_back(otherVariant.symbol == symbol ||
                                                      std::ranges::count(rule.joins, otherVariant.symbol) > 0);
                compiledRule.connectsTo[0] = false;
                compiledRule.hasConnections = rule.patterns[0].sideMask.has_value();
            }
        }
        for (const TileVariant& tileVariant : sourceMap.variants)
            rulesByVariant_.push_back(rulesBySymbol_.contains(tileVariant.symbol) ? &rulesBySymbol_[tileVariant.symbol]
                                                                                  : nullptr);
    }

    TileMap resolveMap() {
        for (size_t i = 0; i < sourceMap_.layers.size(); ++i) {
            const TileLayer& layer = sourceMap_.layers[i];
            for (const CellGrid::Run& run : layer.cells.runs()) {
                readNeighborhood(layer.cells, run);
                const std::span<TileVariantId> variantIds = resolvedMap_.layers[i].cells.getMutableCells(run);
                for (int x = 0; x < run.length; ++x) {
                    if (rulesByVariant_[variantIds[x]] != nullptr)
                        variantIds[x] = selectVariant(layer, run.origin + ivec2(x, 0));
                }
            }
        }
        resolvedMap_.computeUsage();
        return std::move(resolvedMap_);
    }

private:
    struct CompiledRule {
        /// Indexed by neighbor bitmask.
        std::vector<PatternMatch> matches;
        /// Indexed by `TileVariantId`.
        std::vector<bool> connectsTo;
        bool hasConnections = false;
    };

    /// Copies `run` and its adjacent cells into `neighborhood_`.
    void readNeighborhood(const CellGrid& cells, const CellGrid::Run& run) {
        neighborhoodOrigin_ = run.origin - 1;
        for (std::vector<TileVariantId>& row : neighborhood_) row.assign(run.length + 2, 0);
        cells.forEachRunInRect(neighborhoodOrigin_, {run.endColumn() + 1, run.origin.y + 2},
                               [&](ivec2 origin, std::span<const TileVariantId> variantIds) {
                                   std::ranges::copy(variantIds, &getNeighborhoodCell(origin));
                               });
    }

    TileVariantId& getNeighborhoodCell(ivec2 cell) {
        return neighborhood_[cell.y - neighborhoodOrigin_.y][cell.x - neighborhoodOrigin_.x];
    }

    TileVariantId selectVariant(const TileLayer& layer, ivec2 cell) {
        const TileVariantId variantId = getNeighborhoodCell(cell);
        const std::vector<ivec2>& offsets = neighborOffsets_[(layout_.grid == Grid::Hex ? cell.y : cell.x) & 1];
        // Hash only `seed`, `level` and the cell coordinates, so that editing one cell does not change another's random
        // variant.
        uint64_t hash = std::bit_cast<uint64_t>(layer.level + 0.0);
        for (const int component : {layout_.seed, cell.x + sourceMap_.firstCell.x, cell.y + sourceMap_.firstCell.y})
            hash = mixBits(hash + component + 0x9e3779b97f4a7c15);

        uint64_t signature = mixBits(variantId);
        selectedPieces_.clear();
        for (const CompiledRule& compiledRule : *rulesByVariant_[variantId]) {
            unsigned neighborMask = 0;
            for (size_t side = 0; side < offsets.size(); ++side)
                neighborMask |= compiledRule.connectsTo[getNeighborhoodCell(cell + offsets[side])] ? 1U << side : 0;
            const PatternMatch& match = compiledRule.matches[neighborMask];
            hash = mixBits(hash + 1);
            const PieceRule::PieceVariant& pieceVariant =
                selectWeightedVariant(match.pattern->variants, static_cast<double>(hash >> 32) / 0x1p32);
            const int rotationStep =
                match.rotationSteps[pieceVariant.randomRotation ? (hash & 0xFFFF) % match.rotationSteps.size() : 0];
            selectedPieces_.emplace_back(pieceVariant.pieceIndex,
                                         360.0 * rotationStep / static_cast<double>(offsets.size()));
            signature = mixBits(signature + pieceVariant.pieceIndex * 8 + rotationStep + 1);
        }
        TileVariantId& resolvedId = variantsBySignature_[signature];
        if (resolvedId != 0) return resolvedId;
        TileVariant resolvedVariant = sourceMap_.variants[variantId];
        resolvedVariant.selectedPieces = selectedPieces_;
        // Autotiling determines the orientation of a connected tile, so discard Tiled's flip flags.
        if (std::ranges::any_of(*rulesByVariant_[variantId], &CompiledRule::hasConnections))
            resolvedVariant.orientation = dmat3(1);
        return resolvedId = resolvedMap_.addVariant(std::move(resolvedVariant));
    }

    static const PieceRule::PieceVariant& selectWeightedVariant(const std::vector<PieceRule::PieceVariant>& variants,
                                                                double fraction) {
        double remainingWeight = 0;
        for (const PieceRule::PieceVariant& pieceVariant : variants) remainingWeight += fraction * pieceVariant.weight;
        for (const PieceRule::PieceVariant& pieceVariant : variants) {
            remainingWeight -= pieceVariant.weight;
            if (remainingWeight < 0) return pieceVariant;
        }
        return variants.back();
    }

    const TileMap& sourceMap_;
    TileMap resolvedMap_;
    const MapLayout& layout_;
    std::array<std::vector<ivec2>, 2> neighborOffsets_;
    std::map<std::string, std::vector<CompiledRule>> rulesBySymbol_;
    std::vector<const std::vector<CompiledRule>*> rulesByVariant_;
    std::unordered_map<uint64_t, TileVariantId> variantsBySignature_;
    std::vector<std::pair<size_t, double>> selectedPieces_;
    std::array<std::vector<TileVariantId>, 3> neighborhood_;
    ivec2 neighborhoodOrigin_{0};
};

}  // namespace

std::shared_ptr<const TileMap> AutotileCache::resolveMap(const AutotileRules& rules, const MapLayout& layout) const {
    if (rules.empty()) return sourceMap_;
    if (const std::tuple cacheKey(rules, layout.grid, layout.seed); cacheKey != cacheKey_) {
        resolvedMap_ = std::make_shared<const TileMap>(Autotiler(*sourceMap_, rules, layout).resolveMap());
        cacheKey_ = cacheKey;
    }
    return resolvedMap_;
}

}  // namespace celview
