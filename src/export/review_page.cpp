#include "export/review_page.h"

#include <array>
#include <mutex>

#include "core/base64.h"
#include "core/parallel.h"
#include "export/image_diff.h"
#include "export/shot_names.h"
#include "io/file_dependencies.h"
#include "io/png.h"

namespace celview {
namespace {

constexpr int kMaxThumbnailSize = 320;

/// The files of assets/review, which share one scope. The entry point, `page`, must be last.
constexpr std::array kScriptNames = {"dom",      "feedback",  "shot_matching",  "notes_file", "import",
                                     "storage",  "history",   "viewport",       "gestures",   "shot_canvas",
                                     "verdicts", "note_list", "settings_table", "keyboard",   "page"};

/// Serializes `json` with `<` escaped, so that no string value can close the enclosing script element.
std::string serializeForScript(const Json& json) {
    std::string escapedText;
    for (const char c : serializeJson(json)) c == '<' ? escapedText += "\\u003c" : escapedText += c;
    return escapedText;
}

/// Returns the settings and source file hashes by dotted key, or null if `png` has no celview metadata.
Json flattenSettings(const PngFile& png, bool useBaseNames) {
    Json valuesByKey;
    if (!png.metadata) return valuesByKey;
    const ComparableShot shot = makeComparableShot(*png.metadata, useBaseNames);
    for (const KeyPath& key : collectLeafPaths(shot.settings))
        valuesByKey[formatKeyPath(key)] = getValueOrNull(shot.settings, key);
    for (const auto& [file, hashes] : shot.fileHashes)
        valuesByKey["file " + file] = fmt::format("{}", fmt::join(hashes, ","));
    return valuesByKey;
}

Json serializeShot(const PngFile& png, const fs::path& path, const std::string& name) {
    const Image thumbnail =
        downsampleImage(png.image, (getMaxComponent(png.image.size) + kMaxThumbnailSize - 1) / kMaxThumbnailSize);
    // Exported notes files and browser storage refer to `id`, so the hash inputs must not change.
    return {{"id", computeContentHash(path.filename().string() + png.bytes)},
            {"name", name},
            {"directory_hash", hashShotDirectory(path)},
            {"width", png.image.size.x},
            {"height", png.image.size.y},
            {"settings", flattenSettings(png, /*useBaseNames=*/false)},
            {"base_name_settings", flattenSettings(png, /*useBaseNames=*/true)},
            {"omits_directories", png.metadata && png.metadata->omitsDirectories},
            {"thumbnail", encodeBase64(encodePng(thumbnail))}};
}

/// Returns the key of the page's feedback in browser storage. The key does not depend on the order of `shots`.
std::string computePageId(const fs::path& outputPath, const std::vector<Json>& shots) {
    Json idsByName = Json::object();
    for (const Json& shot : shots) idsByName[shot.at("name").get<std::string>()] = shot.at("id");
    return computeContentHash(outputPath.stem().string() + hashShotDirectory(outputPath) + serializeJson(idsByName));
}

}  // namespace

std::string buildReviewPage(const std::vector<fs::path>& pngPaths, const fs::path& outputPath,
                            const std::function<void(int)>& reportProgress) {
    const std::vector<std::string> names = makeShotNames(pngPaths);
    std::vector<Json> shots(pngPaths.size());
    std::vector<std::string> base64Pngs(pngPaths.size());
    std::mutex mutex;
    int finishedCount = 0;
    parallelFor(pngPaths.size(), [&](size_t i) {
        const PngFile png(pngPaths[i]);
        shots[i] = serializeShot(png, pngPaths[i], names[i]);
        base64Pngs[i] = encodeBase64(png.bytes);
        const std::lock_guard lock(mutex);
        reportProgress(++finishedCount);
    });

    std::string page = readFile("builtin:review/page.html");
    page += "<style>\n" + readFile("builtin:review/page.css") + "</style>\n";
    page += R"(<script type="application/json" id="review">)" +
            serializeForScript(
                {{"id", computePageId(outputPath, shots)}, {"title", outputPath.stem().string()}, {"shots", shots}}) +
            "</script>\n";
    // The page decodes each of `base64Pngs` on first display, so that a long page opens quickly.
    for (std::string& base64Png : base64Pngs)
        page.append(R"(<script type="text/plain" class="original">)")
            .append(std::exchange(base64Png, {}))
            .append("</script>\n");
    page += "<script>\n\"use strict\";\n";
    for (const char* name : kScriptNames) page += readFile(fmt::format("builtin:review/{}.js", name));
    return page + "</script>\n";
}

}  // namespace celview
