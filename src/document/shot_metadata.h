#pragma once

#include "document/document_layer.h"
#include "scene/scene.h"
#include "scene/shot.h"

namespace celview {

inline constexpr int kShotMetadataVersion = 1;

/// The render inputs that are embedded in a PNG.
struct ShotMetadata {
    /// The base file, relative to the PNG's directory. All other paths are relative to `getAssetDirectory`.
    std::string source;
    /// The merged document with explicit defaults. Contains `map.layers` only if the shot overrides the rows of
    /// `source`.
    Json settings = Json::object();
    ShotDesc shot;
    /// The content hash of the source and of each model and image, by path.
    StringMap fileHashes;
    /// Whether any path is reduced to its base name. The author's shot index then stores the omitted directories.
    bool omitsDirectories = false;

    Json toJson() const;
    /// The settings and shot parameters without the file references, for comparing two shots.
    Json toComparableJson() const;
};

/// Returns `nullopt` if `png` has no shot metadata. Error messages are prefixed with `fileName`.
std::optional<ShotMetadata> parseShotMetadata(std::string_view png, const std::string& fileName);
/// Throws if `png` has no shot metadata.
ShotMetadata readShotMetadata(const fs::path& png, const DependencyRecorder& recorder);

/// Returns the merge patch that transforms `baseDocument` into `settings`, a shot's settings with resolved paths.
/// `baseDocument` must not contain `map.layers`.
Json computeShotPatch(const Json& baseDocument, Json settings);

/// Returns `document` with explicit defaults for the render settings and the default material.
Json addDefaults(Json document, const Scene& scene);

fs::path getAssetDirectory(const fs::path& source, const fs::path& png);

}  // namespace celview
