#include "export/contact_sheet.h"

#include <cassert>

#include "assets/text_rasterizer.h"
#include "core/image_blit.h"
#include "core/size_limits.h"
#include "core/text.h"
#include "export/offscreen_render.h"
#include "scene/schema.h"

namespace celview {
namespace {

constexpr int kCellSpacing = 8;
constexpr int kLineHeight = 26;

struct SheetCell {
    Json patch;
    std::string camera;
    double time;
    StringList labelLines{};
};

/// Appends `label` to `labelLines`, wrapped at `width` pixels. `label` contains an exact value, so it is never
/// truncated.
void appendWrappedLabel(StringList& labelLines, std::string_view label, int width) {
    labelLines.emplace_back();
    while (!label.empty()) {
        const std::string_view codePoint = consumeCodePoint(label);
        if (!labelLines.back().empty() &&
            computeLabelAspectRatio(labelLines.back() + std::string(codePoint)) * kLineHeight > width) {
            // Break after the last space, or at the end of a line without spaces.
            const size_t breakOffset = std::min(labelLines.back().rfind(' '), labelLines.back().size() - 1) + 1;
            labelLines.push_back(labelLines.back().substr(breakOffset));
            labelLines[labelLines.size() - 2].resize(breakOffset);
        }
        labelLines.back() += codePoint;
    }
}

std::vector<SheetCell> buildSheetCells(const ContactSheetDesc& desc, int width) {
    std::vector<SheetCell> cells{{Json::object(), desc.camera, desc.shot.time}};
    for (const SheetAxis& axis : desc.axes) {
        std::vector<SheetCell> expandedCells;
        for (const SheetVariation& variation : axis) {
            for (SheetCell cell : cells) {
                Json patch = variation.isLook ? variation.patch : cell.patch;
                appendPatch(patch, variation.isLook ? cell.patch : variation.patch);
                cell.patch = std::move(patch);
                cell.camera = variation.camera.value_or(cell.camera);
                cell.time = variation.time.value_or(cell.time);
                appendWrappedLabel(cell.labelLines, variation.label, width);
                expandedCells.push_back(std::move(cell));
            }
        }
        cells = std::move(expandedCells);
    }
    return cells;
}

/// Returns the factor by which cells are supersampled, because edges are at least one pixel wide. The factor scales
/// `cellSize` to the default shot height, or to half that height if anti-aliasing is off and edge widths are still
/// integers at that height.
int computeSupersampleFactor(const Document& document, const std::vector<SheetCell>& cells, ivec2 cellSize) {
    const int fullSizeFactor =
        std::clamp((ShotDesc().size.y + cellSize.y - 1) / cellSize.y, 1, kMaxImageDimension / cellSize.x);
    bool canHalveFactor = fullSizeFactor % 2 == 0 && fullSizeFactor > 2;
    for (const SheetCell& cell : cells) {
        const Settings settings = document.buildScene(cell.patch).settings;
        canHalveFactor = canHalveFactor && settings.antialias == Antialias::Off && settings.edgeReferenceHeight > 0 &&
                         std::lround(settings.computeLineWidth(fullSizeFactor * cellSize.y)) % 2 == 0;
    }
    return canHalveFactor ? fullSizeFactor / 2 : fullSizeFactor;
}

/// Groups the indices of `cells` by the inputs of the geometry pass. Cells in one group differ only in edge settings.
std::map<Json, std::vector<int>> groupCellsByGeometry(const std::vector<SheetCell>& cells) {
    std::map<Json, std::vector<int>> groups;
    for (int i = 0; i < std::ssize(cells); ++i) {
        Json patch = cells[i].patch;
        for (const KeyPath& key : collectLeafPaths(cells[i].patch)) {
            if (getInvalidationScope(key) == InvalidationScope::Edges) eraseValue(patch, key);
        }
        groups[Json{patch, cells[i].camera, cells[i].time}].push_back(i);
    }
    return groups;
}

}  // namespace

Image renderContactSheet(Renderer& renderer, LoadedScene& loadedScene, const ContactSheetDesc& desc,
                         const std::function<void(int, int)>& reportProgress) {
    assert(desc.axes.size() == 1 || desc.axes.size() == 2);
    assert(!desc.axes.front().empty() && !desc.axes.back().empty());
    const auto getAxisLength = [&](size_t axis) { return static_cast<int>(desc.axes[axis].size()); };
    const int columnCount = desc.axes.size() > 1 || getAxisLength(0) <= 4
                                ? getAxisLength(0)
                                : static_cast<int>(std::ceil(std::sqrt(getAxisLength(0))));
    const ivec2 gridSize(columnCount,
                         desc.axes.size() > 1 ? getAxisLength(1) : (getAxisLength(0) + columnCount - 1) / columnCount);
    const ivec2 cellSize =
        desc.shot.size != ivec2(0) ? desc.shot.size : ShotDesc().size / std::clamp(columnCount, 2, 4);
    const auto checkSheetSize = [&](ivec2 pitch) {
        if (getMaxComponent(dvec2(gridSize) * dvec2(pitch)) + kCellSpacing > kMaxImageDimension)
            throw Error(
                "a sheet of {} by {} cells of {}x{} pixels exceeds the limit of {} pixels per dimension; reduce --size",
                gridSize.x, gridSize.y, cellSize.x, cellSize.y, kMaxImageDimension);
    };
    checkSheetSize(cellSize + kCellSpacing);
    const std::vector<SheetCell> cells = buildSheetCells(desc, cellSize.x);
    const auto maxLineCount = static_cast<int>(
        std::ranges::max(cells, {}, [](const SheetCell& cell) { return cell.labelLines.size(); }).labelLines.size());
    const ivec2 pitch = cellSize + ivec2(kCellSpacing, 2 * kCellSpacing + maxLineCount * kLineHeight);
    checkSheetSize(pitch);

    const int supersampleFactor = computeSupersampleFactor(loadedScene.document, cells, cellSize);
    Image sheet(gridSize * pitch + ivec2(kCellSpacing, 0),
                u8vec4(kLabelBackgroundColor.r, kLabelBackgroundColor.g, kLabelBackgroundColor.b, 255));
    const auto renderCell = [&](int i, Invalidation invalidation) {
        const SheetCell& cell = cells[i];
        loadedScene.renderScene.applyEdits(loadedScene.document, cell.patch);
        FrameParams frame{{loadedScene.resolveCamera(cell.camera, cellSize), cellSize * supersampleFactor, cell.time,
                           desc.shot.channel, desc.shot.transparent}};
        if (supersampleFactor > 1) frame.sampleCount = FrameParams::kSamplesPerPass;
        ivec2 origin = ivec2(i % columnCount, i / columnCount) * pitch + kCellSpacing;
        blitImage(
            sheet,
            downsampleImage(renderImage(renderer, loadedScene.renderScene, frame, {}, invalidation), supersampleFactor),
            origin);
        origin.y += cellSize.y + kCellSpacing / 4;
        for (const std::string& line : cell.labelLines) {
            blitImage(sheet, rasterizeLabel(line, kLineHeight), origin, /*forceOpaque=*/true);
            origin.y += kLineHeight;
        }
    };
    int finishedCount = 0;
    for (const auto& [geometryKey, group] : groupCellsByGeometry(cells)) {
        for (const int i : group) {
            renderCell(i, i == group.front() ? Invalidation::All : Invalidation::EdgesOnly);
            reportProgress(++finishedCount, static_cast<int>(cells.size()));
        }
    }
    return sheet;
}

}  // namespace celview
