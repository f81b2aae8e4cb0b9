#include "scene/tile_map.h"

#include <algorithm>
#include <cassert>

#include "core/error.h"
#include "core/size_limits.h"
#include "core/text.h"

namespace celview {
namespace {

/// Assigns variant ids to symbols in order of first occurrence.
class SymbolTable {
public:
    explicit SymbolTable(TileMap& map) : map_(map) {}

    TileVariantId internSymbol(std::string_view symbol) {
        if (symbol == " ") return 0;
        TileVariantId& variantId =
            symbol.size() == 1 ? singleByteIds_[static_cast<uint8_t>(symbol[0])] : multibyteIds_[std::string(symbol)];
        if (variantId == 0) variantId = map_.addVariant({std::string(symbol)});
        return variantId;
    }

private:
    TileMap& map_;
    std::array<TileVariantId, 256> singleByteIds_{};
    std::map<std::string, TileVariantId> multibyteIds_;
};

size_t countCells(const Json& layers) {
    const auto startsCodePoint = [](char byte) { return (byte & 0xC0) != 0x80; };
    size_t cellCount = 0;
    for (const Json& layer : layers) {
        if (!layer.contains("rows") || layer["rows"].is_null()) continue;
        for (const Json& row : layer["rows"])
            cellCount += std::ranges::count_if(row.get_ref<const std::string&>(), startsCodePoint);
    }
    return cellCount;
}

}  // namespace

std::vector<ivec2> getNeighborOffsets(Grid grid, int parity) {
    assert(parity == 0 || parity == 1);
    if (grid == Grid::Square) return {{1, 0}, {0, -1}, {-1, 0}, {0, 1}};
    if (grid == Grid::Hex) return {{1, 0}, {parity, -1}, {parity - 1, -1}, {-1, 0}, {parity - 1, 1}, {parity, 1}};
    return {{1, parity - 1}, {0, -1}, {-1, parity - 1}, {-1, parity}, {0, 1}, {1, parity}};
}

void TileMap::computeUsage() {
    // Indexed by variant id. Each layer resets only the entries in `usedVariantIds`, so the cost per layer is
    // independent of the variant count.
    std::vector<TileLayer::VariantUsage> usageById(variants.size());
    std::vector<TileVariantId> usedVariantIds;
    for (TileLayer& layer : layers) {
        for (const CellGrid::Run& run : layer.cells.runs()) {
            const TileVariantId* variantIds = layer.cells.getCells(run).data();
            const auto [origin, length, offset] = run;
            for (int begin = 0, end = 0; begin < length; begin = end) {
                while (end < length && variantIds[end] == variantIds[begin]) ++end;
                if (variantIds[begin] == 0) continue;
                TileLayer::VariantUsage& usage = usageById[variantIds[begin]];
                if (usage.count == 0) {
                    usage.firstCell = origin + ivec2(begin, 0);
                    usedVariantIds.push_back(variantIds[begin]);
                }
                usage.count += end - begin;
                usage.lastRow = origin.y;
                ivec2& columns = usage.columns[origin.y & 1];
                columns = {std::min(columns.x, origin.x + begin), std::max(columns.y, origin.x + end - 1)};
            }
        }
        layer.usageByVariant.clear();
        for (const TileVariantId variantId : usedVariantIds)
            layer.usageByVariant[variantId] = std::exchange(usageById[variantId], {});
        usedVariantIds.clear();
    }
}

TileVariantId TileMap::addVariant(TileVariant variant) {
    if (variants.size() > UINT16_MAX)
        throw Error("tile {} exceeds the limit of {} tile variants (each orientation of a tile is one variant)",
                    formatExcerpt(variant.symbol), UINT16_MAX);
    variants.push_back(std::move(variant));
    return static_cast<TileVariantId>(variants.size() - 1);
}

std::set<double> TileMap::listLevels() const {
    std::set<double> levels;
    for (const TileLayer& layer : layers) levels.insert(layer.level);
    return levels;
}

Box TileLayer::computeBounds(const VariantUsage& usage, const MapLayout& layout) const {
    Box box;
    for (const int parity : {0, 1}) {
        const ivec2 columns = usage.columns[parity];
        if (columns.y < 0) continue;
        box.add(dvec3(layout.getCellX(columns.x, parity), level, usage.firstCell.y));
        box.add(dvec3(layout.getCellX(columns.y, parity), level, usage.lastRow));
    }
    return box;
}

TileMap readTileMap(const Json& layers) {
    if (const size_t cellCount = countCells(layers); cellCount > kMaxCells) {
        throw Error("cell count {} exceeds the limit of 64 million cells", cellCount);
    }
    TileMap map;
    SymbolTable symbolTable(map);
    std::vector<TileVariantId> rowVariantIds;
    for (const Json& json : layers) {
        TileLayerDesc desc;
        readParams(getTileLayerTable(), json, desc);
        TileLayer& layer = map.layers.emplace_back();
        layer.level = desc.level;
        layer.name = desc.name;
        size_t byteCount = 0;
        for (const std::string& row : desc.rows) byteCount += row.size();
        layer.cells.reserve(byteCount);
        for (int rowIndex = 0; std::string_view row : desc.rows) {
            const size_t indent = std::min(row.find_first_not_of(' '), row.size());
            row.remove_prefix(indent);
            rowVariantIds.clear();
            while (!row.empty()) rowVariantIds.push_back(symbolTable.internSymbol(consumeCodePoint(row)));
            layer.cells.addRow({indent, rowIndex++}, rowVariantIds);
            layer.declaredCellCount += indent + rowVariantIds.size();
        }
        layer.cells.finalize();
    }
    map.computeUsage();
    return map;
}

const ParamTable<MapLayout>& getMapTable() {
    static const ParamTable<MapLayout> table{
        {"cell", &MapLayout::cellSize, "The cell size: the spacing of columns, levels and rows.", {.positive = true}},
        {"origin", &MapLayout::origin, "The world position of column 0, row 0, level 0."},
        {"grid", &MapLayout::grid, "hex offsets odd rows by half a cell along +X.", {.choices = {"square", "hex"}}},
        {"hide", &MapLayout::hiddenLayers, "The names of layers that are not drawn."},
        {"tiled", &MapLayout::tiledFile, "A Tiled map file, used instead of layers."},
        {"seed", &MapLayout::seed, "The random seed for variants and random rotations."},
        {"hide_tiles", &MapLayout::hiddenTiles, "The symbols of tiles that are not drawn."},
        {"top_level", &MapLayout::topLevel, "Layers above this level are not drawn."},
    };
    return table;
}

const ParamTable<TileLayerDesc>& getTileLayerTable() {
    static const ParamTable<TileLayerDesc> table{
        {"level", &TileLayerDesc::level, "The layer's height, in cells. Layers may share a level."},
        {"name", &TileLayerDesc::name, "The layer's name, for map.hide."},
        {"rows", &TileLayerDesc::rows,
         "One symbol per cell, along +X; rows advance along +Z. A space is an empty cell."},
    };
    return table;
}

}  // namespace celview
