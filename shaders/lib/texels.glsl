// Reads the floats and matrices that geometry/texel_array.h stores in a buffer texture.

vec4 fetchFloats(usamplerBuffer texels, int index) {
    return uintBitsToFloat(texelFetch(texels, index));
}

// The rows of an affine matrix: multiply a point by it from the left.
mat3x4 fetchRows(usamplerBuffer texels, int index) {
    return mat3x4(fetchFloats(texels, index), fetchFloats(texels, index + 1), fetchFloats(texels, index + 2));
}

mat3 fetchColumns(usamplerBuffer texels, int index) {
    return mat3(fetchRows(texels, index));
}

vec3 normalizeOrZero(vec3 vector) {
    return vector * inversesqrt(max(dot(vector, vector), 1e-30));
}
