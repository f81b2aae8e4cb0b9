// Reconstructs the varyings and the depth of a fragment from the CPU rasterizer's SurfaceSample.
#define SOFTWARE_VISIBILITY
#include "shared/vertex_format.glsl"
#include "software/surface_sample_layout.glsl"
#include "software/uniform_varyings.glsl"
#include "lib/surface_varyings.glsl"

// The ray from the eye to this pixel: at depth 1 in perspective, at depth 0 in an orthographic view.
noperspective FORWARDED vec3 fViewRay;
flat FORWARDED vec4 fDepthFromInverseDepth;  // xy: scale and offset. zw: the same for one step of depth bias.
flat FORWARDED vec4 fViewParams;             // The near and far planes, 1 / near, and pixels per world unit at w = 1.
flat FORWARDED ivec2 fRowLengthAndSlot;

#ifdef FRAGMENT_STAGE
uniform usamplerBuffer surfaceSamples;

// Sets the varyings and gl_FragDepth.
void loadSurfaceSample() {
    ivec4 words = ivec4(texelFetch(surfaceSamples, int(gl_FragCoord.y) * fRowLengthAndSlot.x + int(gl_FragCoord.x)));
    float normalizedInverseDepth = intBitsToFloat(words.w & ~SAMPLE_SIZE_FRACTION_MASK);
#ifdef ORTHOGRAPHIC
    sampleInverseDepth = normalizedInverseDepth;
    vec3 fromEye = fViewRay + viewForward * mix(fViewParams.y, fViewParams.x, normalizedInverseDepth);
    float pixelsPerUnit = fViewParams.w;
#else
    sampleInverseDepth = normalizedInverseDepth * fViewParams.z;
    vec3 fromEye = fViewRay / sampleInverseDepth;
    float pixelsPerUnit = fViewParams.w * sampleInverseDepth;
#endif
    vec3 normal = vec3(words.xyz >> SAMPLE_NORMAL_SHIFT);
    normal *= inversesqrt(max(dot(normal, normal), 1.0));
    float componentSize =
        (fViewParams.y - fViewParams.x) *
        decodeComponentSize((words.y & 255) << COMPONENT_SIZE_FRACTION_BITS | (words.w & SAMPLE_SIZE_FRACTION_MASK));
    vEdgeCode = encodeSurfaceEdgeCode(componentSize, words.x >> SAMPLE_FLAGS_SHIFT, pixelsPerUnit);
    computeVaryings(fromEye, normal, vec4(vec3(words.xyz >> SAMPLE_COLOR_SHIFT & 255) / 255.0, 1.0),
                    float(words.z & 255), componentSize);
    float planeDistancePixels = (abs(dot(normal, dFdx(fromEye))) + abs(dot(normal, dFdy(fromEye)))) * pixelsPerUnit;
    quadContinuity = float(dot(fwidth(normal), vec3(1.0)) < 0.25 && planeDistancePixels < 3.0);

    normalizedInverseDepth -= float(words.x >> SAMPLE_DEPTH_BIAS_SHIFT & SAMPLE_DEPTH_BIAS_MASK) *
                              (fDepthFromInverseDepth.z * normalizedInverseDepth + fDepthFromInverseDepth.w);
    // Samples of another slot, and empty samples, fail the depth test.
    gl_FragDepth = (words.x & SAMPLE_SLOT_MASK) == fRowLengthAndSlot.y
                       ? normalizedInverseDepth * fDepthFromInverseDepth.x + fDepthFromInverseDepth.y
                       : 0.0;
}
#endif
