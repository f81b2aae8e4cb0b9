// Post-process anti-aliasing: blurs the corners of aliased edges.
uniform sampler2D aliasedImage;
uniform vec2 outputTexelSize;

out vec4 outColor;

vec4 fetchColor(float x, float y) {
    return textureLod(aliasedImage, (gl_FragCoord.xy + vec2(x, y)) * outputTexelSize, 0.0);
}

void main() {
    vec4 center = fetchColor(0.0, 0.0);
    vec4 laplacianX = fetchColor(-1.0, 0.0) + fetchColor(1.0, 0.0) - 2.0 * center;
    vec4 laplacianY = fetchColor(0.0, -1.0) + fetchColor(0.0, 1.0) - 2.0 * center;
    // An axis-aligned edge has contrast along one axis only, and is preserved. An aliased corner has contrast along
    // both.
    vec2 contrast = vec2(dot(abs(laplacianX), vec4(1.0)), dot(abs(laplacianY), vec4(1.0)));
    outColor = center +
               (laplacianX + laplacianY) * 0.17 * min(contrast.x, contrast.y) / max(max(contrast.x, contrast.y), 1e-3);
}
