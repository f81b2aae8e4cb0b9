#pragma once

#include <span>

#include "core/math.h"

namespace celview {

enum class VertexWeighting {
    /// Each vertex has weight 1. With a face's area vector as the value, the sums are area-weighted normals.
    Uniform,
    /// The interior angle at the vertex, which makes the sums independent of the triangulation.
    Angle,
};

/// One face's contribution to averaged vertex normals: for each vertex i of `polygon`, adds `faceValue` times the
/// vertex's weight to `*findSum(i)`. A vertex for which `findSum` returns nullptr is skipped.
template <class Value, class FindSum>
void accumulateFaceAtVertices(std::span<const vec3> polygon, const Value& faceValue, VertexWeighting weighting,
                              const FindSum& findSum) {
    const size_t vertexCount = polygon.size();
    for (size_t i = 0; i < vertexCount; ++i) {
        Value* sum = findSum(i);
        if (sum == nullptr) continue;
        const float weight = weighting == VertexWeighting::Angle
                                 ? computeVertexAngle(polygon[i], polygon[(i + 1) % vertexCount],
                                                      polygon[(i + vertexCount - 1) % vertexCount])
                                 : 1;
        *sum += faceValue * weight;
    }
}

}  // namespace celview
