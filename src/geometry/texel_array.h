#pragma once

#include <bit>

#include "core/math.h"
#include "geometry/shared_array.h"

namespace celview {

/// The contents of a buffer texture. Floats are stored as their bit patterns.
using TexelArray = SharedArray<glm::uvec4>;

/// Not `glm::floatBitsToUint`, which violates strict aliasing.
inline glm::uvec4 toTexel(const vec4& floats) {
    return std::bit_cast<glm::uvec4>(floats);
}

/// Appends the three rows of the affine `matrix`.
inline void appendRowTexels(std::vector<glm::uvec4>& texels, const glm::mat4x3& matrix) {
    const glm::mat3x4 rows = glm::transpose(matrix);
    for (int i = 0; i < 3; ++i) texels.push_back(toTexel(rows[i]));
}

/// Appends the three columns of `matrix`, each with `w`.
inline void appendColumnTexels(std::vector<glm::uvec4>& texels, const mat3& matrix, float w = 0) {
    for (int i = 0; i < 3; ++i) texels.push_back(toTexel(vec4(matrix[i], w)));
}

}  // namespace celview
