#pragma once

// A material link is the `material` or `parts` key of one object or tile. Such overrides of a piece are the
// part of a look that refers to a particular scene.

#include "document/document_layer.h"

namespace celview {

/// A merge patch with the links of `document` that differ from the links of `base`.
Json extractMaterialLinks(const Json& document, const Json& base);

/// Whether an entry of `objects` or `tiles` only modifies a piece that another layer defines.
bool isPieceOverride(const Json& piece);

/// Removes each piece override of `look` whose object or tile is not in `document`, and adds a warning to
/// `look.warnings`.
void removeUnmatchedOverrides(DocumentLayer& look, const Json& document);

}  // namespace celview
