// Flat faces whose lit and shadowed colors lib/surface_varyings.glsl computed per vertex.
#include "lib/mesh_fragment.glsl"
#include "lib/shadows.glsl"

layout(location = 0) out vec4 outColor;
layout(location = 1) out uvec4 outGBufferSample;

void main() {
#ifdef SHADOWS
    outColor = vec4(applyFog(mix(vShade, vColor.rgb, computeSunVisibility())), 1.0);
#else
    outColor = vec4(applyFog(vColor.rgb), 1.0);
#endif
    outGBufferSample = packGBufferSample(vPackedNormal);
}
