// The diffuse ramp: maps N.L to a blend factor from 0 (shade) to 1 (lit).

#include "lib/aastep.glsl"

float computeHalfLambert(float NdotL) {
    return 0.5 * NdotL + 0.5;
}

#if defined(SHADING_STEPS)
vec3 computeDiffuseRamp(float NdotL) {
    float smoothLambert = smoothstep(0.0, 1.0, computeHalfLambert(NdotL));
    float band = smoothLambert * material_steps.x + THRESHOLD_EPSILON;
    float nearestThreshold = max(floor(band + 0.5), 1.0);
    return vec3(mix(smoothLambert, (nearestThreshold - 1.0 + aastep(nearestThreshold, band)) / material_steps.x,
                    material_toon_effect.x));
}

#elif defined(RAMP_STOPS)
uniform vec4 rampStops[RAMP_STOPS];  // rgb: color. a: position.

vec3 computeDiffuseRamp(float NdotL) {
    float halfLambert = computeHalfLambert(NdotL);
    vec3 color = rampStops[0].rgb;
    for (int i = 1; i < RAMP_STOPS; ++i) {
#ifdef RAMP_SMOOTH
        float weight = clamp(
            (halfLambert - rampStops[i - 1].a) / max(rampStops[i].a - rampStops[i - 1].a, THRESHOLD_EPSILON), 0.0, 1.0);
#else
        float weight = aastep(rampStops[i].a, halfLambert + THRESHOLD_EPSILON);
#endif
        color = mix(color, rampStops[i].rgb, weight);
    }
    return color;
}

#elif defined(SHADING_RAMP)
uniform sampler2D rampTexture;

vec3 computeDiffuseRamp(float NdotL) {
    float halfLambert = computeHalfLambert(NdotL);
    return textureLod(rampTexture, vec2(halfLambert, 1.0 - halfLambert), 0.0).rgb;
}

#elif defined(SHADING_CEL)
vec3 computeDiffuseRamp(float NdotL) {
    float transitionWidth = max(2.0 * material_softness.x, 1e-6);
#if defined(ANTIALIAS_BANDS) && defined(FRAGMENT_STAGE)
    transitionWidth = max(transitionWidth, computeFilterWidth(NdotL));
#endif
    return vec3(clamp((NdotL + THRESHOLD_EPSILON - material_threshold.x) / transitionWidth + 0.5, 0.0, 1.0));
}

#else
vec3 computeDiffuseRamp(float NdotL) {
    return vec3(computeHalfLambert(NdotL));
}
#endif
