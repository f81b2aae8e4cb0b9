#include "core/image_blit.h"

#include <algorithm>
#include <cassert>

namespace celview {

void blitImage(Image& destination, const Image& source, ivec2 origin, bool forceOpaque) {
    assert(origin.x >= 0 && origin.y >= 0);
    const ivec2 extent = glm::min(source.size, destination.size - origin);
    if (extent.x <= 0) return;
    for (int y = 0; y < extent.y; ++y) {
        std::transform(&source.at(0, y), &source.at(0, y) + extent.x, &destination.at(origin.x, origin.y + y),
                       [&](u8vec4 pixel) { return u8vec4(pixel.r, pixel.g, pixel.b, forceOpaque ? 255 : pixel.a); });
    }
}

}  // namespace celview
