#include "scene/cell_grid.h"

namespace celview {
namespace {

/// The maximum number of consecutive empty cells in a run. A longer gap uses more memory than a new run.
constexpr int kMaxGapCells = 16;

std::pair<int, int> getStartKey(const CellGrid::Run& run) {
    return {run.origin.y, run.origin.x};
}

std::pair<int, int> getEndKey(const CellGrid::Run& run) {
    return {run.origin.y, run.endColumn()};
}

/// Whether `next` starts before the end of `run`, or at most `kMaxGapCells` cells after that end.
bool needsMerge(const CellGrid::Run& run, const CellGrid::Run& next) {
    return getStartKey(next) <= std::pair(run.origin.y, run.endColumn() + kMaxGapCells);
}

}  // namespace

void CellGrid::addRow(ivec2 origin, std::span<const TileVariantId> variantIds) {
    const auto cellCount = static_cast<int>(variantIds.size());
    for (int firstIndex = 0; firstIndex < cellCount; ++firstIndex) {
        if (variantIds[firstIndex] == 0) continue;
        int lastIndex = firstIndex;
        for (int i = firstIndex + 1; i < cellCount && i - lastIndex <= kMaxGapCells + 1; ++i)
            lastIndex = variantIds[i] != 0 ? i : lastIndex;
        runs_.push_back(
            {origin + ivec2(firstIndex, 0), lastIndex - firstIndex + 1, static_cast<uint32_t>(cells_.size())});
        cells_.insert(cells_.end(), variantIds.begin() + firstIndex, variantIds.begin() + lastIndex + 1);
        firstIndex = lastIndex;
    }
}

void CellGrid::finalize() {
    if (std::ranges::adjacent_find(runs_, needsMerge) != runs_.end()) mergeRuns();
    if (cells_.size() < cells_.capacity() / 2) cells_.shrink_to_fit();
    runs_.shrink_to_fit();
}

void CellGrid::mergeRuns() {
    const CellGrid unorderedGrid = std::exchange(*this, {});
    std::vector<Run> sortedRuns = unorderedGrid.runs_;
    std::ranges::sort(sortedRuns, {}, getStartKey);
    for (const Run& run : sortedRuns) {
        if (runs_.empty() || !needsMerge(runs_.back(), run))
            runs_.push_back({run.origin, 0, runs_.empty() ? 0 : runs_.back().offset + runs_.back().length});
        runs_.back().length = std::max(runs_.back().length, run.endColumn() - runs_.back().origin.x);
    }
    sortedRuns = std::vector<Run>();
    cells_.resize(runs_.back().offset + runs_.back().length);
    for (const Run& sourceRun : unorderedGrid.runs_) {
        const Run& targetRun = *findRun(sourceRun.origin);
        size_t index = targetRun.offset + (sourceRun.origin.x - targetRun.origin.x);
        for (const TileVariantId variantId : unorderedGrid.getCells(sourceRun)) {
            if (variantId != 0) cells_[index] = variantId;
            ++index;
        }
    }
}

std::vector<CellGrid::Run>::const_iterator CellGrid::findRun(ivec2 cell) const {
    return std::ranges::upper_bound(runs_, std::pair(cell.y, cell.x), {}, getEndKey);
}

TileVariantId CellGrid::at(ivec2 cell) const {
    const auto run = findRun(cell);
    if (run == runs_.end() || run->origin.y != cell.y || run->origin.x > cell.x) return 0;
    return getCells(*run)[cell.x - run->origin.x];
}

}  // namespace celview
