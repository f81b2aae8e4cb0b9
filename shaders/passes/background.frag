uniform vec4 backgroundBottomColor;  // Premultiplied.
uniform vec4 backgroundColorPerRow;

out vec4 outColor;

void main() {
    outColor = backgroundBottomColor + backgroundColorPerRow * gl_FragCoord.y;
}
