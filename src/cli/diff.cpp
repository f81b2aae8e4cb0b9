#include "cli/commands.h"
#include "cli/terminal.h"
#include "document/shot_paths.h"
#include "export/image_diff.h"
#include "io/output_path.h"
#include "io/png.h"

namespace celview {
namespace {

std::string formatSettingValue(const Json& value) {
    return value.is_null() ? "unset" : serializeJson(value);
}

}  // namespace

int runDiff(const Options& options) {
    checkExtension(options.output, ".png");
    checkOutputIsNotInput(options.output, options.pngPaths);
    const PngFile pngA(options.pngPaths[0]);
    const PngFile pngB(options.pngPaths[1]);
    if (pngA.metadata) checkOutputIsNotInput(options.output, listPossibleSources(*pngA.metadata, options.pngPaths[0]));
    if (pngB.metadata) checkOutputIsNotInput(options.output, listPossibleSources(*pngB.metadata, options.pngPaths[1]));
    if (!pngA.metadata || !pngB.metadata)
        printWarnings({fmt::format("{} has no celview settings in its PNG metadata, so only pixels are compared",
                                   options.pngPaths[pngA.metadata ? 1 : 0])});
    if (pngA.image.size != pngB.image.size)
        printWarnings({fmt::format("image sizes differ: {} is {}x{} and {} is {}x{}; expected equal sizes",
                                   options.pngPaths[0], pngA.image.size.x, pngA.image.size.y, options.pngPaths[1],
                                   pngB.image.size.x, pngB.image.size.y)});
    const ImageDiff diff(pngA, pngB, options.tolerance);
    const bool imagesDiffer = diff.changedFraction > options.threshold || pngA.image.size != pngB.image.size;
    if (!options.output.empty())
        writeFile(options.output, encodePng(makeHeatMap(pngA.image, pngB.image, options.tolerance)));

    if (options.printsJson) {
        Json settings = Json::array();
        for (const JsonDifference& difference : diff.settingDifferences)
            settings.push_back({{"key", formatKeyPath(difference.key)}, {"a", difference.a}, {"b", difference.b}});
        printResult(serializeJson({{"differ", imagesDiffer},
                                   {"changed_pixels", diff.changedPixelCount},
                                   {"changed_share", diff.changedFraction},
                                   {"settings", settings},
                                   {"files", diff.changedFiles}}));
    } else {
        for (const JsonDifference& difference : diff.settingDifferences)
            printResult(fmt::format("{}: {} -> {}", formatKeyPath(difference.key), formatSettingValue(difference.a),
                                    formatSettingValue(difference.b)));
        for (const std::string& file : diff.changedFiles)
            printResult(fmt::format("file {} differs, or is a source of only one shot", file));
        printResult(fmt::format("{:.4g}% of pixels changed ({})", 100 * diff.changedFraction, diff.changedPixelCount));
    }
    return imagesDiffer ? 1 : 0;
}

}  // namespace celview
