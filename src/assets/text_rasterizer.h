#pragma once

#include <string_view>

#include "core/image.h"

namespace celview {

inline constexpr u8vec4 kLabelBackgroundColor{36, 28, 51, 215};

/// Rasterizes one line of UTF-8 `text` in white on a dark background that is `height` pixels high.
Image rasterizeLabel(std::string_view text, int height);

/// Returns width / height of the label for `text`.
double computeLabelAspectRatio(std::string_view text);

}  // namespace celview
