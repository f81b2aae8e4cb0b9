// Composites edges with image stores. Each fragment processes a 4x4 block, and writes only its edge pixels.
#include "lib/edge_mask_blocks.glsl"

// RGBA8, accessed as one word per pixel. In a supersampled frame this is the G-buffer's color attachment.
layout(r32ui) writeonly uniform uimage2D outputImage;

void main() {
    ivec2 origin = ivec2(gl_FragCoord.xy) * EDGE_BLOCK_SIZE;
#if defined(DILATE)
    ivec4 rows = dilateEdgeBlock();
#elif defined(DECLUTTER)
    ivec4 rows = despeckleEdgeBlock();
#else
    ivec4 rows = detectEdgeBlock(origin);
#endif
    uvec4 flags = getNonzeroBytes(uvec4(rows)) << uvec4(0, 1, 2, 3);
    for (int edgeBits = int(flags.x | flags.y | flags.z | flags.w); edgeBits != 0; edgeBits &= edgeBits - 1) {
        // The index of the lowest set bit is the exponent of that bit converted to float.
        int bit = (floatBitsToInt(float(edgeBits & -edgeBits)) >> 23) - 127;
        ivec2 pixel = origin + ivec2(bit >> 3, bit & 3);
        vec2 center = vec2(pixel) + 0.5;
#if defined(VARIABLE_EDGE_COLOR) || defined(TINT) || defined(FOG)
        ColoredEdge coloredEdge = computeColoredEdge(center);
        ivec2 rowPair = (bit & 2) == 0 ? rows.xy : rows.zw;
        coloredEdge.edge.strength = float(((bit & 1) == 0 ? rowPair.x : rowPair.y) >> (bit & 24) & 255) / 255.0;
        vec4 color = compositeEdge(center, coloredEdge);
#else
        vec4 color = vec4(edge_color.rgb, 1.0);
#endif
#ifdef SAMPLE_COUNT
        pixel = ivec2(2.0 * (center + float(GBUFFER_MARGIN) + sampleOffset));
#endif
        imageStore(outputImage, pixel, uvec4(packColor(color)));
    }
}
