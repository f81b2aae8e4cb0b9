#pragma once

#include "render/software/meshlets.h"
#include "world/screen_projection.h"

namespace celview {

/// The rasterizer's per-draw state.
struct RasterDraw {
    const DrawCommand* draw;
    ScreenProjector projector;
    /// The 1-based index of the draw's `Rasterizer::MaterialCoverage`; 0 for depth-only rasterization.
    int slot;
    bool mirrored;
    bool doubleSided;
    bool faceted;
    /// Unset for tiles, whose normals are already in world space.
    std::optional<mat3> worldFromNormal;
    mat3 worldFromLocal;
    /// Converts a vertex's component size to a fraction of the view's depth range.
    float componentScale;

    vec3 computeWorldNormal(const vec3& normal) const {
        return worldFromNormal ? normalizeOr(*worldFromNormal * normal, vec3(0)) : normal;
    }
    vec3 computeFaceNormal(const std::array<const DrawVertex*, 3>& vertices) const {
        const auto computeEdgeDirection = [&](size_t i) {
            return normalizeOr(worldFromLocal * (vertices[i]->position - vertices[0]->position), vec3(0));
        };
        return normalizeOr(glm::cross(computeEdgeDirection(mirrored ? 2 : 1), computeEdgeDirection(mirrored ? 1 : 2)),
                           vec3(0));
    }
};

/// One instance of a meshlet.
struct MeshletInstance {
    const RasterDraw* rasterDraw;
    const Meshlet* meshlet;
    vec3 offset;
    /// The meshlet's screen bounds, clipped to the bin.
    ScreenBounds screenBounds;
};

}  // namespace celview
