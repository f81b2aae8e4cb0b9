#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "core/math.h"

/// Compiles a function and its callees a second time for AVX2. The dynamic loader selects the version.
#if defined(__x86_64__) && defined(__ELF__) && !defined(__clang__)
#define CELVIEW_SIMD_CLONES __attribute__((flatten, target_clones("arch=x86-64-v3", "default")))
#else
#define CELVIEW_SIMD_CLONES
#endif

namespace celview {

/// SIMD vectors. A comparison yields an integer mask with all bits set or clear in each lane.
using Float4 = float __attribute__((vector_size(16)));
using Int4 = int32_t __attribute__((vector_size(16)));
using Float8 = float __attribute__((vector_size(32)));
using Int8 = int32_t __attribute__((vector_size(32)));

inline Float4 toFloat4(const vec4& values) {
    return Float4{values.x, values.y, values.z, values.w};
}

/// `minLanes` and `maxLanes` return `b` in lanes where `a` is NaN.
template <class Floats>
Floats minLanes(const Floats& a, const Floats& b) {
    return a < b ? a : b;
}

template <class Floats>
Floats maxLanes(const Floats& a, const Floats& b) {
    return a > b ? a : b;
}

inline Float4 absLanes(Float4 values) {
    return maxLanes(values, -values);
}

inline Int4 ceilLanes(Float4 values) {
    const Int4 truncated = __builtin_convertvector(values, Int4);
    return truncated - (__builtin_convertvector(truncated, Float4) < values);
}

inline bool anyLane(const Int8& mask) {
    const auto words = std::bit_cast<std::array<uint64_t, 2>>(__builtin_shufflevector(mask, mask, 0, 1, 2, 3) |
                                                              __builtin_shufflevector(mask, mask, 4, 5, 6, 7));
    return (words[0] | words[1]) != 0;
}

}  // namespace celview
