// Computes the color of a detected edge, and composites it over the G-buffer color.
#include "lib/fog.glsl"
#include "lib/noise.glsl"
#include "lib/roberts.glsl"

uniform sampler2D gbufferColor;
uniform vec2 outputTexelSize;
uniform vec2 sampleOffset;
uniform vec3 wobbleOrigin;  // xy: the origin of this region in the image. z: output pixels per reference pixel.

struct ColoredEdge {
    vec3 color;
    EdgeSample edge;
};

// Converts an output pixel position to a UV in the G-buffer, which has a margin.
vec2 toGBufferUv(vec2 pixel) {
#ifdef SAMPLE_COUNT
    pixel += sampleOffset;
#endif
    return (pixel + float(GBUFFER_MARGIN)) * gbufferTexelSize;
}

float computeEyeDepth(float inverseDepth) {
#ifdef ORTHOGRAPHIC
    return mix(depthRange.y, depthRange.x, inverseDepth);
#else
    return 1.0 / max(inverseDepth, 1e-30);
#endif
}

// The edge mask that an earlier pass wrote. lib/edge_mask_blocks.glsl gives the layout.
uniform usampler2D edgeMask;
uniform vec2 edgeMaskTexelSize;

uvec4 fetchEdgeMask(vec2 block) {
    vec2 uv = block * edgeMaskTexelSize;
    return uv == clamp(uv, 0.0, 1.0) ? textureLod(edgeMask, uv, 0.0) : uvec4(0);
}

ColoredEdge computeColoredEdge(vec2 pixel) {
#ifdef WOBBLE
    const float WAVELENGTH = 14.0;
    vec2 displacement = sampleValueNoise((pixel + wobbleOrigin.xy) / (WAVELENGTH * wobbleOrigin.z), int(edge_seed.x));
    pixel = clamp(floor(pixel + displacement * edge_wobble.x * wobbleOrigin.z + fract(wobbleOrigin.xy + 0.5) - 0.5),
                  vec2(0.0), 1.0 / outputTexelSize - 1.0) +
            0.5;
#endif
    ColoredEdge coloredEdge = ColoredEdge(edge_color.rgb, detectEdge(toGBufferUv(pixel)));
#ifdef USE_EDGE_MASK
    ivec2 blockPixel = ivec2(pixel) & (EDGE_BLOCK_SIZE - 1);
    uvec4 rows = fetchEdgeMask(floor(pixel / float(EDGE_BLOCK_SIZE)) + 0.5);
    uvec2 rowPair = blockPixel.y < 2 ? rows.xy : rows.zw;
    coloredEdge.edge.strength =
        float(((blockPixel.y & 1) == 0 ? rowPair.x : rowPair.y) >> (8 * blockPixel.x) & 255u) / 255.0;
#endif
#ifdef TINT
    const float TINT_BRIGHTNESS = 0.45;
    coloredEdge.color =
        mix(coloredEdge.color, TINT_BRIGHTNESS * textureLod(gbufferColor, coloredEdge.edge.uv, 0.0).rgb, edge_tint.x);
#endif
#ifdef FOG
    coloredEdge.color =
        mix(coloredEdge.color, fog_color.rgb, computeFogFactor(computeEyeDepth(coloredEdge.edge.inverseDepth)));
#endif
    return coloredEdge;
}

// Returns premultiplied alpha.
vec4 compositeEdge(vec2 pixel, ColoredEdge coloredEdge) {
    return mix(textureLod(gbufferColor, toGBufferUv(pixel), 0.0), vec4(coloredEdge.color, 1.0),
               edge_color.a * coloredEdge.edge.strength);
}
