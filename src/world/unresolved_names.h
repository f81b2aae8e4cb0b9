#pragma once

#include "assets/model.h"
#include "scene/scene.h"

namespace celview {

using ModelLookup = std::function<std::shared_ptr<const Model>(const Piece&)>;

/// Returns an error for each node, clip, part, layer or tile that `scene` references and that does not exist. Rendering
/// ignores such a name. The document-level `parts` are excluded; see `describeUnmatchedParts`.
std::vector<KeyError> findUnresolvedNames(const Scene& scene, const ModelLookup& getModel);

/// A warning for the document-level `parts` that no model has, or an empty string. An unmatched part is not an error,
/// since a look may target other scenes.
std::string describeUnmatchedParts(const Scene& scene, const ModelLookup& getModel);

}  // namespace celview
