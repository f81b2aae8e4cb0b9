// The vertex shader of all mesh passes.
#include "lib/surface_varyings.glsl"
#include "lib/hull.glsl"
#include "lib/mesh_transform.glsl"
#include "lib/skinning.glsl"
#include "shared/vertex_format.glsl"

layout(location = ATTRIBUTE_POSITION) in vec3 vertexPosition;
layout(location = ATTRIBUTE_NORMAL) in vec3 vertexNormal;
layout(location = ATTRIBUTE_UV) in vec4 uv;
layout(location = ATTRIBUTE_COLOR) in vec4 color;
layout(location = ATTRIBUTE_PACKED) in vec4 packedAttributes;  // Depth bias, component size, curvature, flags.

uniform mat4 clipFromLocal;
uniform mat4 eyeFromLocal;  // To world axes, relative to the eye.
uniform float depthBiasStep;
uniform sampler2D hullWidthTexture;
uniform mat3 hullWidthTransform;

// Depth must be identical across passes, which test against each other's depth.
invariant gl_Position;

void main() {
    vec3 position = vertexPosition;
    vec3 normal = vertexNormal;
    float componentSize =
        getInstanceScale() * decodeComponentSize(int(packedAttributes.y) << COMPONENT_SIZE_FRACTION_BITS);
#ifdef SKINNING
    applySkin(position, normal, objectIndexAndPoseTexel.y);
#endif
#ifdef MESH_TRANSFORM
    applyMeshTransform(position, normal, componentSize, int(packedAttributes.w));
#endif
    vec4 local = vec4(transformInstancePosition(position), 1.0);
    vec4 clip = clipFromLocal * local;
    vec3 worldNormal = normalizeOrZero(transformInstanceNormal(normal));
    vBorderId = getBorderId();
#ifdef HAS_UV
    vUv = uv;
#endif

#ifndef HAS_HULL
    vEdgeCode = encodeSurfaceEdgeCode(componentSize, int(packedAttributes.w), 1.0 / (pixelHeight * abs(clip.w)));
#else
    float width = material_hull_width.x;
#ifdef HULL_WIDTH_UV_SET
    width *= SAMPLE_TEXTURE(hullWidthTexture, hullWidthTransform, SELECT_UV(uv, HULL_WIDTH_UV_SET)).g;
#endif
    vEdgeCode = encodeEdgeCode(computeHullWidthPixels(clip, normal, width));
#ifdef HULL_PASS
    clip = extrudeHull(clip, normal, worldNormal, width);
#endif
#endif
    computeVaryings((eyeFromLocal * local).xyz, worldNormal, color, packedAttributes.z, componentSize);

    clip.z -= packedAttributes.x * depthBiasStep;
#ifndef DEPTH_ZERO_TO_ONE
    clip.z = 2.0 * clip.z - clip.w;
#endif
    gl_Position = clip;
}
