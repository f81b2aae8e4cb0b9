// Packs four values in [0, 255] into one word, x in the lowest byte. Fractions are truncated.
int packBytes(vec4 values) {
    ivec4 bytes = ivec4(values);
    return bytes.x | bytes.y << 8 | bytes.z << 16 | bytes.w << 24;
}

vec4 unpackBytes(uint word) {
    return vec4(ivec4(word) >> ivec4(0, 8, 16, 24) & 255);
}

int packColor(vec4 color) {
    return packBytes(color * 255.0 + 0.5);
}
