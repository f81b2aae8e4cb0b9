#pragma once

#include <string>
#include <string_view>

namespace celview {

/// Encodes `bytes` as base64, with line breaks.
std::string encodeBase64(std::string_view bytes);

/// Decodes base64 `text`, skipping characters outside the base64 alphabet.
std::string decodeBase64(std::string_view text);

}  // namespace celview
