#include "document/shot_metadata.h"

#include "core/error_context.h"
#include "core/size_limits.h"
#include "core/text.h"
#include "io/png.h"
#include "scene/look.h"
#include "scene/schema.h"

namespace celview {
namespace {

ShotDesc parseShotDesc(const Json& json) {
    ShotDesc shot;
    validateDocument({{"cameras", {{"shot", json.at("camera")}}}}, "PNG metadata: camera");
    shot.camera = readCamera(json.at("camera"), {"camera"});
    shot.size = {decodeAs<int>(json.at("size").at(0)), decodeAs<int>(json.at("size").at(1))};
    if (shot.size != glm::clamp(shot.size, 1, kMaxImageDimension))
        throw Error("PNG metadata: \"size\" {}x{} is out of range; expected 1 to {} pixels per dimension", shot.size.x,
                    shot.size.y, kMaxImageDimension);
    shot.time = decodeAs<double>(json.at("time"));
    const auto channel = std::ranges::find(kChannelNames, decodeAs<std::string>(json.at("view")));
    if (channel == kChannelNames.end())
        throw Error("PNG metadata: invalid \"view\" value {}; expected one of {}", formatExcerpt(json.at("view")),
                    fmt::join(kChannelNames, ", "));
    shot.channel = static_cast<Channel>(channel - kChannelNames.begin());
    shot.transparent = decodeAs<bool>(json.at("transparent"));
    return shot;
}

Json makeDefaultSettings() {
    return addDefaults(Json::object(), readScene(Json::object(), AutotileCache()));
}

}  // namespace

Json ShotMetadata::toJson() const {
    Json result{{"version", kShotMetadataVersion},
                {"source", source},
                {"settings", settings},
                {"camera", writeParams(getCameraTable(), shot.camera)},
                {"size", {shot.size.x, shot.size.y}},
                {"time", shot.time},
                {"view", kChannelNames[static_cast<size_t>(shot.channel)]},
                {"transparent", shot.transparent},
                {"files", fileHashes}};
    if (omitsDirectories) result["base_names"] = true;
    return result;
}

Json ShotMetadata::toComparableJson() const {
    Json result = settings;
    Json& shotJson = result["shot"] = toJson();
    for (const char* key : {"version", "source", "settings", "files", "base_names"}) shotJson.erase(key);
    return result;
}

Json computeShotPatch(const Json& baseDocument, Json settings) {
    // The map comes from the current source file, and may reference tiles and materials added since the shot.
    for (const char* section : {"tiles", "materials"}) {
        const Json baseEntries = getValueOrNull(baseDocument, {section});
        for (const auto& [name, value] : baseEntries.items()) settings[section].emplace(name, value);
    }
    // Omit values that equal the current defaults, so that defaults are not saved to a sidecar.
    const Json defaults = makeDefaultSettings();
    for (const KeyPath& key : collectLeafPaths(defaults)) {
        if (findValue(baseDocument, key) == nullptr && getValueOrNull(settings, key) == getValueOrNull(defaults, key))
            eraseValue(settings, key);
    }
    return computeMergePatch(baseDocument, settings);
}

std::optional<ShotMetadata> parseShotMetadata(std::string_view png, const std::string& fileName) try {
    const std::optional<std::string> text = readPngMetadata(png);
    if (!text) return std::nullopt;
    const Json json = parseJson(*text, "PNG metadata");
    if (json.at("version") > kShotMetadataVersion)
        throw Error("PNG metadata: \"version\" {} requires a newer celview; expected at most {}",
                    formatExcerpt(json["version"]), kShotMetadataVersion);
    validateDocument(json.at("settings"), "PNG metadata");
    return ShotMetadata{decodeAs<std::string>(json.at("source")), applyMergePatch(Json::object(), json["settings"]),
                        parseShotDesc(json), decodeAs<StringMap>(json.at("files")),
                        getValueOrNull(json, {"base_names"}) == true};
} catch (Error& error) {
    addErrorContext(error, "{}", fileName);
    throw;
} catch (const Json::exception& error) {
    throw Error("{}: corrupt PNG metadata: {}", fileName, formatJsonError(error));
}

ShotMetadata readShotMetadata(const fs::path& png, const DependencyRecorder& recorder) {
    if (std::optional<ShotMetadata> metadata = parseShotMetadata(recorder.readFile(png), png.string()))
        return std::move(*metadata);
    throw Error(
        "{}: this PNG has no celview settings in its metadata; expected an original shot. Contact sheets have no "
        "settings, and chat programs and image editors strip metadata, so request the original as a file attachment or "
        "in a zip archive",
        png.string());
}

Json addDefaults(Json document, const Scene& scene) {
    document.update(writeParams(getSettingsTable(), scene.settings));
    document["materials"][kDefaultMaterial] =
        writeParams(getMaterialTable(), resolveMaterial(scene, Json::object(), {}));
    return document;
}

fs::path getAssetDirectory(const fs::path& source, const fs::path& png) {
    std::error_code errorCode;
    return fs::is_directory(source, errorCode) ? fs::canonical(source)
                                               : getParentDirectory(isBuiltin(source) ? png : source);
}

}  // namespace celview
