#pragma once

#include <cstdint>

/// The constants and bit layouts that C++ shares with the shaders. Each file in shaders/shared is valid in both
/// languages, and its names are the same in both.
namespace celview::glsl {

using uint = uint32_t;
/// A `float` in GLSL.
using real = double;

#include "../../shaders/shared/edge_constants.glsl"
#include "../../shaders/shared/instance_layout.glsl"
#include "../../shaders/shared/light_layout.glsl"
#include "../../shaders/shared/vertex_format.glsl"

}  // namespace celview::glsl
