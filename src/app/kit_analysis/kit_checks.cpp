#include "app/kit_analysis/kit_checks.h"

#include <set>

#include "app/kit_analysis/piece_metrics.h"

namespace celview {
namespace {

using PieceClass = PieceMetrics::PieceClass;

std::string formatCellLocation(const Scene& scene, const TileLayer& layer, ivec2 cell) {
    cell += scene.layout.firstCell;
    return fmt::format(
        "layer {}, column {}, row {}",
        layer.name.empty() ? std::to_string(&layer - scene.map->layers.data()) : serializeJson(layer.name), cell.x,
        cell.y);
}

std::string formatTileName(const Scene& scene, TileVariantId variantId) {
    return fmt::format("the tile {} ({})", serializeJson(scene.map->variants[variantId].symbol),
                       scene.variantPieces[variantId][0].model.filename().string());
}

/// Returns the first cell of `variantId` whose next neighbor along `axis` has the same symbol.
std::optional<ivec2> findFirstAdjacentPair(const TileMap& map, const TileLayer& layer, TileVariantId variantId,
                                           int axis) {
    const TileLayer::VariantUsage& usage = layer.usageByVariant.at(variantId);
    std::optional<ivec2> foundCell;
    const auto searchRun = [&](ivec2 origin, std::span<const TileVariantId> variantIds) {
        for (int x = 0; x < std::ssize(variantIds) && !foundCell; ++x) {
            const ivec2 cell = origin + ivec2(x, 0);
            if (variantIds[x] == variantId &&
                map.variants[layer.at(cell.x + (axis == 0 ? 1 : 0), cell.y + axis / 2)].symbol ==
                    map.variants[variantId].symbol)
                foundCell = cell;
        }
    };
    layer.cells.forEachRunInRect({0, usage.firstCell.y}, {INT32_MAX, usage.lastRow + 1}, searchRun);
    return foundCell;
}

/// Whether copies of a piece with period `size` leave gaps or overlap when spaced by `pitch`. Props may have any size.
bool hasPitchMismatch(const PieceMetrics& metrics, double size, double pitch, bool mustAbut) {
    const double ratio = size / pitch;
    if (metrics.classify() == PieceClass::Wall) return ratio > 1.25 || (ratio > (mustAbut ? 0 : 0.6) && ratio < 0.97);
    if (metrics.classify() == PieceClass::Hexagon || (metrics.classify() == PieceClass::Slab && metrics.isFlat()))
        return std::abs(ratio - 1) > 0.005;
    // A block may overhang its cell.
    return metrics.classify() == PieceClass::Slab && (ratio > 1.25 || (mustAbut && ratio < 0.99));
}

std::optional<std::string> diagnosePitchMismatch(const Scene& scene, const TileLayer& layer, TileVariantId variantId,
                                                 const PieceMetrics& metrics) {
    const bool mustAbut =
        scene.variantPieces[variantId].back().key.back() == "straight" ||
        (&layer == scene.map->layers.data() && layer.usageByVariant.at(variantId).count * 2 > layer.declaredCellCount);
    for (const int axis : {0, 2}) {
        if (metrics.classify() == PieceClass::Wall && axis != metrics.getLongAxis()) continue;
        const bool isInterlockingAxis = metrics.classify() == PieceClass::Hexagon && axis == metrics.getLongAxis();
        const double size = metrics.bounds.size()[axis] * (isInterlockingAxis ? 0.75 : 1);
        const bool hasGridMismatch = metrics.classify() == PieceClass::Hexagon && scene.layout.grid == Grid::Square;
        if (!hasGridMismatch && !hasPitchMismatch(metrics, size, scene.layout.cellSize[axis], mustAbut)) continue;
        const std::optional<ivec2> cell = findFirstAdjacentPair(*scene.map, layer, variantId, axis);
        if (!cell) continue;
        const std::string cause =
            hasGridMismatch
                ? "the model is a hexagon, but map.grid is \"square\"; expected \"hex\""
                : fmt::format("the model repeats every {:.4g} along {}, but map.cell is {:.4g} on that axis", size,
                              axis == 0 ? 'x' : 'z', scene.layout.cellSize[axis]);
        return fmt::format("{}: {} is misaligned with the grid: {}", formatCellLocation(scene, layer, *cell),
                           formatTileName(scene, variantId), cause);
    }
    return std::nullopt;
}

void checkGridAlignment(RenderScene& renderScene, Warnings& warnings) {
    const Scene& scene = renderScene.scene();
    std::set<std::string> reportedSymbols;
    std::map<TileVariantId, PieceMetrics> metricsByVariant;
    for (const TileLayer* layer : renderScene.tiles().layers) {
        // The variant and center of each floor that fills a cell, by descending use count.
        std::multimap<size_t, std::pair<TileVariantId, dvec2>, std::greater<>> floors;
        for (const auto& [variantId, usage] : layer->usageByVariant) {
            const TileVariant& variant = scene.map->variants[variantId];
            if (scene.variantPieces[variantId].empty() || scene.variantPieces[variantId][0].sprite ||
                reportedSymbols.contains(variant.symbol))
                continue;
            const auto [entry, isNew] = metricsByVariant.try_emplace(variantId);
            PieceMetrics& metrics = entry->second;
            for (const Piece& piece : scene.variantPieces[variantId]) {
                if (isNew) metrics.addModel(*renderScene.loadModel(piece), piece.computeTransform());
            }
            const dvec3 centerInCells = metrics.bounds.center() / scene.layout.cellSize;
            if (const std::optional<std::string> mismatch = diagnosePitchMismatch(scene, *layer, variantId, metrics)) {
                warnings.push_back(*mismatch);
                reportedSymbols.insert(variant.symbol);
            } else if (metrics.classify() == PieceClass::Slab && metrics.isFlat() &&
                       std::abs(metrics.bounds.size().x / scene.layout.cellSize.x - 1) < 0.01) {
                floors.emplace(usage.count,
                               std::pair(variantId, dvec2(centerInCells.x, centerInCells.z) - variant.offset));
            }
        }
        for (const auto& [count, floor] : floors) {
            const dvec2 offset = floor.second - floors.begin()->second.second;
            if (getMaxComponent(glm::abs(offset)) < 0.01 ||
                !reportedSymbols.insert(scene.map->variants[floor.first].symbol).second)
                continue;
            warnings.push_back(
                fmt::format("{}: {} is misaligned with the grid: it is offset by ({:.3g}, {:.3g}) cells from the other "
                            "floors; check its pivot and position",
                            formatCellLocation(scene, *layer, layer->usageByVariant.at(floor.first).firstCell),
                            formatTileName(scene, floor.first), offset.x, offset.y));
        }
    }
}

using PlacementKey = std::pair<std::string, std::array<int64_t, 16>>;

PlacementKey makePlacementKey(const Piece& piece, const dmat4& transform) {
    PlacementKey key{piece.model.string(), {}};
    for (int i = 0; i < 16; ++i) key.second[i] = std::llround(transform[i / 4][i % 4] * 1024);
    return key;
}

void checkDuplicateTiles(const RenderScene& renderScene, Warnings& warnings) {
    const Scene& scene = renderScene.scene();
    // For each tile variant, the placement ID of each piece. IDs are equal for the same model and quantized transform.
    std::map<PlacementKey, size_t> placementIds;
    std::vector<std::vector<std::pair<size_t, const Piece*>>> placementsByVariant(scene.variantPieces.size());
    for (size_t variantId = 0; variantId < placementsByVariant.size(); ++variantId) {
        for (const Piece& piece : scene.variantPieces[variantId]) {
            if (!piece.sprite)
                placementsByVariant[variantId].emplace_back(
                    placementIds.try_emplace(makePlacementKey(piece, piece.computeTransform()), placementIds.size())
                        .first->second,
                    &piece);
        }
    }
    std::map<double, std::vector<const TileLayer*>> layersByLevel;
    for (const TileLayer* layer : renderScene.tiles().layers) layersByLevel[layer->level].push_back(layer);

    std::map<std::string, std::pair<std::string, size_t>> duplicatesByModel;
    std::vector<size_t> lastCellSerials(placementIds.size());
    size_t cellSerial = 0;
    for (const auto& level : layersByLevel) {
        const std::vector<const TileLayer*>& layers = level.second;
        std::vector<const CellGrid*> grids(layers.size());
        std::ranges::transform(layers, grids.begin(), [](const TileLayer* layer) { return &layer->cells; });
        ivec2 previousCell(-1);
        forEachCellInOrder(grids, [&](ivec2 cell, size_t layerIndex, TileVariantId variantId) {
            if (std::exchange(previousCell, cell) != cell) ++cellSerial;
            for (const auto& [placementId, piece] : placementsByVariant[variantId]) {
                if (std::exchange(lastCellSerials[placementId], cellSerial) != cellSerial) continue;
                auto& [firstLocation, count] = duplicatesByModel[piece->model.filename().string()];
                if (count++ == 0) firstLocation = formatCellLocation(scene, *layers[layerIndex], cell);
            }
        });
    }
    for (const auto& [model, duplicates] : duplicatesByModel) {
        warnings.push_back(
            fmt::format("{}: {} is placed twice with the same transform{}", duplicates.first, model,
                        duplicates.second > 1 ? fmt::format(", and in {} more cells", duplicates.second - 1) : ""));
    }
}

void checkDuplicateObjects(const RenderScene& renderScene, Warnings& warnings) {
    std::map<std::pair<PlacementKey, StringList>, std::string> namesByPlacement;
    for (const MeshInstance& instance : renderScene.instances()) {
        if (instance.isDynamic()) continue;
        const auto [existingEntry, isNew] = namesByPlacement.try_emplace(
            {makePlacementKey(instance.object.piece, instance.worldFromModel), instance.object.properties.hiddenNodes},
            instance.name);
        if (!isNew)
            warnings.push_back(fmt::format("objects {} and {}: {} is placed twice with the same transform",
                                           serializeJson(existingEntry->second), serializeJson(instance.name),
                                           instance.object.piece.model.filename().string()));
    }
}

}  // namespace

Warnings checkKitPlacement(RenderScene& renderScene) {
    Warnings warnings;
    checkGridAlignment(renderScene, warnings);
    checkDuplicateTiles(renderScene, warnings);
    checkDuplicateObjects(renderScene, warnings);
    return warnings;
}

}  // namespace celview
