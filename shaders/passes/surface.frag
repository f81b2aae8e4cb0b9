// Toon shading. Also writes the G-buffer sample for the edge pass.
#include "lib/shading_effects.glsl"
#include "lib/shading.glsl"
#include "lib/xray.glsl"

uniform sampler2D shadeTexture;
uniform mat3 shadeTransform;
uniform sampler2D emissionTexture;
uniform mat3 emissionTransform;

layout(location = 0) out vec4 outColor;
layout(location = 1) out uvec4 outGBufferSample;
#ifdef WRITE_XRAY
layout(location = 2) out uvec2 outXray;
#endif

// The terms that are added to the shaded color.
vec3 computeAdditiveLight(vec3 normal, float litFraction) {
#ifdef EMISSION_UV_SET
    vec3 sum = computeEmission(SAMPLE_TEXTURE(emissionTexture, emissionTransform, SELECT_UV(vUv, EMISSION_UV_SET)).rgb);
#else
    vec3 sum = computeEmission(vec3(1.0));
#endif
#ifdef RIM
    sum += computeRimLight(normal, litFraction);
#endif
#ifdef HIGHLIGHT
    sum += computeHighlight(normal, litFraction);
#endif
#ifdef MATCAP
    sum += sampleMatcap(normal);
#endif
    return sum;
}

ToonColors getToonColors(vec3 base, vec3 normal, vec3 lightColor) {
#ifdef VERTEX_TOON_COLORS
    return ToonColors(vShade, base);
#else
    vec3 shadeTexel = vec3(1.0);
    vec4 snow = vec4(0.0);
#ifdef SHADE_UV_SET
    shadeTexel = SAMPLE_TEXTURE(shadeTexture, shadeTransform, SELECT_UV(vUv, SHADE_UV_SET)).rgb;
#endif
#ifdef SNOW
    snow = computeSnow(normal);
#endif
    return computeToonColors(base, shadeTexel, snow, lightColor);
#endif
}

void main() {
#ifdef SOFTWARE_VISIBILITY
    loadSurfaceSample();
#endif
    vec4 base = getBaseColor();
    vec3 normal = getUnitNormal();
#ifdef FACETED
    float NdotL = -dot(normal, light_direction.xyz);
#else
    float NdotL = vNdotL * computeNormalScale();
#endif
    float sunVisibility = computeSunVisibility();
#ifdef SHADOWS
    sunVisibility = max(sunVisibility, step(max(NdotL, vCurvature), MIN_SHADOWED_NDOTL));
#endif
    float litFraction = sunVisibility * aastep(0.0, NdotL);
    vec3 lightColor = light_color.rgb;
#if defined(POINT_LIGHTS)
    NdotL = mix(getShadowedNdotL(NdotL), NdotL, sunVisibility);
    addPointLights(normal, NdotL, lightColor);
    vec3 diffuseRamp = computeDiffuseRamp(NdotL);
#elif defined(SHADOWS)
    vec3 diffuseRamp = mix(computeDiffuseRamp(getShadowedNdotL(NdotL)), computeDiffuseRamp(NdotL), sunVisibility);
#else
    vec3 diffuseRamp = computeDiffuseRamp(NdotL);
#endif
    ToonColors toonColors = getToonColors(base.rgb, normal, lightColor);
    vec3 color = mix(toonColors.shade, toonColors.lit, diffuseRamp);
#if defined(HATCH_LINES) || defined(HATCH_DOTS)
    color = mix(color, material_hatch_color.rgb, computeHatchCoverage(1.0 - diffuseRamp.g));
#endif
    color = applyFog(min(color + applyDesaturation(computeAdditiveLight(normal, litFraction)), 1.0));

#ifdef TRANSPARENT_PASS
    outColor = vec4(color, 1.0) * base.a;
#else
    outColor = vec4(color, 1.0);
    outGBufferSample = packGBufferSample(packNormalAndEdgeCode(normal, vEdgeCode));
#endif
#ifdef WRITE_XRAY
    vec4 xray = computeXrayColor(normal);
    outXray = uvec2(floatBitsToUint(offsetInverseDepth(material_xray_gap.x)),
                    packColor(vec4(applyDesaturation(xray.rgb), xray.a)));
#endif
    applyAlphaTest(base.a);
}
