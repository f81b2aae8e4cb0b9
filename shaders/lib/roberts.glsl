// Roberts cross edge detection: tests for a depth discontinuity or a crease along both diagonals through a pixel.
#include "lib/gbuffer.glsl"

uniform vec2 gbufferTexelSize;
uniform float lineWidth;  // An integer number of pixels, dithered around `meanLineWidth` from sample to sample.
uniform float meanLineWidth;
uniform float declutterLogSize;
// `depthThreshold` and `pixelDepth` are inverse-depth differences, x * inverseDepth + y: the minimum discontinuity, and
// the size of one pixel.
uniform vec2 depthThreshold;
uniform vec2 pixelDepth;
uniform float creaseThreshold;  // The squared distance between unit normals above which there is a crease.
uniform float rawDepthScale;
uniform vec2 depthRange;

// A crease is not a depth discontinuity. This depth tolerance, in pixels per unit of normalDeltaSquared, covers a right
// angle viewed at up to 75 degrees.
const float CREASE_DEPTH_PIXELS = 3.0;

struct EdgeSample {
    float strength;
    float inverseDepth;  // `inverseDepth` and `uv` are those of the surface that owns the edge.
    vec2 uv;
};

#ifdef EDGE_DIAGNOSTICS
// The largest depth discontinuity and normalDeltaSquared measured, and the EDGE_FLAG bits.
vec2 maxMeasurements = vec2(0.0);
int edgeFlags = 0;
#define SET_FLAG(flag, condition) edgeFlags |= (condition) ? flag : 0
#define RECORD_MEASUREMENTS(depth, normal) maxMeasurements = max(maxMeasurements, vec2(depth, normal))
#else
#define SET_FLAG(flag, condition)
#define RECORD_MEASUREMENTS(depth, normal)
#endif

float computeNormalDeltaSquared(GBufferSample a, GBufferSample b) {
    vec3 difference = a.normal - b.normal;
    return dot(difference, difference);
}

// Excludes the bottom of a groove, where two chamfers meet.
bool isCrease(GBufferSample a, GBufferSample b) {
    return computeNormalDeltaSquared(a, b) > creaseThreshold && (a.flags & b.flags & GBUFFER_CHAMFER_FLAG) == 0u;
}

bool isWideHull(float edgeCode) {
    return edgeCode >= EDGE_CODE_HULLED_SURFACE &&
           float(int(edgeCode) & 63) + 0.5 >= min(meanLineWidth, MAX_HULL_PIXELS);
}

// The nearest of the three samples owns the edge. There is no edge if its material disables edges, or if its hull
// already draws one.
EdgeSample classifyEdge(GBufferSample center, GBufferSample a, GBufferSample b, bool isDiscontinuous,
                        bool isLargeDiscontinuity, bool hasCrease) {
    float maxInverseDepth = max(center.inverseDepth, max(a.inverseDepth, b.inverseDepth));
    float ownerCode = center.inverseDepth == maxInverseDepth ? center.edgeCode
                      : a.inverseDepth == maxInverseDepth    ? a.edgeCode
                                                             : b.edgeCode;
    bool allEdgesEnabled = min(center.edgeCode, min(a.edgeCode, b.edgeCode)) > EDGE_CODE_NONE;
    bool hullDrawsEdge = isWideHull(ownerCode) && max(center.edgeCode, max(a.edgeCode, b.edgeCode)) >= EDGE_CODE_HULL;
    float strength =
        float(ownerCode > EDGE_CODE_NONE && !hullDrawsEdge && (isDiscontinuous || (hasCrease && allEdgesEnabled)));
    SET_FLAG(EDGE_FLAG_DEPTH_DISCONTINUITY, isDiscontinuous);
    SET_FLAG(EDGE_FLAG_CREASE, hasCrease);
    SET_FLAG(EDGE_FLAG_DISABLED_BY_MATERIAL,
             (isDiscontinuous || hasCrease) && (ownerCode == EDGE_CODE_NONE || !(isDiscontinuous || allEdgesEnabled)));
    SET_FLAG(EDGE_FLAG_HULL, isWideHull(center.edgeCode) && center.edgeCode >= EDGE_CODE_HULL ||
                                 (isDiscontinuous || hasCrease) && hullDrawsEdge);
#ifdef DECLUTTER
    // Sizes are 4 * log2(pixels). A small component loses its creases first, and then its outline.
    float logSize =
        (isDiscontinuous ? ownerCode : min(center.edgeCode, min(a.edgeCode, b.edgeCode)) - 4.0) - EDGE_CODE_SURFACE;
#ifdef HAIRLINE
    float fadeOffset = 0.0;
#else
    // `fadeOffset` fades the half of an outline that overlaps the component before the outer half.
    float fadeOffset =
        isDiscontinuous
            ? (min(a.inverseDepth, b.inverseDepth) < 2.0 * center.inverseDepth - maxInverseDepth ? 2.5 : -2.5)
            : 0.0;
#endif
    strength *= smoothstep(-1.0, 7.0, logSize - declutterLogSize - fadeOffset);
    // On a curved surface with a hull, the hull draws the lines. Creases and small discontinuities would only add
    // noise.
    if (!isLargeDiscontinuity && (a.flags & b.flags & center.flags & GBUFFER_CURVED_HULL_FLAG) != 0u) strength = 0.0;
#endif
    return EdgeSample(strength, maxInverseDepth,
                      center.inverseDepth == maxInverseDepth ? center.uv
                      : a.inverseDepth == maxInverseDepth    ? a.uv
                                                             : b.uv);
}

// `a` and `b` lie on opposite sides of `center`. `slope` is the maximum change of inverse depth per pixel on the
// surface of `center`.
EdgeSample detectRelativeEdge(GBufferSample center, GBufferSample a, GBufferSample b, float slope) {
    float maxInverseDepth = max(center.inverseDepth, max(a.inverseDepth, b.inverseDepth));
    float minInverseDepth = min(center.inverseDepth, min(a.inverseDepth, b.inverseDepth));
    float depthDeltaA = a.inverseDepth - center.inverseDepth;
    float depthDeltaB = b.inverseDepth - center.inverseDepth;
    float normalDeltaSquaredA = computeNormalDeltaSquared(center, a);
    float normalDeltaSquaredB = computeNormalDeltaSquared(b, center);
    float normalDeltaSquared = max(computeNormalDeltaSquared(a, b), max(normalDeltaSquaredA, normalDeltaSquaredB));

    // On a plane the two depth deltas cancel, except for the sub-pixel snapping of vertices.
    float tolerance =
        slope / 32.0 + CREASE_DEPTH_PIXELS * normalDeltaSquared * (pixelDepth.x * maxInverseDepth + pixelDepth.y);
    // If the center is in front of or behind both neighbors, the two deltas measure the same discontinuity.
    float depthDiscontinuity = min(abs(depthDeltaA + depthDeltaB), max(abs(depthDeltaA), abs(depthDeltaB)));
    float threshold = depthThreshold.x * maxInverseDepth + depthThreshold.y;
    bool isDiscontinuous = depthDiscontinuity - tolerance >= threshold;
    isDiscontinuous = isDiscontinuous || (minInverseDepth == 0.0 && edge_sensitivity.x > 0.0);
#ifdef DECLUTTER
    bool hasCrease = isCrease(center, a) || isCrease(b, center) || isCrease(a, b);
#else
    bool hasCrease = normalDeltaSquared > creaseThreshold;
#endif
    SET_FLAG(EDGE_FLAG_CREASE, normalDeltaSquared > creaseThreshold);
    SET_FLAG(EDGE_FLAG_SILHOUETTE, isDiscontinuous && minInverseDepth == 0.0 && maxInverseDepth > 0.0);
    SET_FLAG(EDGE_FLAG_BORDER, a.borderId != center.borderId || b.borderId != center.borderId);
#ifdef ORTHOGRAPHIC
    RECORD_MEASUREMENTS(depthDiscontinuity - tolerance, normalDeltaSquared);
#else
    RECORD_MEASUREMENTS((depthDiscontinuity - tolerance) / max(maxInverseDepth - depthDiscontinuity + tolerance, 1e-30),
                        normalDeltaSquared);
#endif
#ifdef HAIRLINE
    // Of the two pixels adjacent to an edge, mark only the one that has the edge on the side of `a`.
    isDiscontinuous =
        isDiscontinuous && (minInverseDepth == 0.0 ? (a.inverseDepth == 0.0) != (center.inverseDepth == 0.0)
                                                   : abs(depthDeltaA) >= abs(depthDeltaB));
    hasCrease = hasCrease && normalDeltaSquaredA >= normalDeltaSquaredB;
#endif
#if defined(BORDERS) && defined(HAIRLINE)
    hasCrease = hasCrease || a.borderId != center.borderId;
#elif defined(BORDERS)
    hasCrease = hasCrease || a.borderId != center.borderId || b.borderId != center.borderId;
#endif
    return classifyEdge(center, a, b, isDiscontinuous, isDiscontinuous && depthDiscontinuity >= 4.0 * threshold,
                        hasCrease);
}

// The non-linear depth buffer value in [0, 1], for `edge.depth: raw`.
float computeRawDepth(GBufferSample gbufferSample) {
#ifdef ORTHOGRAPHIC
    return 1.0 - gbufferSample.inverseDepth;
#else
    return min((1.0 / depthRange.x - gbufferSample.inverseDepth) * rawDepthScale, 1.0);
#endif
}

EdgeSample detectRawEdge(GBufferSample center, GBufferSample a, GBufferSample b) {
    bool isDiscontinuous = abs(computeRawDepth(a) - computeRawDepth(b)) * edge_sensitivity.x >= DEPTH_EDGE_THRESHOLD;
    bool hasCrease = computeNormalDeltaSquared(a, b) > creaseThreshold;
    SET_FLAG(EDGE_FLAG_BORDER, a.borderId != b.borderId);
    RECORD_MEASUREMENTS(abs(computeRawDepth(a) - computeRawDepth(b)), computeNormalDeltaSquared(a, b));
#ifdef BORDERS
    hasCrease = hasCrease || a.borderId != b.borderId;
#endif
    // The center sample can only suppress the edge.
    if (center.edgeCode > EDGE_CODE_NONE || center.inverseDepth == 0.0) center = a;
    return classifyEdge(center, a, b, isDiscontinuous, isDiscontinuous, hasCrease);
}

EdgeSample selectStrongerEdge(EdgeSample first, EdgeSample second) {
    EdgeSample edge = second;
    if (first.strength >= second.strength) edge = first;
#ifdef ANTIALIAS_EDGES
    // At the corner of an aliased edge, only one diagonal crosses it.
    edge.strength = mix(edge.strength, min(first.strength, second.strength), 0.4);
#endif
    return edge;
}

EdgeSample detectThinEdge(GBufferSample center, GBufferSample a, GBufferSample b, GBufferSample c, GBufferSample d) {
    vec4 depthDeltas = abs(vec4(a.inverseDepth, b.inverseDepth, c.inverseDepth, d.inverseDepth) - center.inverseDepth);
    float slope = max(min(depthDeltas.x, depthDeltas.y), min(depthDeltas.z, depthDeltas.w));
    return selectStrongerEdge(detectRelativeEdge(center, a, b, slope), detectRelativeEdge(center, c, d, slope));
}

EdgeSample detectEdge(vec2 uv) {
#if defined(RAW_DEPTH)
    float positiveOffset = ceil(lineWidth / 2.0);
    float negativeOffset = positiveOffset - lineWidth;
    vec4 mainDiagonal = vec4(positiveOffset, positiveOffset, negativeOffset, negativeOffset);
    vec4 antiDiagonal = vec4(positiveOffset, negativeOffset, negativeOffset, positiveOffset);
#elif defined(HAIRLINE)
    vec4 mainDiagonal = vec4(1.0, 0.0, -1.0, 0.0);
    vec4 antiDiagonal = vec4(0.0, 1.0, 0.0, -1.0);
#else
    vec4 mainDiagonal = vec4(1.0, 1.0, -1.0, -1.0);
    vec4 antiDiagonal = vec4(1.0, -1.0, -1.0, 1.0);
#endif
    GBufferSample center = fetchGBufferSample(uv);
    GBufferSample a = fetchGBufferSample(uv + mainDiagonal.xy * gbufferTexelSize);
    GBufferSample b = fetchGBufferSample(uv + mainDiagonal.zw * gbufferTexelSize);
    GBufferSample c = fetchGBufferSample(uv + antiDiagonal.xy * gbufferTexelSize);
    GBufferSample d = fetchGBufferSample(uv + antiDiagonal.zw * gbufferTexelSize);
#ifdef RAW_DEPTH
    return selectStrongerEdge(detectRawEdge(center, a, b), detectRawEdge(center, c, d));
#else
    return detectThinEdge(center, a, b, c, d);
#endif
}
