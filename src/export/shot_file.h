#pragma once

#include "app/scene_loader.h"

namespace celview {

/// Builds the metadata, except `shot`, for a PNG of `editedDocument` (the loaded document with any edits) at `pngPath`.
/// Directories outside the project are stored in the shot index instead; a failure to write the index is added to
/// `warnings`.
ShotMetadata buildShotMetadata(const LoadedScene& loadedScene, const Json& editedDocument, const fs::path& pngPath,
                               Warnings& warnings);

/// Writes `image` to `pngPath` with `metadata` and `shot` embedded, so that the PNG can be reopened as a scene.
void writeShot(const fs::path& pngPath, const Image& image, ShotMetadata metadata, const ShotDesc& shot);

}  // namespace celview
