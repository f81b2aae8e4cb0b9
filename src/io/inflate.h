#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace celview {

enum class DeflateFormat { Zlib, Gzip };

/// Returns the decompressed byte count, `output.size() + 1` if `output` is too small, or nullopt if `compressed` is
/// corrupt.
std::optional<size_t> inflateBytes(std::string_view compressed, DeflateFormat format, std::span<char> output);

}  // namespace celview
