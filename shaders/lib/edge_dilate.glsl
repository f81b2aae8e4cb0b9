// Edge dilation. Widely spaced taps would draw ghost copies of thin features, so edges are detected two pixels wide and
// then dilated by a disc, separably: first horizontally, then vertically.
#include "lib/edge_composite.glsl"

uniform usampler2D dilationSeeds;
uniform usampler2D dilatedRows;

struct DilationSample {
    ColoredEdge coloredEdge;
    float distance;  // Along the row, in half pixels. It is packed into the lowest byte of the inverse depth.
};

const DilationSample EMPTY_DILATION_SAMPLE =
    DilationSample(ColoredEdge(vec3(0.0), EdgeSample(0.0, 0.0, vec2(0.0))), 0.0);

uvec2 packDilationSample(DilationSample seed) {
    return uvec2(floatBitsToUint(seed.coloredEdge.edge.inverseDepth) & ~255u | uint(seed.distance),
                 packColor(vec4(seed.coloredEdge.color, seed.coloredEdge.edge.strength)));
}

DilationSample fetchDilationSample(usampler2D image, vec2 offset) {
    uvec2 words = textureLod(image, (gl_FragCoord.xy + offset) * outputTexelSize, 0.0).xy;
    vec4 color = unpackBytes(words.y) / 255.0;
    return DilationSample(ColoredEdge(color.rgb, EdgeSample(color.a, uintBitsToFloat(words.x | 255u), vec2(0.0))),
                          float(int(words.x) & 255));
}

// The disc's diameter is lineWidth - 1 pixels. For an even diameter, the center lies between pixels.
float getDiscRadius() {
    return (lineWidth - 2.0) / 2.0;
}

// The half-width of the disc in the row at offset `y` from its center.
float getDiscHalfWidth(float y) {
    float radius = getDiscRadius() + 0.3;
    return floor(sqrt(radius * radius - y * y) - fract(getDiscRadius())) + fract(getDiscRadius());
}

vec2 getDiscTapOffset(float centerOffset, vec2 axis) {
    return axis * (centerOffset + fract(getDiscRadius()));
}

DilationSample findNearestSeedInRow() {
    DilationSample best = EMPTY_DILATION_SAMPLE;
    float bestScore = 0.0;
    for (float x = -getDiscRadius(); x <= getDiscRadius(); x += 1.0) {
        DilationSample seed = fetchDilationSample(dilationSeeds, getDiscTapOffset(x, vec2(1.0, 0.0)));
        seed.distance = 2.0 * abs(x);
        float score = seed.coloredEdge.edge.strength * (2.0 * lineWidth - seed.distance);
        if (score > bestScore) best = seed;
        bestScore = max(score, bestScore);
    }
    return best;
}

ColoredEdge dilateVertically() {
    GBufferSample center = fetchGBufferSample(toGBufferUv(gl_FragCoord.xy));
    float minInverseDepth = center.edgeCode == EDGE_CODE_NONE ? center.inverseDepth : 0.0;
    ColoredEdge best = EMPTY_DILATION_SAMPLE.coloredEdge;
    for (float y = -getDiscRadius(); y <= getDiscRadius(); y += 1.0) {
        DilationSample seed = fetchDilationSample(dilatedRows, getDiscTapOffset(y, vec2(0.0, 1.0)));
        bool coversPixel =
            seed.distance / 2.0 <= getDiscHalfWidth(y) && seed.coloredEdge.edge.inverseDepth >= minInverseDepth;
        if (coversPixel && seed.coloredEdge.edge.strength > best.edge.strength) best = seed.coloredEdge;
    }
    return best;
}
