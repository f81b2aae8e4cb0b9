#pragma once

#include <string>
#include <string_view>

#include "core/image.h"
#include "io/files.h"

namespace celview {

/// Decodes a PNG, JPEG, TGA or BMP. Errors name `sourceName`.
Image decodeImage(std::string_view bytes, const std::string& sourceName);

/// Tests only the extension of `file`.
bool isImageFile(const fs::path& file);

}  // namespace celview
