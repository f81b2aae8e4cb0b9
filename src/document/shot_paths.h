#pragma once

// Resolves the paths stored in a shot, and decides which files may be read.

#include "document/shot_metadata.h"

namespace celview {

/// Returns the current path of the shot's source file. Throws if it is not found.
fs::path findShotSource(const ShotMetadata& metadata, const fs::path& pngPath, const DependencyRecorder& recorder);

/// Returns every candidate path of the files in `metadata.fileHashes`.
StringList listPossibleSources(const ShotMetadata& metadata, const fs::path& pngPath);

struct ResolvedSettings {
    /// The settings with absolute paths, and with untrusted paths removed.
    Json settings = Json::object();
    Warnings warnings;
    /// Non-empty if a model or map is untrusted, in which case the shot cannot be opened.
    std::string error;
};

/// Resolves the paths in `metadata.settings` for `source`, whose document is `baseDocument`. `optionsPatch` is the
/// merge patch of `--look` and `--set`. A file outside the directory of `source`, which `baseDocument`, `optionsPatch`
/// and the sidecar do not reference, is read only if its hash matches `metadata.fileHashes`.
ResolvedSettings resolveShotSettings(const ShotMetadata& metadata, const fs::path& pngPath, const fs::path& source,
                                     const Json& baseDocument, const Json& optionsPatch,
                                     const DependencyRecorder& recorder);

/// Loads only the look of the shot `pngPath`. Includes the material links if the shot's source has the same base name
/// as `sceneFile`.
DocumentLayer loadLookFromShot(const fs::path& pngPath, const fs::path& sceneFile, const DependencyRecorder& recorder);

}  // namespace celview
