// Uniforms that mesh passes read per vertex. The deferred pass reads them per fragment, where llvmpipe reads a
// flat input many times faster than a uniform, so deferred.vert forwards them as flat varyings.
#include "lib/view_uniforms.glsl"

#ifdef VERTEX_STAGE
#define FORWARDED out
#else
#define FORWARDED in
#endif
flat FORWARDED vec3 fLightDirection, fLightColor, fAmbientColor, fMaterialColor, fShadeColor, fViewForward;
flat FORWARDED vec4 fMaterialScalars;
flat FORWARDED mat3x4 fSunNearFromEye, fSunFarFromEye;
flat FORWARDED vec2 fSunTexelWorldSizes;

#ifdef VERTEX_STAGE
void forwardUniforms() {
    fLightDirection = light_direction.xyz;
    fLightColor = light_color.rgb;
    fAmbientColor = light_ambient.rgb;
    fMaterialColor = material_color.rgb;
    fShadeColor = material_shade_color.rgb;
    fViewForward = viewForward;
    fMaterialScalars = vec4(material_steps.x, material_toon_effect.x, material_edge.x, material_shadows_gap.x);
    fSunNearFromEye = transpose(mat4x3(sunNearFromEye));
    fSunFarFromEye = transpose(mat4x3(sunFarFromEye));
    fSunTexelWorldSizes = sunTexelWorldSizes;
}
#else
#define light_direction fLightDirection
#define light_color fLightColor
#define light_ambient fAmbientColor
#define material_color vec4(fMaterialColor, 1.0)
#define material_shade_color fShadeColor
#define viewForward fViewForward
#define material_steps fMaterialScalars.xx
#define material_toon_effect fMaterialScalars.yy
#define material_edge fMaterialScalars.zz
#define material_shadows_gap fMaterialScalars.ww
#define sunNearFromEye mat4(transpose(fSunNearFromEye))
#define sunFarFromEye mat4(transpose(fSunFarFromEye))
#define sunTexelWorldSizes fSunTexelWorldSizes
#endif
