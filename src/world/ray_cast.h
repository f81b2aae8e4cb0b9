#pragma once

#include "world/render_scene.h"

namespace celview {

/// The nearest intersection of a ray with the scene.
struct RayHit {
    dvec3 point;
    /// `piece` and `material` point into the `RenderScene`, and are invalidated by `applyEdits`.
    const Piece* piece;
    const ModelMaterial* material;
    /// The world-space bounds of the object or tile.
    Box bounds;
};

/// Casts a ray through `pixelPosition`, in pixels from the bottom left of `view`.
std::optional<RayHit> castRay(const RenderScene& renderScene, const View& view, const dvec2& pixelPosition);

}  // namespace celview
