// The final composite, with premultiplied alpha: edges over the G-buffer color, or a debug view.
#include "lib/edge_dilate.glsl"

out vec4 outColor;

ColoredEdge getColoredEdge() {
#if defined(DILATE)
    return dilateVertically();
#elif defined(DRAW_EDGES)
    return computeColoredEdge(gl_FragCoord.xy);
#else
    return EMPTY_DILATION_SAMPLE.coloredEdge;
#endif
}

void main() {
    GBufferSample gbufferSample = fetchGBufferSample(toGBufferUv(gl_FragCoord.xy));
#if defined(SHOW_DEPTH)
    outColor =
        vec4(vec3((depthRange.y - computeEyeDepth(gbufferSample.inverseDepth)) / (depthRange.y - depthRange.x)), 1.0);
#elif defined(SHOW_NORMALS)
    outColor = vec4(gbufferSample.normal / 2.0, 1.0);
#elif defined(SHOW_EDGES)
    outColor = vec4(vec3(gbufferSample.edgeCode >= EDGE_CODE_HULL && isWideHull(gbufferSample.edgeCode)
                             ? 0.0
                             : 1.0 - getColoredEdge().edge.strength),
                    1.0);
#else
    outColor = compositeEdge(gl_FragCoord.xy, getColoredEdge());
#endif
#ifdef SAMPLE_COUNT
    outColor /= float(SAMPLE_COUNT);
#endif
}
