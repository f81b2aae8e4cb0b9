// Deferred shading of the screen tiles whose visibility the CPU rasterizer resolved.
#include "software/surface_sample.glsl"

layout(location = ATTRIBUTE_POSITION) in vec2 clipPosition;

uniform mat3 rayFromClip;
uniform vec4 depthFromInverseDepth;
uniform vec2 clipPlanes;
uniform float pixelHeight;
uniform int samplesPerRow;
uniform int slot;

void main() {
    forwardUniforms();
    fViewRay = rayFromClip * vec3(clipPosition, 1.0);
    fDepthFromInverseDepth = depthFromInverseDepth;
    fViewParams = vec4(clipPlanes, 1.0 / clipPlanes.x, 1.0 / pixelHeight);
    fRowLengthAndSlot = ivec2(samplesPerRow, slot);
    gl_Position = vec4(clipPosition, 0.5, 1.0);
}
