#pragma once

#include "core/image.h"

namespace celview {

/// Copies `source` into `destination` without blending, with its top-left pixel at `origin`, which must not be
/// negative. Pixels outside `destination` are clipped. `forceOpaque` sets the copied alpha to 255.
void blitImage(Image& destination, const Image& source, ivec2 origin, bool forceOpaque = false);

}  // namespace celview
