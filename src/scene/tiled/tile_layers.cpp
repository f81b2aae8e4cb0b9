#include "scene/tiled/tile_layers.h"

#include <unordered_map>

#include "core/error_context.h"
#include "core/size_limits.h"
#include "scene/tiled/cell_data.h"
#include "scene/tiled/layer_tree.h"

namespace celview::tiled {
namespace {

/// The cell data of a finite layer, or of one chunk of an infinite map's layer.
struct LayerChunk {
    const Json* data;
    ivec2 origin;
    ivec2 size;
};

std::vector<LayerChunk> listChunks(const Json& layer, const Json& map) {
    std::vector<LayerChunk> chunks;
    const auto addChunk = [&](const Json& json, ivec2 origin, ivec2 defaultSize) {
        const LayerChunk layerChunk{
            findValue(json, {"data"}),
            origin,
            {getInteger(json, "width", defaultSize.x), getInteger(json, "height", defaultSize.y)}};
        if (layerChunk.size.x < 0 || layerChunk.size.y < 0)
            throw Error("invalid layer size {}x{}: width and height must be non-negative", layerChunk.size.x,
                        layerChunk.size.y);
        if (layerChunk.data == nullptr) throw Error("missing required key \"data\"");
        if (layerChunk.size.x > 0 && layerChunk.size.y > 0) chunks.push_back(layerChunk);
    };
    for (const Json& chunk : getArray(layer, "chunks"))
        addChunk(chunk, {getInteger(chunk, "x"), getInteger(chunk, "y")}, ivec2(0));
    const Json infiniteFlag = getValueOrNull(map, {"infinite"});
    if (infiniteFlag != true && infiniteFlag != "1" && chunks.empty())
        addChunk(layer, ivec2(0), {getInteger(map, "width"), getInteger(map, "height")});
    return chunks;
}

class LayerReader {
public:
    LayerReader(const TiledFile& file, const MapGrid& grid, const Tilesets& tilesets, Json& document)
        : file_(file), grid_(grid), tilesets_(tilesets), document_(document) {}

    TileMap readLayers() {
        const std::vector<FlatLayer> layers = flattenLayers(file_.root(), "tilelayer");
        std::vector<std::vector<LayerChunk>> chunks(layers.size());
        for (size_t i = 0; i < layers.size(); ++i)
            runWithLayerContext(layers[i], [&] { chunks[i] = listChunks(*layers[i].json, file_.root()); });
        computeFirstCell(chunks);
        // Count the cells of all layers before decoding any layer, so that an oversized map fails quickly.
        size_t mapCellCount = 0;
        for (size_t i = 0; i < layers.size(); ++i)
            runWithLayerContext(
                layers[i], [&] { map_.layers.emplace_back().declaredCellCount = countCells(chunks[i], mapCellCount); });

        std::map<double, int> layerCountByLevel;
        for (size_t i = 0; i < layers.size(); ++i) {
            TileLayer& layer = map_.layers[i];
            layer.name = layers[i].name;
            layer.level = layers[i].level;
            if (!layers[i].visible) document_["map"]["hide"].push_back(layer.name);
            runWithLayerContext(layers[i],
                                [&] { fillLayer(layer, layers[i], chunks[i], layerCountByLevel[layer.level]++); });
        }
        map_.computeUsage();
        return std::move(map_);
    }

private:
    void computeFirstCell(const std::vector<std::vector<LayerChunk>>& layers) {
        std::optional<ivec2> minOrigin;
        for (const std::vector<LayerChunk>& chunks : layers) {
            for (const LayerChunk& layerChunk : chunks)
                minOrigin = glm::min(minOrigin.value_or(layerChunk.origin), layerChunk.origin);
        }
        map_.grid = grid_.grid;
        map_.firstCell = minOrigin.value_or(ivec2(0));
        // Relative to `firstCell`, the staggered rows or columns must have odd indices.
        int& staggerCoordinate = map_.firstCell[grid_.grid == Grid::Hex ? 1 : 0];
        if (grid_.grid != Grid::Square && ((staggerCoordinate & 1) != 0) != grid_.staggersEven) --staggerCoordinate;
    }

    /// Returns the cell count of `chunks` and adds that count to `mapCellCount`. Gaps between chunks are not counted.
    static size_t countCells(const std::vector<LayerChunk>& chunks, size_t& mapCellCount) {
        const size_t previousCount = mapCellCount;
        for (const LayerChunk& layerChunk : chunks) {
            mapCellCount += static_cast<size_t>(layerChunk.size.x) * layerChunk.size.y;
            if (mapCellCount > kMaxCells)
                throw Error("map cell count {} exceeds the limit of 64 million cells", mapCellCount);
        }
        return mapCellCount - previousCount;
    }

    void fillLayer(TileLayer& layer, const FlatLayer& flatLayer, const std::vector<LayerChunk>& chunks,
                   int stackIndex) {
        layer.cells.reserve(layer.declaredCellCount);
        // Variant caches by column parity. Small ids without flip flags, the common case, use a direct lookup table.
        std::array<std::unordered_map<uint32_t, TileVariantId>, 2> largeIdVariants;
        std::array<std::vector<TileVariantId>, 2> smallIdVariants{std::vector<TileVariantId>(4096),
                                                                  std::vector<TileVariantId>(4096)};
        for (const LayerChunk& layerChunk : chunks) {
            const std::vector<uint32_t> tileIds = decodeCells(
                file_.getDataText(*layerChunk.data), getString(*flatLayer.json, "encoding"),
                getString(*flatLayer.json, "compression"), static_cast<size_t>(layerChunk.size.x) * layerChunk.size.y);
            const ivec2 origin = layerChunk.origin - map_.firstCell;
            const uint32_t* tileId = tileIds.data();
            std::vector<TileVariantId> rowVariantIds;
            for (int y = origin.y; y < origin.y + layerChunk.size.y; ++y) {
                rowVariantIds.assign(layerChunk.size.x, 0);
                for (int x = origin.x; x < origin.x + layerChunk.size.x; ++x, ++tileId) {
                    if (stripFlipFlags(*tileId) == 0) continue;
                    const int columnParity = grid_.grid == Grid::HexColumns ? x & 1 : 0;
                    TileVariantId& variantId = *tileId < smallIdVariants[0].size()
                                                   ? smallIdVariants[columnParity][*tileId]
                                                   : largeIdVariants[columnParity][*tileId];
                    if (variantId == 0)
                        variantId = internVariant(
                            *tileId, grid_.convertOffsetToCells(flatLayer.offset) + dvec2(0, 0.5 * columnParity),
                            stackIndex, ivec2(x, y) + map_.firstCell);
                    rowVariantIds[x - origin.x] = variantId;
                }
                layer.cells.addRow({origin.x, y}, rowVariantIds);
            }
        }
        layer.cells.finalize();
    }

    TileVariantId internVariant(uint32_t tileId, const dvec2& offset, int stackIndex, ivec2 cell) try {
        const TileInfo tile = tilesets_.findTile(stripFlipFlags(tileId));
        const bool hasModel = tile.piece.contains("model");
        if (hasModel) document_["tiles"][tile.name] = tile.piece;
        const std::string symbol = hasModel || tile.className.empty() ? tile.name : tile.className;
        // Layers share a variant unless their offsets or sprite stack indices differ.
        TileVariantId& variantId = variantIds_[{tileId, offset.x, offset.y, hasModel ? 0 : stackIndex}];
        if (variantId == 0)
            variantId = map_.addVariant({symbol, std::make_shared<Sprite>(tile.sprite),
                                         grid_.grid == Grid::Square ? dvec2(1) : tile.size / grid_.pitch, stackIndex,
                                         grid_.decodeOrientation(tileId), offset});
        return variantId;
    } catch (Error& error) {
        addErrorContext(error, "column {}, row {}", cell.x, cell.y);
        throw;
    }

    const TiledFile& file_;
    const MapGrid& grid_;
    const Tilesets& tilesets_;
    Json& document_;
    TileMap map_;
    std::map<std::tuple<uint32_t, double, double, int>, TileVariantId> variantIds_;
};

}  // namespace

TileMap readTileLayers(const TiledFile& file, const MapGrid& grid, const Tilesets& tilesets, Json& document) {
    return LayerReader(file, grid, tilesets, document).readLayers();
}

}  // namespace celview::tiled
