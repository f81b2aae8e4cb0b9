#pragma once

#include "core/image.h"
#include "document/shot_metadata.h"

namespace celview {

/// A PNG file with the decoded `image`. `metadata` is empty unless celview wrote the file.
struct PngFile {
    explicit PngFile(const fs::path& file);

    std::string bytes;
    std::optional<ShotMetadata> metadata;
    Image image;
};

}  // namespace celview
