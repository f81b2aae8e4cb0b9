uniform sampler2D labelTexture;  // Straight alpha, top row first.
uniform vec2 labelOrigin;        // The bottom-left corner of the label, in pixels.

out vec4 outColor;

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy - labelOrigin);
    vec4 color = texelFetch(labelTexture, ivec2(texel.x, textureSize(labelTexture, 0).y - 1 - texel.y), 0);
    outColor = vec4(color.rgb, 1.0) * color.a;
}
