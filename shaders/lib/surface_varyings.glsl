// Computes the varyings at one point of a surface.
#include "lib/shadows.glsl"
#include "lib/gbuffer.glsl"
#include "lib/shading.glsl"
#include "shared/vertex_format.glsl"

#if defined(VERTEX_STAGE) || defined(SOFTWARE_VISIBILITY)
// `fromEye` is in world axes, `componentSize` is in world units, and `curvature` is the DrawVertex byte.
void computeVaryings(vec3 fromEye, vec3 normal, vec4 color, float curvature, float componentSize) {
    vNormal = normal;
    vColor = color * material_color;
    vFromEye = fromEye;
    vDepth = dot(vFromEye, viewForward);
#ifdef ORTHOGRAPHIC
    vToEye = -viewForward;
#else
    vToEye = -vFromEye;
#endif
    vCurvature = min(curvature / float(CURVATURE_BIAS), 1.0);

    vec3 visibleNormal = vNormal;
#ifdef DOUBLE_SIDED
    if (dot(vNormal, vToEye) < -0.5 * vCurvature * length(vToEye)) visibleNormal = -vNormal;
#endif
    computeShadowCoordinates(vFromEye, visibleNormal,
                             componentSize * max(curvature - float(CURVATURE_BIAS), 0.0) / float(CURVATURE_SCALE),
                             vCurvature * componentSize);
    vNdotL = -dot(vNormal, light_direction.xyz);
#ifdef VERTEX_TOON_COLORS
    ToonColors toonColors = computeToonColors(vColor.rgb, vec3(1.0), vec4(0.0), light_color.rgb);
    vShade = toonColors.shade;
    vColor.rgb = toonColors.lit;
#endif
#ifdef VERTEX_LIT
    float NdotL = -dot(visibleNormal, light_direction.xyz);
    vColor.rgb = mix(toonColors.shade, toonColors.lit, computeDiffuseRamp(NdotL)) + computeEmission(vec3(1.0));
    vShade = NdotL > MIN_SHADOWED_NDOTL
                 ? mix(toonColors.shade, toonColors.lit, computeDiffuseRamp(getShadowedNdotL(NdotL))) +
                       computeEmission(vec3(1.0))
                 : vColor.rgb;
    vPackedNormal = packNormalAndEdgeCode(visibleNormal, vEdgeCode);
#endif
}

// `code` is the fixed-point log2 of a component size. Shifting it into a float's exponent field approximates exp2.
float decodeComponentSize(int code) {
    int biasedCode = code + (COMPONENT_SIZE_FLOAT_BIAS << COMPONENT_SIZE_FRACTION_BITS);
    return intBitsToFloat(biasedCode << (COMPONENT_SIZE_FLOAT_SHIFT - COMPONENT_SIZE_FRACTION_BITS)) * 0.96;
}

// `flags` holds the DrawVertex flags.
float encodeSurfaceEdgeCode(float componentSize, int flags, float pixelsPerUnit) {
    const float JOINED_TILE_COUNT = 8.0;
    float tileCount = (flags & VERTEX_FLAG_JOINS_NEIGHBORS) != 0 ? JOINED_TILE_COUNT : 1.0;
    float chamferCode = (flags & VERTEX_FLAG_CHAMFER) != 0 ? EDGE_CODE_CHAMFER : 0.0;
    return encodeEdgeCode(componentSize * tileCount * pixelsPerUnit) + chamferCode;
}
#endif
