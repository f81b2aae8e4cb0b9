#pragma once

#include "core/json.h"

namespace celview {

/// Generates a JSON Schema (draft 7) for editors. It covers both scenes and looks, so every key is optional and
/// nullable.
Json generateJsonSchema();

}  // namespace celview
