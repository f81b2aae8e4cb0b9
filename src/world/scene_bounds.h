#pragma once

#include "world/render_scene.h"

namespace celview {

/// The world-space bounds of all visible geometry at the scene's current time.
Box computeSceneBounds(const RenderScene& renderScene);
/// Like `computeSceneBounds`, but from each object's vertices: slower, and tighter for rotated objects.
Box computeExactSceneBounds(const RenderScene& renderScene);
/// Approximate bounds over the whole animation, independent of the scene's current time.
Box computeAnimatedSceneBounds(const RenderScene& renderScene);

/// The maximum distance, in world units, by which a hull extends beyond the scene bounds.
double computeHullExtent(const RenderScene& renderScene);

}  // namespace celview
