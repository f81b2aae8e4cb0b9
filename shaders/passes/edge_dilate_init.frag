#include "lib/edge_dilate.glsl"

out uvec2 outDilationSample;

void main() {
    outDilationSample = packDilationSample(DilationSample(computeColoredEdge(gl_FragCoord.xy), 0.0));
}
