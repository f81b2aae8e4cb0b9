// G-buffer packing. Word 0 is the inverse depth. Word 1 has one byte each for the normal's x, y and z, and for the edge
// code. An edge code is one of the classes below, plus the hull width in pixels, or 4 * log2 of the component size in
// pixels. The lowest bit of x flags a curved surface that has a hull, and that of y flags a chamfer. With borders, word
// 2 is the border id.
#include "lib/packing.glsl"
#include "shared/edge_constants.glsl"

const float EDGE_CODE_NONE = 0.0;
const float EDGE_CODE_SURFACE = 64.0;
const float EDGE_CODE_HULLED_SURFACE = 128.0;
const float EDGE_CODE_HULL = 192.0;
const float EDGE_CODE_CHAMFER = 256.0;  // Added to an edge code until it is packed.
const uint GBUFFER_CURVED_HULL_FLAG = 1u;
const uint GBUFFER_CHAMFER_FLAG = 256u;
const float MAX_HULL_PIXELS = 63.0;

struct GBufferSample {
    float inverseDepth;
    vec3 normal;  // Biased by 1 on each axis, which cancels in differences.
    float edgeCode;
    uint flags;
    uint borderId;
    vec2 uv;
};

int packNormalAndEdgeCode(vec3 normal, float edgeCode) {
    return (packBytes(vec4(normal * 127.5 + 128.0, edgeCode)) & ~int(GBUFFER_CURVED_HULL_FLAG | GBUFFER_CHAMFER_FLAG)) |
           (int(edgeCode) & int(GBUFFER_CHAMFER_FLAG));
}

// The edge code for the mesh being drawn. `pixels` is its hull width, or without a hull, its component size.
float encodeEdgeCode(float pixels) {
#if defined(HULL_PASS)
    float edgeCode = EDGE_CODE_HULL + min(pixels + 0.5, MAX_HULL_PIXELS);
#elif defined(HAS_HULL)
    float edgeCode = EDGE_CODE_HULLED_SURFACE + min(pixels + 0.5, MAX_HULL_PIXELS);
#else
    // A float's bit pattern approximates its log2.
    const float STEPS = float(EDGE_CODE_STEPS_PER_OCTAVE);
    float logSize = float(floatBitsToInt(pixels) >> 13) / (1024.0 / STEPS) - (127.0 * STEPS - 0.7);
    float edgeCode = EDGE_CODE_SURFACE + clamp(logSize, 0.0, 63.0);
#endif
    return edgeCode * material_edge.x;
}

uniform usampler2D gbufferSamples;

// llvmpipe runs textureLod a third faster than texelFetch or texture.
GBufferSample fetchGBufferSample(vec2 uv) {
    uvec3 words = textureLod(gbufferSamples, uv, 0.0).xyz;
    vec4 bytes = unpackBytes(words.y);
    return GBufferSample(uintBitsToFloat(words.x), bytes.xyz / 127.5, bytes.w, words.y, words.z, uv);
}
