// Composites the X-ray buffer wherever the X-rayed object is occluded.
#include "lib/gbuffer.glsl"

uniform usampler2D xrayBuffer;
uniform vec2 gbufferTexelSize;

out vec4 outColor;

void main() {
    vec2 uv = gl_FragCoord.xy * gbufferTexelSize;
    uvec2 xray = textureLod(xrayBuffer, uv, 0.0).xy;
    // The epsilon keeps coplanar geometry from counting as an occluder.
    bool occluded = fetchGBufferSample(uv).inverseDepth > uintBitsToFloat(xray.x) * 1.00002;
    outColor = occluded ? unpackBytes(xray.y) / 255.0 : vec4(0.0);
}
