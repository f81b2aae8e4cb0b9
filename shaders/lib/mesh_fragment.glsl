// Functions common to the fragment shaders of mesh passes.
#include "lib/varyings.glsl"
#include "lib/fog.glsl"
#include "lib/gbuffer.glsl"

uniform sampler2D baseTexture;
uniform mat3 baseTransform;

// An alpha-blended fragment counts as opaque at or above this alpha: it writes depth and has edges.
const float OPAQUE_ALPHA_THRESHOLD = 0.98;

// Albedo and alpha.
vec4 getBaseColor() {
    vec4 base = vColor;
#ifdef BASE_UV_SET
    base *= SAMPLE_TEXTURE(baseTexture, baseTransform, SELECT_UV(vUv, BASE_UV_SET));
#endif
    return base;
}

// Discards fragments whose `alpha` excludes them from this pass. Call last: a discard invalidates derivatives.
void applyAlphaTest(float alpha) {
#if defined(TRANSPARENT_PASS)
    if (alpha >= OPAQUE_ALPHA_THRESHOLD) discard;
#elif defined(ALPHA_BLEND)
    if (alpha < OPAQUE_ALPHA_THRESHOLD) discard;
#elif defined(ALPHA_MASK)
    if (alpha < material_alpha_cutoff.x) discard;
#endif
}

// The factor that normalizes vNormal and orients it to the visible side.
float computeNormalScale() {
#ifdef SOFTWARE_VISIBILITY
    float scale = 1.0;
#else
    float scale = inversesqrt(max(dot(vNormal, vNormal), 1e-30));
#endif
#ifdef DOUBLE_SIDED
    if (!gl_FrontFacing) scale = -scale;
#endif
    return scale;
}

vec3 getUnitNormal() {
#ifdef FACETED
    return normalize(cross(normalize(dFdx(vFromEye)), normalize(dFdy(vFromEye))));
#else
    return vNormal * computeNormalScale();
#endif
}

// The Fresnel term pow(1 - max(N.V, 0), 1 / power): 0 facing the eye, 1 at the silhouette.
float computeFresnel(vec3 normal, float power) {
    return pow(clamp(1.0 - dot(normal, normalize(vToEye)), 1e-9, 1.0), 1.0 / power);
}

// 1 / z in perspective, reversed window depth in an orthographic view. Affine in screen space on any plane; 0 for the
// background.
float inverseDepth() {
#if defined(SOFTWARE_VISIBILITY)
    return sampleInverseDepth;
#elif defined(ORTHOGRAPHIC)
    return gl_FragCoord.z;
#else
    return gl_FragCoord.w;
#endif
}

uniform float depthExtent;

// The inverse depth of a point that is `eyeOffset` world units nearer to the eye.
float offsetInverseDepth(float eyeOffset) {
#ifdef ORTHOGRAPHIC
    return inverseDepth() + eyeOffset / depthExtent;
#else
    return inverseDepth() / max(1.0 - eyeOffset * inverseDepth(), 1e-6);
#endif
}

uvec4 packGBufferSample(int normalAndEdgeCode) {
#ifdef HAS_HULL
    normalAndEdgeCode |= int(vCurvature > 0.5);
#endif
#ifdef BORDERS
    return uvec4(floatBitsToUint(inverseDepth()), normalAndEdgeCode, vBorderId, 0);
#else
    return uvec4(floatBitsToUint(inverseDepth()), normalAndEdgeCode, 0, 0);
#endif
}

vec3 applyFog(vec3 color) {
#ifdef FOG
    color = mix(color, fog_color.rgb, computeFogFactor(vDepth));
#endif
    return color;
}
