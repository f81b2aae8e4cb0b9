#pragma once

#include <span>

#include "render/software/surface_sample.h"

namespace celview {

/// The far-plane value and the bias of inverse depth, as `ScreenProjector` defines it, for one view.
struct DepthParams {
    float farPlaneInverseDepth;
    /// One step of a vertex's depth bias subtracts x * inverseDepth + y.
    vec2 depthBiasStep;
    /// Slope-scaled depth bias, in pixels, away from the eye.
    float slopeBias = 0;
};

/// Finds the nearest triangle at each pixel of one bin, which is sized to fit a core's cache.
/// Pixel coordinates are relative to the bin's origin.
class BinRasterizer {
public:
    static constexpr ivec2 kSize{384, 256};

    void reset(ivec2 origin, ivec2 size, const DepthParams& depthParams);
    /// The bin's origin in image coordinates.
    ivec2 origin() const { return origin_; }
    ivec2 size() const { return size_; }

    /// Returns whether any triangle passed the depth test. Occlusion culling works best in front-to-back order.
    bool draw(const MeshletInstance& instance);

    /// Writes a span of one row, starting at `origin`, whose x must be a multiple of 8.
    void resolve(ivec2 origin, std::span<SurfaceSample> samples) const;
    void resolve(ivec2 origin, std::span<float> inverseDepth) const;

private:
    struct ProjectedVertex {
        /// See `ScreenProjector::project`.
        vec4 position;
        /// This vertex's contribution to a triangle's pixel bounds: (minX, minY, -maxX, -maxY).
        Int4 bounds;
    };
    /// Eight pixels of a row.
    struct alignas(32) Cell {
        Float8 inverseDepth;
        /// Indices into `interpolants_`.
        Int8 triangleIds;
    };

    bool isOccluded(const ScreenBounds& screenBounds) const;
    ProjectedVertex makeProjectedVertex(const vec4& projected) const;
    void drawTriangle(const MeshletInstance& instance, size_t firstIndex, Int4 bounds);
    bool fillTriangle(const PlaneEquations<Float4>& edges, const vec3& inverseDepth, ivec2 minPixel, ivec2 maxPixel);

    static constexpr int kLaneCount = 8;
    static constexpr int kCellsPerRow = kSize.x / kLaneCount;
    ivec2 origin_{0};
    ivec2 size_{0};
    DepthParams depthParams_{};
    std::vector<Cell> cells_;
    std::vector<TriangleInterpolants> interpolants_;
    std::array<ProjectedVertex, 3 * Meshlet::kMaxTriangles> projectedVertices_{};
};

}  // namespace celview
