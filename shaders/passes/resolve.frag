// Resolves the 2x2 G-buffer samples of each pixel, weighted for accumulation over SAMPLE_COUNT samples.
#include "lib/edge_composite.glsl"

out vec4 outColor;

vec4 fetchColor(float x, float y) {
    return textureLod(gbufferColor, (gl_FragCoord.xy + float(GBUFFER_MARGIN) + vec2(x, y)) * gbufferTexelSize, 0.0);
}

void main() {
    outColor = (fetchColor(-0.25, -0.25) + fetchColor(0.25, -0.25) + fetchColor(-0.25, 0.25) + fetchColor(0.25, 0.25)) /
               float(SAMPLE_COUNT);
}
