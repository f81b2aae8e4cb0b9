#pragma once

// Per-variant tile data for hidden-face removal.

#include "geometry/mesh.h"

namespace celview {

/// One bit for each planar face of a tile.
using FaceMask = uint32_t;

/// The planar faces of a tile that its neighbors cover.
struct FaceOcclusion {
    /// Fully covered by a watertight component, and therefore invisible.
    FaceMask occluded = 0;
    /// Partially covered by a horizontal neighbor. These faces are drawn with a depth bias, to prevent z-fighting where
    /// one ends flush with a floor or a wall.
    FaceMask partiallyCovered = 0;

    FaceOcclusion& operator|=(const FaceOcclusion& other) {
        occluded |= other.occluded;
        partiallyCovered |= other.partiallyCovered;
        return *this;
    }
    auto operator<=>(const FaceOcclusion&) const = default;
};

struct TileTriangle {
    static constexpr uint8_t kNoFace = 255;
    std::array<uint32_t, 3> indices{};
    /// `indices` after `Mesh::computePositionRemap`.
    std::array<uint32_t, 3> weldedIndices{};
    uint32_t submeshIndex = 0;
    uint8_t faceIndex = kNoFace;
    bool opaque = false;
    /// The triangle belongs to a closed opaque component, so its back face is invisible from outside.
    bool watertight = false;
    /// The triangle's back face is culled or invisible.
    bool oneSided = false;
};

/// Coplanar triangles of a tile with the same orientation.
struct PlanarFace {
    dvec3 normal{0};
    double distance = 0;
    double area = 0;
    std::vector<uint32_t> triangles;
};

/// The mesh of one tile variant, with the planar faces that its neighbors can occlude.
class TileMesh {
public:
    TileMesh(std::vector<MeshBuildDesc> pieces, const dvec3& cellSize);

    const Mesh& mesh() const { return mesh_; }
    const std::vector<TileTriangle>& triangles() const { return triangles_; }
    /// The bounds of the watertight triangles.
    const Box& watertightBounds() const { return watertightBounds_; }
    /// The faces with the largest area, at most as many as `FaceMask` has bits.
    const std::vector<PlanarFace>& faces() const { return faces_; }

    /// The mesh's vertices, followed by depth-biased copies of the vertices of `faces`.
    const SharedArray<DrawVertex>& vertices() const { return vertices_; }
    /// The indices of `triangle` into `vertices`, with the depth bias that `occlusion` requires.
    std::array<uint32_t, 3> getBiasedIndices(const TileTriangle& triangle, const FaceOcclusion& occlusion) const;
    static bool isInMask(FaceMask mask, const TileTriangle& triangle) {
        return triangle.faceIndex != TileTriangle::kNoFace && (mask >> triangle.faceIndex & 1) != 0;
    }

    /// The faces of this tile that `other` covers when it is positioned at `offset` in grid space.
    FaceOcclusion computeOcclusion(const TileMesh& other, const dvec3& offset) const;

    /// The mesh with the depth bias that `occlusion` requires and, unless `unculled`, without the occluded faces. The
    /// result is cached. Thread-safe.
    const LodChain& getLods(const FaceOcclusion& occlusion, bool unculled) const;

private:
    void markWatertightTriangles();
    void buildPlanarFaces();
    void addBiasedVertices();
    std::array<dvec3, 3> getPositions(const TileTriangle& triangle) const;

    Mesh mesh_;
    std::vector<TileTriangle> triangles_;
    Box watertightBounds_;
    std::vector<PlanarFace> faces_;
    SharedArray<DrawVertex> vertices_;
    /// For each vertex of a face, the index of its copy with depth bias 1; the next vertex has depth bias 2.
    std::vector<uint32_t> biasedIndices_;
    /// Lazy cache of `getLods`.
    mutable std::mutex lodsMutex_;
    mutable std::map<std::pair<FaceOcclusion, bool>, LodChain> lodsByOcclusion_;
};

}  // namespace celview
