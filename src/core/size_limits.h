#pragma once

#include <cstddef>

namespace celview {

inline constexpr size_t kMaxJsonDepth = 64;
inline constexpr size_t kMaxTextBytes = size_t{1} << 30;
inline constexpr size_t kMaxCells = 64'000'000;
inline constexpr size_t kMaxModelTriangles = 50'000'000;
inline constexpr int kMaxImageDimension = 16384;

}  // namespace celview
