// The outputs of mesh.vert. Linking removes those that a variant does not read; each costs time for every triangle.
#include "lib/view_uniforms.glsl"
#include "lib/aastep.glsl"

#if defined(SOFTWARE_VISIBILITY)
// Without a mesh, the deferred pass computes the varyings per fragment. Its normals already face the eye.
#define VARYING
#define FLAT_VARYING
#undef DOUBLE_SIDED
#undef FACETED
float sampleInverseDepth;
#elif defined(VERTEX_STAGE)
#define VARYING out
#define FLAT_VARYING flat out
#else
#define VARYING in
#define FLAT_VARYING flat in
#endif

#if defined(BASE_UV_SET) || defined(SHADE_UV_SET) || defined(EMISSION_UV_SET)
#define HAS_UV
VARYING vec4 vUv;
#endif
#if defined(HULL_OBJECT) || defined(HULL_VIEW) || defined(HULL_CLIP)
#define HAS_HULL
#endif
#ifdef VERTEX_LIT
FLAT_VARYING int vPackedNormal;
#endif
FLAT_VARYING float vEdgeCode;
VARYING vec3 vNormal;  // In world space.
VARYING float vNdotL;  // N.L for the unnormalized vNormal.
VARYING vec3 vToEye;
VARYING vec3 vFromEye;  // In world axes.
VARYING float vDepth;
VARYING float vCurvature;
VARYING vec3 vSunNear, vSunFar, vSkyNear, vSkyFar;  // In the clip space of each cascade.
VARYING vec3 vSunFarBias, vSkyFarBias;  // The normal offset that vSunFar and vSkyFar include.
FLAT_VARYING int vBorderId;
VARYING vec4 vColor;  // The albedo; with VERTEX_TOON_COLORS the lit color; with VERTEX_LIT the final color.
#ifdef VERTEX_TOON_COLORS
VARYING vec3 vShade;
#endif

#define SELECT_UV(uvSets, setIndex) (setIndex == 0 ? uvSets.xy : uvSets.zw)
#define SAMPLE_TEXTURE(image, transform, uv) texture(image, (transform * vec3(uv, 1.0)).xy)
