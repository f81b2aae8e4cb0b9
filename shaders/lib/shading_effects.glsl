// Optional shading terms: matcap, rim light, highlight, hatching and snow. Each is compiled only into variants that use
// it.
#include "lib/mesh_fragment.glsl"
#include "lib/noise.glsl"
#include "lib/point_lights.glsl"
#include "lib/shadows.glsl"

uniform sampler2D matcapTexture;
uniform mat3 viewFromWorld;
uniform vec3 patternOrigin;  // xy: the origin of this region in the image. z: output pixels per reference pixel.
uniform vec3 eyeInWorld;

// The basis is built in view space, so it is valid for a camera that looks straight down.
vec3 sampleMatcap(vec3 normal) {
    vec3 toEye = viewFromWorld * normalize(vToEye);
    vec3 right = normalize(vec3(-toEye.z, 0.0, toEye.x));
    vec3 viewNormal = viewFromWorld * normal;
    vec2 matcapCoordinates = vec2(dot(right, viewNormal), dot(cross(toEye, right), viewNormal));
    return material_matcap_color.rgb * texture(matcapTexture, 0.5 + 0.495 * matcapCoordinates).rgb;
}

// `litFraction` is 1 in direct sunlight.
vec3 computeRimLight(vec3 normal, float litFraction) {
    float intensity = computeFresnel(normal, material_rim_power.x);
#ifdef HARD_RIM
    // Restricted to curved surfaces: a flat floor would cross the threshold everywhere at once.
    intensity = aastep(0.25, intensity) * aastep(0.5, vCurvature) * litFraction;
#endif
    return material_rim_color.rgb * intensity;
}

vec3 computeHighlight(vec3 normal, float litFraction) {
    float NdotH = dot(normal, normalize(normalize(vToEye) - light_direction.xyz));
    return material_highlight_color.rgb * aastep(cos(radians(material_highlight_size.x)), NdotH) *
           aastep(0.5, vCurvature) * litFraction;
}

// The fraction of this pixel that the hatch pattern covers, for a `darkness` in [0, 1].
float computeHatchCoverage(float darkness) {
    float spacing = max(material_hatch_spacing.x * patternOrigin.z, 2.0);
    vec2 pixel = gl_FragCoord.xy / float(SUPERSAMPLE_FACTOR) + patternOrigin.xy;
    vec2 cell = fract(vec2(pixel.x - pixel.y, pixel.x + pixel.y) * 0.7071 / spacing) - 0.5;
#ifdef HATCH_DOTS
    float normalizedDistance = length(cell) / 0.36;
#else
    float normalizedDistance = abs(cell.x) / 0.16;
#endif
    // Below a darkness of 0.4 the pattern would be isolated pixels, so it is omitted.
    return material_hatch_color.a * (1.0 - aastep(darkness, normalizedDistance + 1e-3)) * step(0.4, darkness);
}

#ifdef SNOW
// Returns the snow color in rgb, and its coverage in alpha.
vec4 computeSnow(vec3 normal) {
    float snowMargin = dot(normal, snow_direction.xyz) - (1.0 - 2.0 * snow_level.x + THRESHOLD_EPSILON);
#ifdef SNOW_BORDER
    vec3 noisePosition = (eyeInWorld + vFromEye) / snow_border_scale.x;
    snowMargin += 0.1 * sampleValueNoise(noisePosition.xz + noisePosition.y, 0).x * vCurvature;
    float interior =
        aastep(2.0 * float(SUPERSAMPLE_FACTOR) * patternOrigin.z * computeFilterWidth(snowMargin), snowMargin);
    return vec4(mix(mix(snow_color.rgb, snow_border_color.rgb, snow_border_color.a), snow_color.rgb, interior),
                aastep(0.0, snowMargin) * computeSkyVisibility());
#else
    return vec4(snow_color.rgb, aastep(0.0, snowMargin) * computeSkyVisibility());
#endif
}
#endif
