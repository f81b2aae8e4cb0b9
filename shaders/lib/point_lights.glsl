// Point lights, listed by a screen-space light grid or by a k-d tree.
#include "lib/mesh_fragment.glsl"
#include "shared/light_layout.glsl"

#ifdef POINT_LIGHTS
#ifdef LIGHT_TREE
// The nodes of a LightTree, then the lights, then the leaves' light indices, four per texel.
uniform usamplerBuffer lightTree;
uniform int firstLightTexel;
uniform int firstIndexTexel;

vec4 fetchLightTexel(int index) {
    return uintBitsToFloat(texelFetch(lightTree, index));
}

// The range of list entries for this fragment.
ivec2 findLightList() {
    uvec4 node = texelFetch(lightTree, 0);
    while (node.x != LIGHT_TREE_LEAF_AXIS) {
        float coordinate = node.x == 0u ? vFromEye.x : node.x == 1u ? vFromEye.y : vFromEye.z;
        node = texelFetch(lightTree, int(node.z) + (coordinate < uintBitsToFloat(node.y) ? 0 : 1));
    }
    return ivec2(node.zw);
}

const int ENTRY_STRIDE = 1;

int getLightTexelIndex(int entry) {
    return firstLightTexel + TEXELS_PER_LIGHT * int(texelFetch(lightTree, firstIndexTexel + (entry >> 2))[entry & 3]);
}
#else
// The list range of each screen tile, followed by the lists, which store the lights inline.
uniform sampler2D lightGrid;
uniform int lightGridColumnCount;

vec4 fetchLightTexel(int index) {
    return texelFetch(lightGrid, ivec2(index & (LIGHT_GRID_TEXTURE_WIDTH - 1), index >> LIGHT_GRID_TEXTURE_WIDTH_LOG2),
                      0);
}

ivec2 findLightList() {
    ivec2 tile = ivec2(gl_FragCoord.xy / float(SUPERSAMPLE_FACTOR * LIGHT_GRID_TILE_SIZE));
    return ivec2(fetchLightTexel(tile.y * lightGridColumnCount + tile.x).xy);
}

const int ENTRY_STRIDE = TEXELS_PER_LIGHT;

int getLightTexelIndex(int entry) {
    return entry;
}
#endif

// Adds point lights to the sun's `NdotL` before the ramp, so that they create no separate bands, and tints
// `lightColor`.
void addPointLights(vec3 normal, inout float NdotL, inout vec3 lightColor) {
    float weight = max(NdotL, 0.0) + 1e-3;
    lightColor *= weight;
    ivec2 entryRange = findLightList();
    for (int entry = entryRange.x; entry < entryRange.y; entry += ENTRY_STRIDE) {
        int texelIndex = getLightTexelIndex(entry);
        vec4 pointLight = fetchLightTexel(texelIndex);
        vec3 toLight = (pointLight.xyz - vFromEye) / pointLight.w;
        float normalizedDistance = length(toLight) + 1e-6;
        float attenuation =
            max(1.0 - normalizedDistance, 0.0) * smoothstep(-0.2, 0.2, dot(normal, toLight) / normalizedDistance);
        NdotL += 3.0 * attenuation;
        lightColor += fetchLightTexel(texelIndex + 1).rgb * attenuation;
        weight += attenuation;
    }
    lightColor /= weight;
    NdotL = min(NdotL, 1.0);
}
#endif
