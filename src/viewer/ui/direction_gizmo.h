#pragma once

#include "viewer/ui/controls.h"

namespace celview {

/// Draws a view-aligned sphere with a draggable handle for `direction`. Dragging beyond the silhouette moves the handle
/// to the back hemisphere. If `isReversed`, the handle is at `-direction`.
void drawDirectionGizmo(const Camera& camera, const dvec3& direction, bool isReversed, const Setter& setValue);

}  // namespace celview
