// An X-rayed object writes its inverse depth, and the color to show where it is occluded, to the X-ray buffer.
#include "lib/mesh_fragment.glsl"

// Premultiplied, so an alpha of zero blends additively.
vec4 computeXrayColor(vec3 normal) {
#if defined(XRAY_ADD) || defined(XRAY_BLEND)
    vec4 source =
        min(material_xray_color * material_xray_brightness.x * computeFresnel(normal, material_xray_power.x), 1.0);
#elif defined(XRAY_SOLID)
    vec4 source = material_xray_color;
#else
    vec4 source = vec4(0.0);
#endif
#ifdef XRAY_ADD
    return vec4(source.rgb, 0.0);
#else
    return vec4(source.rgb, 1.0) * source.a;
#endif
}
