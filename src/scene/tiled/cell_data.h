#pragma once

#include "scene/values.h"

namespace celview::tiled {

/// Decodes the `expectedCount` tile ids of a layer or chunk, including their flip flags. Decompresses at most
/// `expectedCount` ids.
std::vector<uint32_t> decodeCells(std::string_view text, const std::string& encoding, const std::string& compression,
                                  size_t expectedCount);

}  // namespace celview::tiled
