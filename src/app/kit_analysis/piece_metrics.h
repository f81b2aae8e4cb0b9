#pragma once

#include "assets/model.h"

namespace celview {

/// The bounds and projected areas of a piece, which `classify` uses.
struct PieceMetrics {
    enum class PieceClass {
        Prop,
        /// Fills a square footprint in the top view, like a floor or a block.
        Slab,
        /// Fills a hexagonal footprint in the top view.
        Hexagon,
        /// Thin and vertical, and fills its bounds in the side view.
        Wall
    };

    void addModel(const Model& model, const dmat4& transform);

    PieceClass classify() const;
    bool isFlat() const { return bounds.size().y < 0.3 * std::min(bounds.size().x, bounds.size().z); }
    /// Returns the horizontal axis (0 or 2) of maximum extent. For a hexagon, the axis passes through two vertices.
    int getLongAxis() const { return bounds.size().x >= bounds.size().z ? 0 : 2; }

    Box bounds;
    /// The bounds of x + z and x - z, which distinguish a square from a circle.
    Box diagonalBounds;
    /// The area of the triangles that face +X, +Y and +Z, projected along that axis.
    dvec3 projectedArea{0};
};

}  // namespace celview
