// The transform of the tile or the object that is being drawn. See TileInstance and ObjectInstance.
#include "lib/noise.glsl"
#include "shared/vertex_format.glsl"

uniform ivec2 borderIdTerms;

#ifdef OBJECTS
layout(location = ATTRIBUTE_INSTANCE) in ivec2 objectIndexAndPoseTexel;
layout(location = ATTRIBUTE_OBJECT_ERROR_AND_SCALE) in vec4 translationErrorAndScale;
layout(location = ATTRIBUTE_OBJECT_ROWS) in mat3x4 objectRows;
uniform vec3 objectOrigin;

vec3 transformInstanceVector(vec3 vector) {
    return vector * mat3(objectRows);
}

// Returns the position in the space of clipFromLocal.
vec3 transformInstancePosition(vec3 position) {
    vec3 translation = vec3(objectRows[0].w, objectRows[1].w, objectRows[2].w) - objectOrigin;
    return transformInstanceVector(position) + (translation + translationErrorAndScale.xyz);
}

// Multiplies by the cofactor matrix, which is also defined for a scale of zero. The result is not normalized.
vec3 transformInstanceNormal(vec3 normal) {
    mat3 rows = mat3(objectRows) / max(translationErrorAndScale.w, 1e-30);
    mat3 cofactors = mat3(cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1]));
    return (dot(rows[0], cofactors[0]) < 0.0 ? -normal : normal) * cofactors;
}

// World units per unit of component size.
float getInstanceScale() {
    return translationErrorAndScale.w;
}

int getBorderId() {
    return borderIdTerms.x + borderIdTerms.y * objectIndexAndPoseTexel.x;
}
#else
layout(location = ATTRIBUTE_INSTANCE) in ivec4 tile;
uniform ivec2 originCell;
uniform float cellScale;

// A tile's normals are in world space.
vec3 transformInstanceVector(vec3 vector) {
    return vector;
}

vec3 transformInstancePosition(vec3 position) {
    vec2 cell = vec2(tile.xy - originCell);
    return position + vec3(cell.x + 0.5 * float(tile.w & 1), intBitsToFloat(tile.z), cell.y);
}

vec3 transformInstanceNormal(vec3 normal) {
    return normal;
}

float getInstanceScale() {
    return cellScale;
}

int getBorderId() {
#ifdef TILE_BORDERS
    return (tile.w >> 1) + int(hashCell(ivec3(tile.x, int(intBitsToFloat(tile.z) * 64.0), tile.y)));
#else
    return borderIdTerms.x + borderIdTerms.y * (tile.w >> 1);
#endif
}
#endif
