#include "app/kit_analysis/piece_metrics.h"

namespace celview {

void PieceMetrics::addModel(const Model& model, const dmat4& transform) {
    model.forEachDrawnPart([&](const ModelPart& part, const dmat4& modelFromPart) {
        const dmat4 pieceFromPart = transform * modelFromPart;
        const double winding = glm::determinant(pieceFromPart) < 0 ? -0.5 : 0.5;
        for (size_t i = 0; i < part.indices.size(); i += 3) {
            const auto getPosition = [&](size_t k) {
                return dvec3(pieceFromPart * dvec4(model.vertices[part.firstVertex + part.indices[i + k]].position, 1));
            };
            projectedArea +=
                glm::max(winding * glm::cross(getPosition(1) - getPosition(0), getPosition(2) - getPosition(0)), 0.0);
            for (const dvec3& point : {getPosition(0), getPosition(1), getPosition(2)}) {
                bounds.add(point);
                diagonalBounds.add(dvec3(point.x + point.z, point.x - point.z, 0));
            }
        }
    });
}

PieceMetrics::PieceClass PieceMetrics::classify() const {
    if (bounds.empty()) return PieceClass::Prop;
    const dvec3 size = bounds.size();
    const double length = size[getLongAxis()];
    const double width = size[2 - getLongAxis()];
    const double coverage = projectedArea.y / (length * width);
    // `coverage` well above 1 indicates stacked surfaces, such as foliage or shelves.
    const bool hasCorners = std::min(diagonalBounds.size().x, diagonalBounds.size().y) > 0.88 * (length + width);
    if (hasCorners && std::abs(length / width - 1) < 0.01 && coverage > 0.97 && coverage < 1.6) return PieceClass::Slab;
    if (std::abs(length / width - 2 / std::sqrt(3.0)) < 0.003 && coverage > 0.73 && coverage < 0.8)
        return PieceClass::Hexagon;
    return width < 0.35 * length && size.y > 0.5 * length && projectedArea[2 - getLongAxis()] > 0.9 * length * size.y
               ? PieceClass::Wall
               : PieceClass::Prop;
}

}  // namespace celview
