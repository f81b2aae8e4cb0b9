// Writes the edge detectors' measurements and flags for each pixel.
#define EDGE_DIAGNOSTICS
#include "lib/edge_composite.glsl"

out vec4 outDiagnostics;

void main() {
    float strength = computeColoredEdge(gl_FragCoord.xy).edge.strength;
    outDiagnostics = vec4(maxMeasurements, edgeFlags, strength);
}
