#pragma once

#include <optional>
#include <string>

#include "core/image.h"

namespace celview {

/// Encodes an sRGB PNG, with an alpha channel only if some pixel is not opaque. Non-empty `metadata` is stored in an
/// iTXt chunk.
std::string encodePng(const Image& image, std::string_view metadata = {});

/// Returns the `metadata` stored by `encodePng`, or nullopt if `png` has no such chunk. Throws if `png` is invalid or
/// truncated.
std::optional<std::string> readPngMetadata(std::string_view png);

}  // namespace celview
