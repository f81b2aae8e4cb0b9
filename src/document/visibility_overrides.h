#pragma once

#include "core/json.h"
#include "scene/values.h"

namespace celview {

/// Returns the names of the objects of `document` that are positioned on a level above `level`.
StringList findObjectsAboveLevel(const Json& document, double level);

/// Returns each key at which `shot` hides an object, layer or tile that `baseDocument` shows. Such keys may be the
/// viewer's temporary visibility overrides. `a` is the value in `shot`, and `b` is the value without the override.
std::vector<JsonDifference> findVisibilityOverrides(const Json& shot, const Json& baseDocument);

}  // namespace celview
