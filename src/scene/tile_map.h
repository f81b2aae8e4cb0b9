#pragma once

#include <memory>
#include <set>

#include "io/sprite.h"
#include "scene/cell_grid.h"
#include "scene/param.h"

namespace celview {

/// `HexColumns` occurs only in Tiled maps: the tile variants of odd columns are offset by half a cell along +Z.
enum class Grid { Square, Hex, HexColumns };

/// Returns the (column, row) offsets to the cells that share a side with a cell. `parity` is the parity of the cell's
/// row, or of its column for `Grid::HexColumns`. The order is counterclockwise from above, starting at +X, or at 30
/// degrees from +X for `Grid::HexColumns`.
std::vector<ivec2> getNeighborOffsets(Grid grid, int parity);

/// The mapping from cells to world space. In grid space, one unit is one cell and (0, 0, 0) is the map origin.
struct MapLayout {
    dvec3 cellSize{1};
    dvec3 origin{0};
    Grid grid = Grid::Square;
    StringList hiddenLayers;
    StringList hiddenTiles;
    std::optional<double> topLevel;

    fs::path tiledFile;
    int seed = 0;
    /// The map coordinates (column, row) of the layers' cell (0, 0), which may be negative in a Tiled map.
    ivec2 firstCell{0};

    dmat4 worldFromGrid() const {
        return makeAffineMatrix(makeScaleMatrix(cellSize), origin + cellSize * dvec3(firstCell.x, 0, firstCell.y));
    }
    /// The grid-space x coordinate of a cell.
    double getCellX(int column, int row) const { return column + (grid == Grid::Hex && (row & 1) != 0 ? 0.5 : 0); }
    bool operator==(const MapLayout&) const = default;
};

/// One entry of `map.layers`.
struct TileLayerDesc {
    double level = 0;
    std::string name;
    StringList rows;
};

const ParamTable<MapLayout>& getMapTable();
const ParamTable<TileLayerDesc>& getTileLayerTable();

struct TileLayer {
    /// The cell count and bounds of one tile variant in the layer.
    struct VariantUsage {
        size_t count = 0;
        ivec2 firstCell{0};
        /// The minimum and maximum column for even rows and for odd rows, which a hex grid staggers.
        std::array<ivec2, 2> columns{ivec2(INT32_MAX, -1), ivec2(INT32_MAX, -1)};
        int lastRow = 0;
    };

    double level = 0;
    std::string name;
    CellGrid cells;
    /// The number of cells that the file declares for this layer, including empty cells.
    size_t declaredCellCount = 0;
    std::map<TileVariantId, VariantUsage> usageByVariant;

    TileVariantId at(int column, int row) const { return cells.at({column, row}); }

    /// The grid-space bounding box of the origins of the cells in `usage`.
    Box computeBounds(const VariantUsage& usage, const MapLayout& layout) const;
};

/// A tile with one orientation, offset and selection of pieces.
struct TileVariant {
    /// The key in `tiles`.
    std::string symbol;
    /// The fallback sprite if `symbol` is not in `tiles`, and the size of its quad in cells.
    std::shared_ptr<const Sprite> sprite{};
    dvec2 spriteSize{1};
    /// The number of preceding layers on the same level.
    int stackIndex = 0;
    dmat3 orientation{1};
    /// The (column, row) translation, in cells.
    dvec2 offset{0};

    /// The index and yaw of each piece that autotiling selected. If empty, all pieces of `symbol` are used unrotated.
    std::vector<std::pair<size_t, double>> selectedPieces{};
};

/// The cells of a map. Immutable after loading, and shared between documents and scenes because of its size.
struct TileMap {
    std::vector<TileVariant> variants{{" "}};
    std::vector<TileLayer> layers;
    /// The grid type of a Tiled map, which overrides `map.grid`; otherwise unset.
    std::optional<Grid> grid;
    ivec2 firstCell{0};

    /// Throws if the variant count exceeds the range of `TileVariantId`.
    TileVariantId addVariant(TileVariant variant);
    /// Computes each layer's `usageByVariant` from its cells.
    void computeUsage();
    /// Returns the distinct levels of `layers`.
    std::set<double> listLevels() const;
};

/// `layers` is the validated value of `map.layers`.
TileMap readTileMap(const Json& layers);

}  // namespace celview
