#include "assets/obj/triangulate.h"

#include <algorithm>
#include <cassert>

namespace celview {
namespace {

double computeOrientation(const dvec2& a, const dvec2& b, const dvec2& c) {
    return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// Ear clipping over a ring of counter-clockwise points.
class EarClipper {
public:
    explicit EarClipper(std::vector<dvec2> points) : points_(std::move(points)), links_(points_.size()) {
        const auto count = static_cast<uint32_t>(points_.size());
        for (uint32_t i = 0; i < count; ++i) links_[i] = {(i + count - 1) % count, (i + 1) % count, false};
        for (uint32_t i = 0; i < count; ++i) {
            if (computeVertexOrientation(i) <= 0) reflexVertices_.push_back(i);
        }
        std::ranges::sort(reflexVertices_, {}, [&](uint32_t i) { return points_[i].x; });
    }

    void clipEars(std::vector<uint32_t>& triangles) {
        uint32_t vertex = 1;
        for (size_t remainingCount = points_.size(), failedAttempts = 0; remainingCount >= 3;) {
            const Link link = links_[vertex];
            // A full pass without an ear means that the polygon is degenerate or self-intersecting. Clip a collinear
            // vertex, else any vertex.
            const bool forceClip = failedAttempts >= 2 * remainingCount ||
                                   (failedAttempts >= remainingCount && computeVertexOrientation(vertex) == 0);
            if (remainingCount == 3 || forceClip || isEar(vertex)) {
                triangles.insert(triangles.end(), {link.previous, vertex, link.next});
                links_[link.previous].next = link.next;
                links_[link.next].previous = link.previous;
                links_[vertex].isClipped = true;
                --remainingCount;
                if (failedAttempts < 2 * remainingCount) failedAttempts = 0;
                // Skipping a vertex keeps triangles small, which shortens the search for reflex vertices in `isEar`.
                vertex = links_[link.next].next;
            } else {
                ++failedAttempts;
                vertex = link.next;
            }
        }
    }

private:
    struct Link {
        uint32_t previous;
        uint32_t next;
        bool isClipped;
    };

    double computeVertexOrientation(uint32_t i) const {
        return computeOrientation(points_[links_[i].previous], points_[i], points_[links_[i].next]);
    }

    bool isEar(uint32_t vertex) const {
        if (computeVertexOrientation(vertex) <= 0) return false;
        const dvec2& a = points_[links_[vertex].previous];
        const dvec2& b = points_[vertex];
        const dvec2& c = points_[links_[vertex].next];
        const auto [minX, maxX] = std::minmax({a.x, b.x, c.x});
        auto reflexVertex =
            std::ranges::lower_bound(reflexVertices_, minX, {}, [&](uint32_t i) { return points_[i].x; });
        for (; reflexVertex != reflexVertices_.end() && points_[*reflexVertex].x <= maxX; ++reflexVertex) {
            const dvec2& p = points_[*reflexVertex];
            // A bridge edge to a hole duplicates a vertex; the duplicate is not inside the ear.
            if (links_[*reflexVertex].isClipped || p == a || p == b || p == c) continue;
            if (computeOrientation(a, b, p) >= 0 && computeOrientation(b, c, p) >= 0 &&
                computeOrientation(c, a, p) >= 0)
                return false;
        }
        return true;
    }

    std::vector<dvec2> points_;
    std::vector<Link> links_;
    /// The non-convex vertices, sorted by x. Only a non-convex vertex can lie inside an ear.
    std::vector<uint32_t> reflexVertices_;
};

}  // namespace

dvec3 computeAreaVector(std::span<const vec3> polygon) {
    assert(polygon.size() >= 3);
    const dvec3 origin(polygon[0]);
    dvec3 sum(0);
    for (size_t i = 2; i < polygon.size(); ++i)
        sum += glm::cross(dvec3(polygon[i - 1]) - origin, dvec3(polygon[i]) - origin);
    return sum;
}

void triangulatePolygon(std::span<const vec3> polygon, std::vector<uint32_t>& triangles) {
    assert(polygon.size() >= 3);
    triangles.assign({0, 1, 2});
    if (polygon.size() == 3) return;
    const dvec3 normal = computeAreaVector(polygon);
    if (polygon.size() == 4) {
        // Split along diagonal 0-2, as modeling tools do, unless that diagonal lies outside the quad.
        const std::array<vec3, 3> secondTriangle{polygon[0], polygon[2], polygon[3]};
        const bool isDiagonalInside = glm::dot(computeAreaVector(polygon.first(3)), normal) > 0 &&
                                      glm::dot(computeAreaVector(secondTriangle), normal) > 0;
        if (isDiagonalInside) return triangles.assign({0, 1, 2, 0, 2, 3});
        return triangles.assign({0, 1, 3, 1, 2, 3});
    }
    // Project by dropping the dominant axis, which, unlike a rotation, keeps collinear points exactly collinear.
    const dvec3 absNormal = glm::abs(normal);
    int axis = absNormal.x > absNormal.y ? 0 : 1;
    if (absNormal.z > absNormal[axis]) axis = 2;
    std::vector<dvec2> points;
    for (const vec3& vertex : polygon) {
        const dvec3 offset = dvec3(vertex) - dvec3(polygon[0]);
        points.emplace_back(offset[(axis + 1) % 3], offset[(axis + 2) % 3] * (normal[axis] < 0 ? -1 : 1));
    }
    triangles.clear();
    EarClipper(std::move(points)).clipEars(triangles);
}

}  // namespace celview
