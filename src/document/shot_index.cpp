#include "document/shot_index.h"

#include "io/file_dependencies.h"
#include "platform/platform.h"

namespace celview {
namespace {

/// The entry keyed by the path of `png` takes precedence, because identical copies of a project produce identical
/// metadata.
std::array<fs::path, 2> getEntryFiles(const ShotMetadata& metadata, const fs::path& png) {
    const std::string key = computeContentHash(serializeJson(Json::array({metadata.source, metadata.fileHashes})));
    const fs::path directory = getStateDirectory() / "shots";
    return {directory / fmt::format("{}-{}.json", key, computeContentHash(resolvePath("", png.string()).string())),
            directory / (key + ".json")};
}

}  // namespace

ShotIndexEntry readShotIndex(const ShotMetadata& metadata, const fs::path& png) {
    if (!metadata.omitsDirectories || getStateDirectory().empty()) return {};
    for (const fs::path& file : getEntryFiles(metadata, png)) {
        try {
            const Json json = parseJson(readTextFile(file), file.string());
            return {decodeAs<std::string>(getValueOrNull(json, {"source"})),
                    decodeAs<fs::path>(getValueOrNull(json, {"directory"})),
                    decodeAs<StringMap>(getValueOrNull(json, {"paths"}))};
        } catch (const Error&) {
            // Ignore an invalid entry: the shot is then resolved without the index.
        }
    }
    return {};
}

void writeShotIndex(const ShotMetadata& metadata, const fs::path& png, const ShotIndexEntry& entry) {
    if (getStateDirectory().empty())
        throw Error("no state directory for the shot index; expected HOME or XDG_STATE_HOME to be set");
    const std::array files = getEntryFiles(metadata, png);
    createDirectories(files[0].parent_path());
    std::error_code error;
    fs::permissions(files[0].parent_path(), fs::perms::owner_all, error);
    for (const fs::path& file : files)
        writeFile(file, serializeJson({{"source", entry.source.generic_string()},
                                       {"directory", entry.sourceDirectory.generic_string()},
                                       {"paths", entry.paths}}));
}

}  // namespace celview
