#include "app/model_gallery.h"

#include <algorithm>

#include "app/model_search.h"
#include "assets/text_rasterizer.h"
#include "scene/camera.h"

namespace celview {
namespace {

struct GalleryEntry {
    fs::path file;
    std::string label;
    Box bounds;
    double scale = 1;
};

/// Rescales each entry whose radius is at least 3 times or at most 1/12 of the median, which indicates different units,
/// and appends the scale factor to its label.
void scaleOutliers(std::vector<GalleryEntry>& entries) {
    std::vector<double> sortedRadii(entries.size());
    std::ranges::transform(entries, sortedRadii.begin(),
                           [](const GalleryEntry& entry) { return entry.bounds.radius(); });
    std::ranges::sort(sortedRadii);
    const double medianRadius = sortedRadii[sortedRadii.size() / 2];
    for (GalleryEntry& entry : entries) {
        const double radius = entry.bounds.radius();
        if (radius == 0 || medianRadius == 0 || (radius < 3 * medianRadius && radius > medianRadius / 12)) continue;
        entry.scale = Json::parse(fmt::format("{:.1g}", 1.5 * medianRadius / radius)).get<double>();
        entry.label += fmt::format(" \u00d7{:g}", entry.scale);
        entry.bounds = entry.bounds.transformBy(dmat4(dmat3(entry.scale)));
    }
}

}  // namespace

std::vector<fs::path> loadDirectoryModels(const fs::path& directory, AssetCache& assetCache) {
    std::vector<fs::path> loadedFiles;
    for (const fs::path& file : findModelFiles(directory, assetCache.importContext())) {
        try {
            assetCache.loadModel(file);
            loadedFiles.push_back(file);
        } catch (const Error& error) {
            assetCache.importContext().addWarning(fmt::format("{}; the model is skipped", error.what()));
        }
    }
    if (loadedFiles.empty()) {
        throw Error("{}: no OBJ, glTF or VRM model could be loaded from this directory; expected at least one{}",
                    directory.string(),
                    assetCache.importContext().warnings().empty()
                        ? ""
                        : " (" + assetCache.importContext().warnings().back() + ")");
    }
    return loadedFiles;
}

Json makeGalleryDocument(const fs::path& directory, AssetCache& assetCache) {
    std::vector<GalleryEntry> entries;
    for (const fs::path& file : loadDirectoryModels(directory, assetCache))
        entries.push_back({file, file.filename().string(), assetCache.loadModel(file)->computeBounds()});
    scaleOutliers(entries);
    Camera camera = makeDefaultCamera({}, 1);
    camera.projection = Projection::Orthographic;
    const dmat3 axes = camera.computeBasis();

    // The union of the models' view-space bounds, each with the center of its base at the origin.
    const auto getBaseCenter = [](const GalleryEntry& entry) {
        return dvec3(entry.bounds.center().x, entry.bounds.min.y, entry.bounds.center().z);
    };
    Box viewBounds{dvec3(-1e-9), dvec3(1e-9)};
    double maxLabelAspect = 0;
    for (const GalleryEntry& entry : entries) {
        viewBounds.add(entry.bounds.translateBy(-getBaseCenter(entry)).transformBy(dmat4(glm::transpose(axes))));
        maxLabelAspect = std::max(maxLabelAspect, computeLabelAspectRatio(entry.label));
    }
    constexpr double kAspect = 16.0 / 9;
    const auto entryCount = static_cast<double>(entries.size());
    // About 19 pixels at 1080p, the minimum legible size.
    const double labelSize =
        std::max(viewBounds.size().x, viewBounds.size().y) * std::clamp(0.017 * std::sqrt(entryCount), 0.04, 0.16);
    const dvec2 pitch(std::max(1.1 * viewBounds.size().x, labelSize * (maxLabelAspect + 0.4)),
                      1.03 * viewBounds.size().y + 1.6 * labelSize);
    const auto computeViewHeight = [&](double candidateColumns) {
        return std::max(candidateColumns * pitch.x / kAspect, std::ceil(entryCount / candidateColumns) * pitch.y);
    };
    size_t columnCount = 1;
    for (size_t candidateColumns = 2; candidateColumns <= entries.size(); ++candidateColumns) {
        if (computeViewHeight(static_cast<double>(candidateColumns)) <
            computeViewHeight(static_cast<double>(columnCount)))
            columnCount = candidateColumns;
    }

    // Cells lie on the ground plane, spaced so that their projections are one `pitch` apart.
    const dvec3 directionToCamera = glm::normalize(axes[2] * dvec3(1, 0, 1));
    const auto getCellPosition = [&](const dvec2& cell) {
        return axes[0] * cell.x * pitch.x - directionToCamera * cell.y * pitch.y / glm::dot(directionToCamera, axes[1]);
    };
    Json document;
    document["materials"]["obj"]["double_sided"] = true;
    for (size_t i = 0; i < entries.size(); ++i) {
        const GalleryEntry& entry = entries[i];
        Json& object = document["objects"][makeRelativePath(directory, entry.file)];
        object = {
            {"model", entry.file.generic_string()},
            {"position", encodeValue(getCellPosition(ivec2(i % columnCount, i / columnCount)) - getBaseCenter(entry))},
            {"scale", entry.scale},
            {"label", {{"text", entry.label}, {"size", labelSize}}}};
        if (isDoubleSidedByDefault(entry.file)) object["material"] = "obj";
    }
    const dvec2 lastCell = ivec2(columnCount - 1, (entries.size() - 1) / columnCount);
    camera.height = 1.03 * computeViewHeight(static_cast<double>(columnCount));
    camera.target = getCellPosition(lastCell / 2.0) + axes[1] * (viewBounds.center().y - 0.7 * labelSize);
    camera.position = camera.target + axes[2] * 3.0 * *camera.height;
    document["cameras"]["line_up"] = writeParams(getCameraTable(), camera);
    return document;
}

}  // namespace celview
