// Edge detection: writes the edge mask that despeckling and dilation read.
#include "lib/edge_mask_blocks.glsl"

out uvec4 outEdgeMask;

void main() {
    ivec2 origin = ivec2(gl_FragCoord.xy) * EDGE_BLOCK_SIZE;
    // Outside the image the G-buffer is clamped to its edge, which would be detected as a crease.
    ivec2 validSize = min(ivec2(1.0 / outputTexelSize + 0.5) - origin, EDGE_BLOCK_SIZE);
    uvec4 mask = uvec4(lessThan(ivec4(0, 1, 2, 3), validSize.yyyy)) * (~0u >> (32 - 8 * validSize.x));
    outEdgeMask = uvec4(detectEdgeBlock(origin)) & mask;
}
