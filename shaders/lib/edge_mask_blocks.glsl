// The edge mask: the edge strengths of a 4x4 pixel block, with one word per row and one byte per pixel. Processing a
// block fetches each G-buffer sample about twice instead of five times.
#include "lib/edge_dilate.glsl"

// Macros, because drivers keep arrays in registers only if every index is a constant.
#define FETCH(x, y) fetchGBufferSample(originUv + vec2(x, y) * gbufferTexelSize)
#define FETCH_ROW(y) GBufferSample[](FETCH(0, y), FETCH(1, y), FETCH(2, y), FETCH(3, y), FETCH(4, y), FETCH(5, y))
#ifdef HAIRLINE
#define DETECT(x) detectThinEdge(current[x + 1], current[x + 2], current[x], above[x + 1], below[x + 1])
#else
#define DETECT(x) detectThinEdge(current[x + 1], above[x + 2], below[x], below[x + 2], above[x])
#endif

// Returns one byte per pixel.
int detectEdgesInRow(GBufferSample below[6], GBufferSample current[6], GBufferSample above[6]) {
    return packColor(vec4(DETECT(0).strength, DETECT(1).strength, DETECT(2).strength, DETECT(3).strength));
}

ivec4 detectEdgeBlock(ivec2 origin) {
    vec2 originUv = toGBufferUv(vec2(origin) - 0.5);
    GBufferSample a[6] = FETCH_ROW(0);
    GBufferSample b[6] = FETCH_ROW(1);
    GBufferSample c[6] = FETCH_ROW(2);
    ivec4 rows;
    rows.x = detectEdgesInRow(a, b, c);
    a = FETCH_ROW(3);
    rows.y = detectEdgesInRow(b, c, a);
    b = FETCH_ROW(4);
    rows.z = detectEdgesInRow(c, a, b);
    c = FETCH_ROW(5);
    rows.w = detectEdgesInRow(a, b, c);
    return rows;
}

// Returns 1 in each byte that is nonzero.
uvec4 getNonzeroBytes(uvec4 rows) {
    return ((((rows & 0x7f7f7f7fu) + 0x7f7f7f7fu) | rows) >> 7) & 0x01010101u;
}

// For each pixel of the block at `blockOffsetX` from this one, counts the edge pixels within 4 rows in its column.
uvec4 countEdgesInColumns(float blockOffsetX) {
    uvec4 below = getNonzeroBytes(fetchEdgeMask(gl_FragCoord.xy + vec2(blockOffsetX, -1.0)));
    uvec4 current = getNonzeroBytes(fetchEdgeMask(gl_FragCoord.xy + vec2(blockOffsetX, 0.0)));
    uvec4 above = getNonzeroBytes(fetchEdgeMask(gl_FragCoord.xy + vec2(blockOffsetX, 1.0)));
    uint firstCount = below.x + below.y + below.z + below.w + current.x + current.y + current.z + current.w + above.x;
    uvec3 deltas = above.yzw - below.xyz;
    return firstCount + uvec4(0, deltas.x, deltas.x + deltas.y, deltas.x + deltas.y + deltas.z);
}

int fadeRow(uint row, uint counts) {
#ifdef HAIRLINE
    const float LINE_END_COUNT = 5.0;
#else
    const float LINE_END_COUNT = 10.0;
#endif
    return packBytes(unpackBytes(row) * clamp(unpackBytes(counts) * (2.0 / LINE_END_COUNT) - 1.0, 0.0, 1.0) + 0.5);
}

// Fades a pixel whose 9x9 neighborhood has fewer edge pixels than that of a line's endpoint. Such speckles occur where
// shallow creases meet, and on grooves narrower than a pixel.
ivec4 despeckleEdgeBlock() {
    const uint PREFIX_SUM = 0x01010101u;  // Multiplying by this gives the prefix sum of the bytes.
    uvec4 left = countEdgesInColumns(-1.0);
    uvec4 counts = ((left + countEdgesInColumns(0.0)) * PREFIX_SUM >> 24) * PREFIX_SUM - (left << 8) * PREFIX_SUM +
                   countEdgesInColumns(1.0) * PREFIX_SUM;
    uvec4 rows = fetchEdgeMask(gl_FragCoord.xy);
    return ivec4(fadeRow(rows.x, counts.x), fadeRow(rows.y, counts.y), fadeRow(rows.z, counts.z),
                 fadeRow(rows.w, counts.w));
}

// Returns the 4x4 pixels at `offset` pixels from this fragment's block.
uvec4 fetchShiftedEdgeMask(ivec2 offset) {
    vec2 block = gl_FragCoord.xy + vec2(offset >> 2);
    int bitShift = 8 * (offset.x & 3);
    uvec4 lowerBlock =
        (fetchEdgeMask(block) >> bitShift) | (fetchEdgeMask(block + vec2(1.0, 0.0)) << 1 << (31 - bitShift));
    uvec4 upperBlock =
        (fetchEdgeMask(block + vec2(0.0, 1.0)) >> bitShift) | (fetchEdgeMask(block + 1.0) << 1 << (31 - bitShift));
    int rowShift = offset.y & 3;
    return rowShift == 0   ? lowerBlock
           : rowShift == 1 ? uvec4(lowerBlock.yzw, upperBlock.x)
           : rowShift == 2 ? uvec4(lowerBlock.zw, upperBlock.xy)
                           : uvec4(lowerBlock.w, upperBlock.xyz);
}

// The per-byte maximum of the even bytes; odd bytes must be zero. The guard bit above a byte stays set unless the
// subtraction borrows.
uvec4 maxEvenBytes(uvec4 a, uvec4 b) {
    uvec4 aIsGreater = ((((a | 0x01000100u) - b) >> 8) & 0x00010001u) * 255u;
    return (a & aIsGreater) | (b & ~aIsGreater);
}

ivec4 dilateEdgeBlock() {
    const uint EVEN_BYTES = 0x00ff00ffu;
    uvec4 even = uvec4(0);
    uvec4 odd = uvec4(0);
    for (float y = -getDiscRadius(); y <= getDiscRadius(); y += 1.0) {
        float halfWidth = getDiscHalfWidth(y);
        for (float x = -halfWidth; x <= halfWidth; x += 1.0) {
            uvec4 strengths = fetchShiftedEdgeMask(ivec2(vec2(x, y) + fract(getDiscRadius())));
            even = maxEvenBytes(even, strengths & EVEN_BYTES);
            odd = maxEvenBytes(odd, strengths >> 8 & EVEN_BYTES);
        }
    }
    return ivec4(even | odd << 8);
}
