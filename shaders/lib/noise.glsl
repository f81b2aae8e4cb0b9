uint hashUint(uint x) {
    x = (x ^ x >> 16) * 0x2c1b3c6du;
    x = (x ^ x >> 13) * 0x297a2d39u;
    return x ^ x >> 16;
}

uint hashCell(ivec3 cell) {
    return hashUint(uint(cell.x) + hashUint(uint(cell.y) + hashUint(uint(cell.z))));
}

vec2 hashToVec2(ivec2 cell, int seed) {
    uint bits = hashCell(ivec3(cell, seed));
    return vec2(bits & 0xffffu, bits >> 16) / 32767.5 - 1.0;
}

// 2D value noise: two values in [-1, 1], with a lattice spacing of 1.
vec2 sampleValueNoise(vec2 point, int seed) {
    ivec2 cell = ivec2(floor(point));
    vec2 t = smoothstep(0.0, 1.0, fract(point));
    return mix(mix(hashToVec2(cell, seed), hashToVec2(cell + ivec2(1, 0), seed), t.x),
               mix(hashToVec2(cell + ivec2(0, 1), seed), hashToVec2(cell + ivec2(1, 1), seed), t.x), t.y);
}
