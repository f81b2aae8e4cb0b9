// Passes clip-space vertices through.
#include "shared/vertex_format.glsl"

layout(location = ATTRIBUTE_POSITION) in vec2 clipPosition;

void main() {
    gl_Position = vec4(clipPosition, 0.0, 1.0);
}
