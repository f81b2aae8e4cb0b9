#pragma once

// Decides which levels of a `LodChain` a scene uses.

#include "world/render_scene.h"

namespace celview {

struct LodUsage {
    /// The number of instances that share the levels.
    size_t copyCount = 0;
    bool isObject = false;
    /// See `DrawListOptions::usesDistantLods`.
    bool usesDistantLods = true;
};

/// The range of pixel exponents to use, of which the first selects the source mesh.
ivec2 selectExponentRange(const RenderScene& renderScene, const LodChain& lods, const LodUsage& usage);

/// The number of levels by which the distant tiles of `chunk` are coarser than their size requires. The triangle budget
/// of a distant tile assumes a sparse map, and each level divides it by four.
int computeDistantExponentBias(const Chunk& chunk);

}  // namespace celview
