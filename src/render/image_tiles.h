#pragma once

#include "render/frame_params.h"
#include "scene/settings.h"

namespace celview {

/// A rectangle of an image, with a bottom-left origin.
struct ImageTile {
    /// The region of `frame` is the tile padded by the line radius, so that no line is clipped at a seam.
    FrameParams frame;
    ivec2 origin;
    ivec2 size;
};

/// Splits the region of `frame` evenly into tiles no larger than `maxTileSize`.
std::vector<ImageTile> splitIntoImageTiles(const Settings& settings, const FrameParams& frame, ivec2 maxTileSize);

}  // namespace celview
