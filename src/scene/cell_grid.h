#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "core/math.h"

namespace celview {

/// An index into `TileMap::variants`. 0 is the empty cell.
using TileVariantId = uint16_t;

/// The cells of one layer, stored as horizontal runs so that empty rows and long gaps use no memory. A coordinate is
/// (column, row).
class CellGrid {
public:
    /// Consecutive cells of one row. The first and last cells are non-empty.
    struct Run {
        ivec2 origin;
        int length;
        /// The index of the run's first cell in `cells_`.
        uint32_t offset;

        int endColumn() const { return origin.x + length; }
    };

    /// Writes the nonzero `variantIds` to the cells from `origin` along +X. Calls may be unordered and may overlap.
    /// Call `finalize` after the last call.
    void addRow(ivec2 origin, std::span<const TileVariantId> variantIds);
    void reserve(size_t cellCount) { cells_.reserve(cellCount); }
    void finalize();

    /// Disjoint runs in row-major order.
    const std::vector<Run>& runs() const { return runs_; }
    std::span<const TileVariantId> getCells(const Run& run) const { return {&cells_[run.offset], size_t(run.length)}; }
    /// The caller may replace a nonzero variant id with another, but must not change which cells are empty.
    std::span<TileVariantId> getMutableCells(const Run& run) { return {&cells_[run.offset], size_t(run.length)}; }
    TileVariantId at(ivec2 cell) const;

    /// Calls `visit(origin, variantIds)` in row-major order for each run, clipped to the rectangle [`min`, `end`).
    template <class Visitor>
    void forEachRunInRect(ivec2 min, ivec2 end, const Visitor& visit) const {
        for (auto run = findRun(min); run != runs_.end() && run->origin.y < end.y;) {
            if (run->origin.x >= end.x || run->endColumn() <= min.x) {
                run = findRun({min.x, run->origin.y + (run->origin.x >= end.x ? 1 : 0)});
                continue;
            }
            const int column = std::max(run->origin.x, min.x);
            visit(ivec2(column, run->origin.y),
                  getCells(*run).subspan(column - run->origin.x, std::min(run->endColumn(), end.x) - column));
            ++run;
        }
    }

private:
    /// Returns the run that contains `cell`, or else the next run in row-major order.
    std::vector<Run>::const_iterator findRun(ivec2 cell) const;
    void mergeRuns();

    std::vector<Run> runs_;
    std::vector<TileVariantId> cells_;
};

/// Calls `visit(cell, gridIndex, variantId)` for the stored cells of all `grids`, sorted by row, column and grid index.
template <class Visitor>
void forEachCellInOrder(std::span<const CellGrid* const> grids, const Visitor& visit) {
    struct RunCursor {
        const CellGrid::Run* run;
        const TileVariantId* variantIds;
        size_t gridIndex;
    };
    std::vector<RunCursor> cursors;
    for (size_t i = 0; i < grids.size(); ++i) {
        for (const CellGrid::Run& run : grids[i]->runs()) cursors.push_back({&run, grids[i]->getCells(run).data(), i});
    }
    std::ranges::stable_sort(
        cursors, {}, [](const RunCursor& cursor) { return std::pair(cursor.run->origin.y, cursor.run->origin.x); });
    std::vector<RunCursor> activeCursors;
    ivec2 cell(0);
    for (auto next = cursors.begin(); next != cursors.end() || !activeCursors.empty();) {
        if (activeCursors.empty()) cell = next->run->origin;
        const auto previousCount = std::ssize(activeCursors);
        for (; next != cursors.end() && next->run->origin == cell; ++next) activeCursors.push_back(*next);
        std::ranges::inplace_merge(activeCursors, activeCursors.begin() + previousCount, {}, &RunCursor::gridIndex);
        // No run starts or ends before `endColumn`.
        int endColumn = next != cursors.end() && next->run->origin.y == cell.y ? next->run->origin.x : INT32_MAX;
        for (const RunCursor& cursor : activeCursors) endColumn = std::min(endColumn, cursor.run->endColumn());
        for (; cell.x < endColumn; ++cell.x) {
            for (const RunCursor& cursor : activeCursors)
                visit(cell, cursor.gridIndex, cursor.variantIds[cell.x - cursor.run->origin.x]);
        }
        std::erase_if(activeCursors, [&](const RunCursor& cursor) { return cursor.run->endColumn() == cell.x; });
    }
}

}  // namespace celview
