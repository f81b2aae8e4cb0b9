// The color of a surface point. As much as possible is computed per vertex.
#include "lib/diffuse_ramp.glsl"

// A surface's color in full shade and in full light. The diffuse ramp interpolates between them.
struct ToonColors {
    vec3 shade;
    vec3 lit;
};

vec3 applyWash(vec3 color) {
#ifdef GRADE
    // Near-black details, such as eyes, are exempt from the wash.
    color = mix(color, grade_wash.rgb, grade_wash.a * smoothstep(0.15, 0.28, max(color.r, max(color.g, color.b))));
#endif
    return color;
}

vec3 applySaturation(vec3 color) {
#ifdef GRADE
    color = clamp(mix(vec3(dot(color, vec3(0.299, 0.587, 0.114))), color, grade_saturation.x), 0.0, 1.0);
#endif
    return color;
}

// Applies `grade_saturation` to `color` only when it is below 1, so shade and additive colors are never oversaturated.
vec3 applyDesaturation(vec3 color) {
    return grade_saturation.x < 1.0 ? applySaturation(color) : color;
}

// `snow` holds the snow color in rgb and its coverage in alpha.
ToonColors computeToonColors(vec3 albedo, vec3 shadeTexel, vec4 snow, vec3 lightColor) {
    albedo = mix(applyWash(applySaturation(albedo)), snow.rgb, snow.a);
#ifdef SHADE_REPLACE
    vec3 shade = mix(applyWash(applySaturation(shadeTexel * material_shade_color.rgb)),
                     snow.rgb * material_shade_color.rgb, snow.a);
#else
    vec3 shade = albedo * applyDesaturation(material_shade_color.rgb);
#endif
#ifdef SHADING_UNLIT
    return ToonColors(albedo, albedo);
#else
    return ToonColors(light_ambient.rgb + light_color.rgb * shade, light_ambient.rgb + lightColor * albedo);
#endif
}

vec3 computeEmission(vec3 emissionTexel) {
#ifdef EMISSION
    return material_emission_color.rgb * emissionTexel;
#else
    return vec3(0.0);
#endif
}

// A flat face below this N.L receives no shadow: it faces away from the sun, or the shadow map is too coarse for it.
const float MIN_SHADOWED_NDOTL = 0.02;

// The N.L used inside a cast shadow: a ramp's darkest band, or for a gradient, just past the terminator.
float getShadowedNdotL(float NdotL) {
#if defined(SHADING_RAMP) || defined(SHADING_CEL)
    return -1.0;
#else
    return min(NdotL, -0.01);
#endif
}
