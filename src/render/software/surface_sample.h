#pragma once

#include "core/shader_constants.h"
#include "render/software/raster_draw.h"
#include "render/software/simd.h"

namespace celview {

namespace glsl {
#include "../../../shaders/software/surface_sample_layout.glsl"
}  // namespace glsl

/// The packed attributes of the nearest surface at a pixel, before shading. The file included above gives the layout.
using SurfaceSample = Int4;

/// The plane equations of values that are affine in screen space.
template <class Floats>
struct PlaneEquations {
    Floats perColumn;
    Floats perRow;
    Floats atOrigin;
};

/// Interpolates the surface samples of one triangle.
class alignas(32) TriangleInterpolants {
public:
    /// For pixels that no triangle covers.
    TriangleInterpolants() : attributes_{Float8{}, Float8{}, Float8{0, 0, 0, 1}} {}

    /// The first three lanes of `weights` are the barycentric coordinates divided by w. `depthBias` was subtracted from
    /// the triangle's inverse depth.
    TriangleInterpolants(const RasterDraw& rasterDraw, const std::array<const DrawVertex*, 3>& vertices,
                         const PlaneEquations<Float4>& weights, bool backFacing, float depthBias)
        : depthBias_(depthBias) {
        const DrawVertex& firstVertex = *vertices[0];
        const int size = scaleLogSize(firstVertex.componentSize, rasterDraw.componentScale);
        packedAttributes_ = Int4{rasterDraw.slot | firstVertex.depthBias << glsl::SAMPLE_DEPTH_BIAS_SHIFT |
                                     vertices[2]->flags << glsl::SAMPLE_FLAGS_SHIFT,
                                 size >> glsl::COMPONENT_SIZE_FRACTION_BITS, 0, 0};
        sizeFraction_ = size & glsl::SAMPLE_SIZE_FRACTION_MASK;
        const float normalScale = backFacing ? -kSnormMax : kSnormMax;
        const auto getAttributes = [&](const DrawVertex& vertex) {
            const vec3 normal = rasterDraw.faceted ? rasterDraw.computeFaceNormal(vertices)
                                                   : rasterDraw.computeWorldNormal(vertex.normal);
            const Int4 bytes{vertex.color.r, vertex.color.g, vertex.color.b, vertex.curvature};
            return __builtin_shufflevector(
                Float4{normal.x * normalScale, normal.y * normalScale, normal.z * normalScale, 1},
                __builtin_convertvector(bytes, Float4) + 0.5F, 0, 1, 2, 3, 4, 5, 6, 7);
        };
        const Float8 a = getAttributes(firstVertex);
        const auto matchesFirstVertex = [&](const DrawVertex* other) {
            return other->color == firstVertex.color && other->curvature == firstVertex.curvature;
        };
        isConstant_ = (rasterDraw.draw->materialKey().flatShaded || rasterDraw.faceted) &&
                      matchesFirstVertex(vertices[1]) && matchesFirstVertex(vertices[2]);
        if (isConstant_) {
            attributes_ = {Float8{}, Float8{}, a};
            return;
        }
        const Float8 b = getAttributes(*vertices[1]);
        const Float8 c = getAttributes(*vertices[2]);
        const auto interpolate = [&](Float4 vertexWeights) {
            return a * vertexWeights[0] + b * vertexWeights[1] + c * vertexWeights[2];
        };
        attributes_ = {interpolate(weights.perColumn), interpolate(weights.perRow), interpolate(weights.atOrigin)};
    }

    /// Whether all attributes except inverse depth are constant across the triangle.
    bool isConstant() const { return isConstant_; }

    /// Interpolates all attributes except inverse depth.
    SurfaceSample evaluateSample(float x, float y) const {
        const Float8 overW = attributes_.atOrigin + attributes_.perRow * y + attributes_.perColumn * x;
        constexpr Int8 kMin{-kSnormMax, -kSnormMax, -kSnormMax, 0, 0, 0, 0, 0};
        constexpr Int8 kMax{kSnormMax, kSnormMax, kSnormMax, 0, 255, 255, 255, 255};
        const Int8 quantizedAttributes =
            minLanes(maxLanes(__builtin_convertvector(overW * (1 / overW[3]), Int8), kMin), kMax);
        const Int4 bytes = __builtin_shufflevector(quantizedAttributes, quantizedAttributes, 4, 5, 6, 7);
        return __builtin_shufflevector(quantizedAttributes, quantizedAttributes, 0, 1, 2, 3)
                   << glsl::SAMPLE_NORMAL_SHIFT |
               bytes << glsl::SAMPLE_COLOR_SHIFT | __builtin_shufflevector(bytes, Int4{}, 4, 4, 3, 4) |
               packedAttributes_;
    }

    SurfaceSample packInverseDepth(SurfaceSample sample, float inverseDepth) const {
        sample[3] =
            (std::bit_cast<int32_t>(inverseDepth + depthBias_) & ~glsl::SAMPLE_SIZE_FRACTION_MASK) | sizeFraction_;
        return sample;
    }

private:
    static constexpr int kSnormMax = 32767;

    /// Multiplies the log-encoded `componentSize` by `scale`, and adds fractional bits. The encoding is the top bits
    /// of a float.
    static int scaleLogSize(int componentSize, float scale) {
        constexpr int kBias = glsl::COMPONENT_SIZE_FLOAT_BIAS;
        constexpr int kShift = glsl::COMPONENT_SIZE_FLOAT_SHIFT;
        constexpr int kFractionBits = glsl::COMPONENT_SIZE_FRACTION_BITS;
        const float size = std::bit_cast<float>((componentSize + kBias) << kShift) * scale;
        const int roundedCode = ((std::bit_cast<int32_t>(size) >> (kShift - kFractionBits - 1)) + 1) >> 1;
        return std::clamp(roundedCode - (kBias << kFractionBits), 0, (256 << kFractionBits) - 1);
    }

    /// The normal, 1, the color and the curvature, each divided by w.
    PlaneEquations<Float8> attributes_;
    Int4 packedAttributes_{};
    float depthBias_ = 0;
    int sizeFraction_ = 0;
    bool isConstant_ = true;
};

}  // namespace celview
