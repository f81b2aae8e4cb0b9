#pragma once

#include "core/json.h"

namespace celview {

/// Returns `text`, a JSON document with no byte order mark, edited to parse to `targetValue`. Every comment is
/// preserved, and so are the order and formatting of unchanged values. New keys are appended to their object.
std::string updateJsonText(std::string_view text, const Json& targetValue);

}  // namespace celview
