#pragma once

// Scenes in which surfaces and background are white, so that only edge pixels are dark.

#include "support/image_assertions.h"

namespace celview::test {

/// Returns `makeTestScene` with edges enabled and unlit shading, with `patch` applied.
inline Json makeEdgeScene(std::string_view patch) {
    return patchJson(makeTestScene(R"({"edge": {"enabled": true}, "materials": {"default": {"shading": "unlit"}}})"),
                     patch);
}

/// Returns `makeEdgeScene` with a unit cube named "it", with `patch` applied.
inline Json makeCubeScene(std::string_view patch = "{}") {
    return patchJson(makeEdgeScene(R"({"objects": {"it": {"model": "builtin:cube"}}})"), patch);
}

/// Returns the edge coverage of row `y`, in units of one black pixel.
inline double sumRowCoverage(const Image& image, int y) {
    double sum = 0;
    for (int x = 0; x < image.size.x; ++x) sum += 1 - image.at(x, y).g / 255.0;
    return sum;
}

}  // namespace celview::test
