// Inverted-hull outlines: back faces extruded along their normals.
#include "lib/instance.glsl"

uniform mat4 clipFromVector;
uniform vec2 viewSize;
uniform float imageHeight;
uniform float pixelHeight;  // In world units, where clip w is 1.

// `normal` is in local space, and one model unit long.
float computeHullWidthPixels(vec4 clip, vec3 normal, float width) {
#if defined(HULL_CLIP)
    return width * imageHeight;
#elif defined(HULL_VIEW)
    return width / (pixelHeight * clip.w);
#else
    return width * length(transformInstanceVector(normal)) / (pixelHeight * clip.w);
#endif
}

vec4 extrudeHull(vec4 clip, vec3 normal, vec3 worldNormal, float width) {
#if defined(HULL_CLIP)
    // The screen-space direction of the normal, from the derivative of xy / w.
    vec4 clipNormal = clipFromVector * vec4(worldNormal, 0.0);
    vec2 outward = (clipNormal.xy - clip.xy / clip.w * clipNormal.w) * viewSize * pixelHeight;
    outward /= max(length(outward), 1e-4);
    return clip + vec4(outward * computeHullWidthPixels(clip, normal, width) * 2.0 / viewSize * clip.w, 0.0, 0.0);
#elif defined(HULL_VIEW)
    return clip + clipFromVector * vec4(worldNormal * width, 0.0);
#else
    return clip + clipFromVector * vec4(transformInstanceVector(normal) * width, 0.0);
#endif
}
