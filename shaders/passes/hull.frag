#include "lib/mesh_fragment.glsl"

layout(location = 0) out vec4 outColor;
layout(location = 1) out uvec4 outGBufferSample;

void main() {
    vec3 color = material_hull_color.rgb * mix(vec3(1.0), getBaseColor().rgb, material_hull_tint.x);
    outColor = vec4(applyFog(mix(color, grade_hull.rgb, grade_hull.a)), 1.0);
    outGBufferSample = packGBufferSample(packNormalAndEdgeCode(getUnitNormal(), vEdgeCode));
    applyAlphaTest(getBaseColor().a);
}
