#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

#include <glm/glm.hpp>

namespace celview {

using glm::dmat3;
using glm::dmat4;
using glm::dvec2;
using glm::dvec3;
using glm::dvec4;
using glm::ivec2;
using glm::mat3;
using glm::mat4;
using glm::u8vec4;
using glm::vec2;
using glm::vec3;
using glm::vec4;

inline constexpr double kInfinity = std::numeric_limits<double>::infinity();

/// An axis-aligned bounding box, empty until a point or a box is added.
struct Box {
    dvec3 min{kInfinity};
    dvec3 max{-kInfinity};

    bool empty() const { return min.x > max.x; }
    dvec3 center() const { return (min + max) / 2.0; }
    dvec3 size() const { return max - min; }
    double radius() const { return glm::length(size()) / 2; }
    dvec3 getCorner(int i) const {
        return {(i & 1) != 0 ? max.x : min.x, (i & 2) != 0 ? max.y : min.y, (i & 4) != 0 ? max.z : min.z};
    }

    std::vector<dvec3> getCorners() const {
        std::vector<dvec3> points;
        for (int i = 0; i < 8 && !empty(); ++i) points.push_back(getCorner(i));
        return points;
    }

    void add(const dvec3& point) { add(Box{point, point}); }
    void add(const Box& other) {
        min = glm::min(min, other.min);
        max = glm::max(max, other.max);
    }

    Box expandBy(const dvec3& margin) const { return {min - margin, max + margin}; }
    Box translateBy(const dvec3& offset) const { return {min + offset, max + offset}; }
    /// The Minkowski sum: the bounds of `other` translated by every point of this box.
    Box computeMinkowskiSum(const Box& other) const {
        return empty() || other.empty() ? Box{} : Box{min + other.min, max + other.max};
    }
    Box transformBy(const dmat4& matrix) const {
        Box result;
        for (int i = 0; i < 8 && !empty(); ++i) result.add(dvec3(matrix * dvec4(getCorner(i), 1)));
        return result;
    }
    bool intersects(const Box& other) const {
        return glm::all(glm::lessThanEqual(min, other.max)) && glm::all(glm::lessThanEqual(other.min, max));
    }
};

template <class Vector>
auto getMaxComponent(const Vector& v) {
    auto result = v[0];
    for (int i = 1; i < Vector::length(); ++i) result = std::max(result, v[i]);
    return result;
}

template <class Vector>
bool isFinite(const Vector& v) {
    return !glm::any(glm::isnan(v)) && !glm::any(glm::isinf(v));
}

/// Returns `v` normalized, or `fallback` if its length is zero or not finite.
template <class Vector>
Vector normalizeOr(const Vector& v, const Vector& fallback) {
    const auto length = glm::length(v);
    return length > 0 && std::isfinite(length) ? v / length : fallback;
}

/// The interior angle at vertex `a` of a triangle, in radians.
inline float computeVertexAngle(const vec3& a, const vec3& b, const vec3& c) {
    return std::acos(glm::clamp(glm::dot(normalizeOr(b - a, vec3(0)), normalizeOr(c - a, vec3(0))), -1.0F, 1.0F));
}

/// The normal matrix of `linear`: its inverse transpose up to a positive factor. Computed from cofactors, so the result
/// is also defined for a singular matrix.
template <class T>
glm::mat<3, 3, T> computeNormalMatrix(const glm::mat<3, 3, T>& linear) {
    const glm::mat<3, 3, T> cofactors{glm::cross(linear[1], linear[2]), glm::cross(linear[2], linear[0]),
                                      glm::cross(linear[0], linear[1])};
    const T norm = glm::length(cofactors[0]) + glm::length(cofactors[1]) + glm::length(cofactors[2]);
    return norm > 0 ? cofactors / (glm::dot(linear[0], cofactors[0]) < 0 ? -norm : norm) : cofactors;
}

/// The length of the longest column of `linear`.
inline double computeMaxAxisScale(const dmat3& linear) {
    return std::max({glm::length(linear[0]), glm::length(linear[1]), glm::length(linear[2])});
}

/// The power of two nearest to `scale`, as an exponent. Scales that differ from 1 by rounding share the exponent 0.
inline int getScaleOctave(double scale) {
    return std::ilogb(scale * std::sqrt(2.0));
}

/// A counter-clockwise rotation about `axis` (0, 1 or 2). Multiples of 90 degrees are exact, so that rotated tiles have
/// no gaps.
inline dmat3 makeAxisRotation(int axis, double degrees) {
    const double reducedDegrees = std::fmod(degrees, 360.0);
    dvec2 cosSin{std::cos(glm::radians(reducedDegrees)), std::sin(glm::radians(reducedDegrees))};
    if (std::fmod(reducedDegrees, 90.0) == 0) cosSin = glm::round(cosSin);
    const int u = (axis + 1) % 3;
    const int v = (axis + 2) % 3;
    dmat3 result(1);
    result[u][u] = result[v][v] = cosSin.x;
    result[u][v] = cosSin.y;
    result[v][u] = -cosSin.y;
    return result;
}

inline dmat4 makeAffineMatrix(const dmat3& linear, const dvec3& translation) {
    dmat4 result(linear);
    result[3] = dvec4(translation, 1);
    return result;
}

inline dmat3 makeScaleMatrix(const dvec3& scale) {
    return {scale.x, 0, 0, 0, scale.y, 0, 0, 0, scale.z};
}

/// Quantizes each channel of `color` from [0, 1] to 8 bits.
inline u8vec4 packUnorm8(const vec4& color) {
    return {glm::clamp(color, 0.0F, 1.0F) * 255.0F + 0.5F};
}

inline vec4 unpackUnorm8(const u8vec4& color) {
    return vec4(color) / 255.0F;
}

}  // namespace celview
