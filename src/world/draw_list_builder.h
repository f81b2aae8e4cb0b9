#pragma once

#include "world/draw_list.h"
#include "world/render_scene.h"

namespace celview {

enum class MobilityFilter { All, Static, Dynamic };

struct DrawListOptions {
    /// Excludes hulls and transparent draws, and keeps merged tiles with `edge.borders`, as shadow passes do.
    bool depthOnly = false;
    MobilityFilter mobility = MobilityFilter::All;
    LodWait lodWait = LodWait::Block;
    /// Whether to use the levels that keep only the coverage of a distant mesh. Supersampling would resolve their
    /// shape.
    bool usesDistantLods = true;
};

/// Culls the scene, at its current time, against `view`, and returns the sorted draw commands. The time is proportional
/// to the number of visible ranges, not of instances, except for alpha-blended ones. `view` may be a region of an
/// image; clip-space hull widths are a fraction of `imageHeight`. Fills the scene's lazy caches, so concurrent calls on
/// one scene are not allowed.
DrawList buildDrawList(const RenderScene& renderScene, const View& view, int imageHeight,
                       const DrawListOptions& options = {});

}  // namespace celview
