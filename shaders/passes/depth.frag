// Depth-only pass, with alpha testing.
#include "lib/mesh_fragment.glsl"

void main() {
    applyAlphaTest(getBaseColor().a);
}
