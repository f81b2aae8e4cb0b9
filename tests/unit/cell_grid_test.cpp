#include <random>

#include "scene/cell_grid.h"
#include "support/temp_directory.h"

namespace celview::test {
namespace {

using CellMap = std::map<std::pair<int, int>, TileVariantId>;

/// Adds overlapping rows in random order, and returns the cells that are not empty, by row and column.
CellMap addRandomRows(CellGrid& grid, std::mt19937& random) {
    CellMap cells;
    for (int i = 0; i < 60; ++i) {
        const ivec2 origin{random() % 300, random() % 12};
        std::vector<TileVariantId> variantIds(random() % 60);
        for (int x = 0; x < std::ssize(variantIds); ++x) {
            if (random() % (1 + i % 15) == 0) cells[{origin.y, origin.x + x}] = variantIds[x] = 1 + random() % 9;
        }
        grid.addRow(origin, variantIds);
    }
    grid.finalize();
    return cells;
}

TEST(CellGridTest, ReadsBackRowsAddedInAnyOrder) {
    std::mt19937 random(1);
    CellGrid grid;
    CellMap expected = addRandomRows(grid, random);
    for (int row = -1; row < 13; ++row) {
        for (int column = -1; column < 361; ++column) {
            const auto cell = expected.find({row, column});
            ASSERT_EQ(grid.at({column, row}), cell == expected.end() ? 0 : cell->second);
        }
    }
}

TEST(CellGridTest, RectangleQueryVisitsOnlyContainedCells) {
    std::mt19937 random(1);
    CellGrid grid;
    CellMap expected = addRandomRows(grid, random);
    CellMap inRectangle;
    grid.forEachRunInRect({100, 3}, {190, 9}, [&](ivec2 origin, std::span<const TileVariantId> variantIds) {
        for (int x = 0; x < std::ssize(variantIds); ++x) {
            if (variantIds[x] != 0) inRectangle[{origin.y, origin.x + x}] = variantIds[x];
        }
    });
    std::erase_if(expected, [](const auto& cell) {
        const auto [row, column] = cell.first;
        return row < 3 || row >= 9 || column < 100 || column >= 190;
    });
    EXPECT_EQ(inRectangle, expected);
}

TEST(CellGridTest, VisitsSeveralGridsInRowMajorOrder) {
    std::mt19937 random(2);
    std::array<CellGrid, 3> grids;
    std::vector<std::tuple<int, int, size_t, TileVariantId>> expected;
    for (size_t i = 0; i < grids.size(); ++i) {
        for (const auto& [cell, variantId] : addRandomRows(grids[i], random))
            expected.emplace_back(cell.first, cell.second, i, variantId);
    }
    std::ranges::sort(expected);
    decltype(expected) visitedCells;
    const std::array<const CellGrid*, 3> pointers{&grids[0], &grids[1], &grids[2]};
    forEachCellInOrder(pointers, [&](ivec2 cell, size_t gridIndex, TileVariantId variantId) {
        if (variantId != 0) visitedCells.emplace_back(cell.y, cell.x, gridIndex, variantId);
    });
    EXPECT_EQ(visitedCells, expected);
}

}  // namespace
}  // namespace celview::test
