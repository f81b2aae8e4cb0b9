#include "geometry/triangle_intersection.h"

#include <vector>

namespace celview {

double computeIntersectionArea(const std::array<dvec3, 3>& a, const std::array<dvec3, 3>& b, const dvec3& normal) {
    // Sutherland-Hodgman: clip `a` against each edge of `b`.
    std::vector<dvec3> polygon(a.begin(), a.end());
    for (size_t edge = 0; edge < 3; ++edge) {
        const dvec3 inwardNormal = glm::cross(b[(edge + 1) % 3] - b[edge], normal);
        std::vector<dvec3> clippedPolygon;
        for (size_t i = 0; i < polygon.size(); ++i) {
            const dvec3& from = polygon[i];
            const dvec3& to = polygon[(i + 1) % polygon.size()];
            const double fromDistance = glm::dot(from - b[edge], inwardNormal);
            const double toDistance = glm::dot(to - b[edge], inwardNormal);
            if (fromDistance >= 0) clippedPolygon.push_back(from);
            if (fromDistance * toDistance < 0)
                clippedPolygon.push_back(glm::mix(from, to, fromDistance / (fromDistance - toDistance)));
        }
        polygon = std::move(clippedPolygon);
    }
    double doubleArea = 0;
    for (size_t i = 2; i < polygon.size(); ++i)
        doubleArea += glm::dot(glm::cross(polygon[i - 1] - polygon[0], polygon[i] - polygon[0]), normal);
    return std::abs(doubleArea) / 2;
}

}  // namespace celview
