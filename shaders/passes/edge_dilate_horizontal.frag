#include "lib/edge_dilate.glsl"

out uvec2 outDilationSample;

void main() {
    outDilationSample = packDilationSample(findNearestSeedInRow());
}
