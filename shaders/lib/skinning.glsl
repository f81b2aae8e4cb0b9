// Morph targets and linear blend skinning, as in glTF 2.0, section 3.7. See Skin.
#include "lib/texels.glsl"
#include "shared/instance_layout.glsl"

#ifdef SKINNING
uniform usamplerBuffer skinTexels;
uniform usamplerBuffer poseTexels;
uniform int morphWeightTexel;

// `poseTexel` is the first texel of the object's pose.
void applySkin(inout vec3 position, inout vec3 normal, int poseTexel) {
    int vertexTexel = gl_VertexID * TEXELS_PER_SKINNED_VERTEX;
#ifdef MORPH_TARGETS
    ivec2 offsetRange = ivec2(texelFetch(skinTexels, vertexTexel + VERTEX_MORPH_RANGE_TEXEL).xy);
    for (int i = offsetRange.x; i < offsetRange.y; i += TEXELS_PER_MORPH_OFFSET) {
        vec4 offset = fetchFloats(skinTexels, i);
        float weight = fetchFloats(poseTexels, poseTexel + morphWeightTexel + int(offset.w)).x;
        position += weight * offset.xyz;
#ifndef HULL_PASS
        // A hull normal is shared by all vertices at its position, whose normal offsets differ.
        normal += weight * fetchFloats(skinTexels, i + MORPH_NORMAL_TEXEL).xyz;
#endif
    }
#endif
    ivec4 boneTexels = poseTexel + ivec4(texelFetch(skinTexels, vertexTexel)) * TEXELS_PER_BONE;
    vec4 weights = fetchFloats(skinTexels, vertexTexel + VERTEX_WEIGHTS_TEXEL);
    vec3 positionSum = vec3(0.0);
    vec3 normalSum = vec3(0.0);
    for (int i = 0; i < 4 && weights.x != 0.0; ++i) {
        positionSum += weights.x * (vec4(position, 1.0) * fetchRows(poseTexels, boneTexels.x));
        normalSum += weights.x * (fetchColumns(poseTexels, boneTexels.x + BONE_NORMAL_TEXEL) * normal);
        weights = weights.yzwx;
        boneTexels = boneTexels.yzwx;
    }
    position = positionSum;
    normal = normalizeOrZero(normalSum);
}
#endif
