// Transforms a vertex of an instanced mesh to the local space of its object or tile. See MeshTransform.
#include "lib/texels.glsl"
#include "shared/instance_layout.glsl"
#include "shared/vertex_format.glsl"

#ifdef MESH_TRANSFORM
uniform usamplerBuffer nodeTexels;
uniform ivec2 nodeRange;  // The first node, and the count. Each tile or object is drawn once for each node.

// `flags` holds the DrawVertex flags.
void applyMeshTransform(inout vec3 position, inout vec3 normal, inout float componentSize, int flags) {
    int nodeTexel = (nodeRange.x + gl_InstanceID % nodeRange.y) * TEXELS_PER_NODE;
    position = vec4(position, 1.0) * fetchRows(nodeTexels, nodeTexel);
    componentSize *= fetchFloats(nodeTexels, nodeTexel + NODE_NORMAL_TEXEL).w;
#ifdef HULL_PASS
    // Scaling a box leaves its face normals unchanged, so their mean at a sharp corner must only rotate.
    mat3 normalTransform = fetchColumns(nodeTexels, nodeTexel + NODE_MODEL_NORMAL_TEXEL);
    if ((flags & VERTEX_FLAG_SHARP_CORNER) != 0)
        normalTransform = mat3(normalizeOrZero(normalTransform[0]), normalizeOrZero(normalTransform[1]),
                               normalizeOrZero(normalTransform[2]));
    normal = fetchColumns(nodeTexels, nodeTexel + NODE_PIECE_TEXEL) * normalizeOrZero(normalTransform * normal);
#else
    normal = normalizeOrZero(fetchColumns(nodeTexels, nodeTexel + NODE_NORMAL_TEXEL) * normal);
#endif
}
#endif
