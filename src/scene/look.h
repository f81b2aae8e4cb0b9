#pragma once

#include "scene/scene.h"

namespace celview {

/// Extracts the render settings, materials and `parts` of `scene`, without objects or tiles. Defaults are explicit, so
/// that the look overrides every setting of another scene.
Json extractLook(const Scene& scene);

/// Returns `document` with its look replaced by `look`, which may also contain material links.
Json replaceLook(Json document, const Json& look);

/// Returns the scene materials that override the model's material `sourceMaterialName` in `piece`, in ascending
/// precedence.
StringList listMaterialOverrides(const Scene& scene, const Piece& piece, const std::string& sourceMaterialName);

/// Applies the default material, then `sourceMaterial` from the model, then each of `overrideNames`.
Material resolveMaterial(const Scene& scene, const Json& sourceMaterial, const StringList& overrideNames);

}  // namespace celview
