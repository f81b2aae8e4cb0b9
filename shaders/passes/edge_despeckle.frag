#include "lib/edge_mask_blocks.glsl"

out uvec4 outEdgeMask;

void main() {
    outEdgeMask = uvec4(despeckleEdgeBlock());
}
