// The toon shader, with varyings that are reconstructed from the CPU rasterizer's surface samples.
#include "software/surface_sample.glsl"
#include "passes/surface.frag"
