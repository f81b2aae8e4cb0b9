#include "geometry/edge_collapse.h"

#include <algorithm>
#include <cassert>

namespace celview {
namespace {

constexpr float kRejectedCost = std::numeric_limits<float>::infinity();
/// Limits the triangles around a position, which bounds the cost of a collapse and avoids long fans of slivers.
constexpr size_t kMaxValence = 24;
/// The plane of a removed triangle still bounds later collapses if its area is at least this many times maxError
/// squared. A smaller triangle rarely covers a sample.
constexpr float kMinPersistentArea = 4;
/// The minimum cosine between a triangle's normals before and after simplification.
constexpr float kMinNormalCosine = 0.05F;

float computePlaneDistance(const vec4& plane, const vec3& point) {
    return std::abs(glm::dot(vec3(plane), point) + plane.w);
}

int findCorner(const CollapseTriangle& triangle, uint32_t positionIndex) {
    const auto& [a, b, c] = triangle.positionIndices;
    return a == positionIndex ? 0 : b == positionIndex ? 1 : c == positionIndex ? 2 : -1;
}

/// The color, the normal and the texture coordinates, scaled so that a difference of 1 is a full contrast.
using AttributeVectors = std::array<vec4, 3>;

AttributeVectors getAttributeVectors(const DrawVertex& vertex, bool readsUv) {
    constexpr float kTexelsPerUv = 256;
    return {unpackUnorm8(vertex.color), vec4(vertex.normal / 2.0F, 0),
            readsUv ? vec4(vertex.uv[0], vertex.uv[1]) * kTexelsPerUv : vec4(0)};
}

class EdgeCollapser {
public:
    EdgeCollapser(CollapseMesh& mesh, float maxError, bool lockBorders)
        : mesh_(mesh), maxError_(maxError), sourceTriangles_(mesh.triangles), nodes_(mesh.positions.size()) {
        faces_.reserve(mesh.triangles.size());
        for (uint32_t i = 0; i < mesh.triangles.size(); ++i) addFace(i);
        for (uint32_t i = 0; i < mesh.triangles.size(); ++i) {
            for (int corner = 0; corner < 3 && !faces_[i].isRemoved; ++corner) constrainEdge(i, corner, lockBorders);
        }
    }

    void collapseAll() {
        // Collapse in order of increasing cost, which removes the most triangles within `maxError_`.
        for (const float fraction : {0.02F, 0.25F, 0.5F, 0.75F, 1.0F}) {
            while (runSweep(fraction * maxError_)) {
            }
        }
        size_t count = 0;
        for (size_t i = 0; i < faces_.size(); ++i) {
            if (!faces_[i].isRemoved) mesh_.triangles[count++] = mesh_.triangles[i];
        }
        mesh_.triangles.resize(count);
    }

private:
    struct Face {
        /// The plane of the source triangle; zero if that is degenerate.
        vec4 plane;
        bool hasConstantAttributes;
        bool isRemoved;
    };

    struct Node {
        std::vector<uint32_t> triangleIndices;
        /// The planes that constrain the position, in addition to the planes of `triangleIndices`.
        std::vector<vec4> planes;
        /// The minimum collapse cost at the last `findBestTarget`; 0 if the node's neighborhood has changed since.
        float cost = 0;
        uint32_t lastChangedSweep = 0;
    };

    void addPlane(uint32_t positionIndex, const vec4& plane) {
        std::vector<vec4>& planes = nodes_[positionIndex].planes;
        const auto isEqual = [&](const vec4& other) {
            return glm::dot(vec3(other), vec3(plane)) > 0.999999F &&
                   computePlaneDistance(other - plane, mesh_.positions[positionIndex]) < 0.01F * maxError_;
        };
        if (std::ranges::none_of(planes, isEqual)) planes.push_back(plane);
    }

    void addFace(uint32_t triangleIndex) {
        const CollapseTriangle& triangle = mesh_.triangles[triangleIndex];
        const auto [a, b, c] = triangle.positionIndices;
        const vec3 areaNormal = computeAreaNormal(triangle, 0, mesh_.positions[a]);
        const vec3 normal = normalizeOr(areaNormal, vec3(0));
        const auto matchesFirstVertex = [&](uint32_t index) {
            return hasEqualAttributes(triangle, triangle.vertexIndices[0], index);
        };
        faces_.push_back({vec4(normal, -glm::dot(normal, mesh_.positions[a])),
                          std::ranges::all_of(triangle.vertexIndices, matchesFirstVertex), a == b || b == c || a == c});
        if (faces_.back().isRemoved) return;
        const bool isPersistent = glm::length(areaNormal) >= kMinPersistentArea * maxError_ * maxError_;
        for (const uint32_t positionIndex : triangle.positionIndices) {
            std::vector<uint32_t>& triangleIndices = nodes_[positionIndex].triangleIndices;
            triangleIndices.reserve(8);
            triangleIndices.push_back(triangleIndex);
            if (isPersistent && triangleIndices.size() <= kMaxFanSize) addPlane(positionIndex, faces_.back().plane);
        }
    }

    bool hasEqualAttributes(const CollapseTriangle& triangle, uint32_t firstIndex, uint32_t secondIndex) const {
        const DrawVertex& first = mesh_.vertices[firstIndex];
        const DrawVertex& second = mesh_.vertices[secondIndex];
        return first.color == second.color && first.normal == second.normal &&
               (!triangle.readsUv || first.uv == second.uv);
    }

    /// Whether the color is discontinuous between two triangles at a position that they share.
    bool isColorSeam(const CollapseTriangle& first, const CollapseTriangle& second, uint32_t positionIndex) const {
        constexpr int kMinColorStep = 8;
        const DrawVertex& a = mesh_.vertices[first.vertexIndices[findCorner(first, positionIndex)]];
        const DrawVertex& b = mesh_.vertices[second.vertexIndices[findCorner(second, positionIndex)]];
        return first.submeshIndex != second.submeshIndex || (first.readsUv && a.uv != b.uv) ||
               getMaxComponent(glm::abs(glm::ivec4(a.color) - glm::ivec4(b.color))) >= kMinColorStep;
    }

    /// Constrains an open border, a color seam or a crease above 120 degrees by a plane perpendicular to the face.
    void constrainEdge(uint32_t triangleIndex, int corner, bool lockBorders) {
        const CollapseTriangle& triangle = mesh_.triangles[triangleIndex];
        const uint32_t from = triangle.positionIndices[corner];
        const uint32_t to = triangle.positionIndices[(corner + 1) % 3];
        if (nodes_[from].triangleIndices.size() > kMaxFanSize) {
            mesh_.constraints[from] = CollapseMesh::kLocked;
            return;
        }
        const vec3 normal(faces_[triangleIndex].plane);
        bool isBorder = true;
        bool isFeature = false;
        for (const uint32_t otherIndex : nodes_[from].triangleIndices) {
            const CollapseTriangle& other = mesh_.triangles[otherIndex];
            if (otherIndex == triangleIndex || findCorner(other, to) < 0) continue;
            isBorder = false;
            isFeature = isFeature || glm::dot(normal, vec3(faces_[otherIndex].plane)) < -0.5F ||
                        isColorSeam(triangle, other, from) || isColorSeam(triangle, other, to);
        }
        if (isBorder && lockBorders) mesh_.constraints[from] = mesh_.constraints[to] = CollapseMesh::kLocked;
        if (!isBorder && !isFeature) return;
        const vec3 constraintNormal =
            normalizeOr(glm::cross(mesh_.positions[to] - mesh_.positions[from], normal), vec3(0));
        for (const uint32_t positionIndex : {from, to}) {
            if (nodes_[positionIndex].triangleIndices.size() <= kMaxFanSize)
                addPlane(positionIndex, vec4(constraintNormal, -glm::dot(constraintNormal, mesh_.positions[from])));
        }
    }

    void collectNeighbors(uint32_t positionIndex, std::vector<uint32_t>& neighbors) const {
        neighbors.clear();
        for (const uint32_t triangleIndex : nodes_[positionIndex].triangleIndices) {
            for (const uint32_t neighbor : mesh_.triangles[triangleIndex].positionIndices) {
                if (neighbor != positionIndex && std::ranges::find(neighbors, neighbor) == neighbors.end())
                    neighbors.push_back(neighbor);
            }
        }
    }

    /// Collapses positions whose neighborhoods do not overlap, and returns whether any collapsed.
    bool runSweep(float maxCost) {
        ++sweep_;
        bool hasCollapsed = false;
        for (uint32_t from = 0; from < nodes_.size(); ++from) {
            Node& node = nodes_[from];
            if (node.cost > maxCost || node.lastChangedSweep == sweep_) continue;
            const uint32_t to = findBestTarget(from);
            if (node.cost > maxCost) continue;
            collapseEdge(from, to);
            hasCollapsed = true;
        }
        return hasCollapsed;
    }

    /// Sets the cost of `from` and `neighbors_`, and returns the neighbor that has this cost.
    uint32_t findBestTarget(uint32_t from) {
        Node& node = nodes_[from];
        node.cost = kRejectedCost;
        const uint16_t constraint = mesh_.constraints[from];
        if ((constraint & CollapseMesh::kLocked) != 0 || node.triangleIndices.size() > kMaxFanSize) return from;
        collectNeighbors(from, neighbors_);
        candidates_.clear();
        for (const uint32_t to : neighbors_) {
            if ((constraint & ~mesh_.constraints[to]) != 0) continue;
            const float error = computePlaneError(node, mesh_.positions[to]);
            if (error > maxError_) continue;
            // Break ties in `error` by the shortest edge, which gives the best-shaped triangles.
            const float length = glm::distance(mesh_.positions[from], mesh_.positions[to]);
            candidates_.emplace_back(glm::mix(error, maxError_, 0.01F * length / (length + 64 * maxError_)), to);
        }
        std::ranges::sort(candidates_);
        uint32_t bestTarget = from;
        for (const auto& [planeError, to] : candidates_) {
            if (planeError >= node.cost) break;
            const float cost = std::max(planeError, computeShapeError(from, to));
            if (cost >= node.cost || cost > maxError_ || !preservesTopology(from, to)) continue;
            node.cost = cost;
            bestTarget = to;
        }
        return bestTarget;
    }

    float computePlaneError(const Node& node, const vec3& target) const {
        float error = 0;
        for (const vec4& plane : node.planes) {
            error = std::max(error, computePlaneDistance(plane, target));
            if (error > maxError_) return error;
        }
        for (const uint32_t triangleIndex : node.triangleIndices)
            error = std::max(error, computePlaneDistance(faces_[triangleIndex].plane, target));
        return error;
    }

    /// The normal times the area of `triangle`, with `corner` at `position`.
    vec3 computeAreaNormal(const CollapseTriangle& triangle, int corner, const vec3& position) const {
        return glm::cross(mesh_.positions[triangle.positionIndices[(corner + 1) % 3]] - position,
                          mesh_.positions[triangle.positionIndices[(corner + 2) % 3]] - position) /
               2.0F;
    }

    /// The largest attribute error of the triangles that the collapse stretches, or `kRejectedCost` if one flips.
    float computeShapeError(uint32_t from, uint32_t to) const {
        const vec3& target = mesh_.positions[to];
        float error = 0;
        for (const uint32_t triangleIndex : nodes_[from].triangleIndices) {
            const CollapseTriangle& triangle = mesh_.triangles[triangleIndex];
            if (findCorner(triangle, to) >= 0) continue;
            const Face& face = faces_[triangleIndex];
            const int corner = findCorner(triangle, from);
            const vec3 areaNormal = computeAreaNormal(triangle, corner, target);
            const float area = glm::length(areaNormal);
            if (face.plane == vec4(0) ? area > maxError_ * maxError_
                                      : glm::dot(areaNormal, vec3(face.plane)) <= kMinNormalCosine * area)
                return kRejectedCost;
            error = std::max(error, selectVertex(triangleIndex, corner, to).first);
        }
        return error;
    }

    /// Compares the attributes of `vertexIndex` with those that the source triangle extrapolates to `target`. The
    /// error is the distance by which they are displaced or, if less, their contrast times the triangle's size.
    float computeAttributeError(uint32_t triangleIndex, const vec3& target, uint32_t vertexIndex, float area) const {
        const CollapseTriangle& source = sourceTriangles_[triangleIndex];
        const vec3 normal(faces_[triangleIndex].plane);
        const vec3& origin = mesh_.positions[source.positionIndices[0]];
        const vec3 u = mesh_.positions[source.positionIndices[1]] - origin;
        const vec3 v = mesh_.positions[source.positionIndices[2]] - origin;
        const float doubleArea = glm::dot(glm::cross(u, v), normal);
        if (!(doubleArea > 0)) return 0;
        // The gradients of the barycentric coordinates.
        const vec3 gradientU = glm::cross(v, normal) / doubleArea;
        const vec3 gradientV = glm::cross(normal, u) / doubleArea;
        const auto getAttributes = [&](uint32_t index) {
            return getAttributeVectors(mesh_.vertices[index], source.readsUv);
        };
        const AttributeVectors a = getAttributes(source.vertexIndices[0]);
        const AttributeVectors b = getAttributes(source.vertexIndices[1]);
        const AttributeVectors c = getAttributes(source.vertexIndices[2]);
        const AttributeVectors actual = getAttributes(vertexIndex);
        float error = 0;
        for (size_t i = 0; i < a.size(); ++i) {
            const glm::mat4x3 gradients =
                glm::outerProduct(gradientU, b[i] - a[i]) + glm::outerProduct(gradientV, c[i] - a[i]);
            const float contrast = glm::length(a[i] + (target - origin) * gradients - actual[i]);
            float slopeSquared = 1e-30F;
            for (int channel = 0; channel < 4; ++channel)
                slopeSquared += glm::dot(gradients[channel], gradients[channel]);
            error = std::max(error,
                             std::min(contrast / std::sqrt(slopeSquared), std::min(contrast, 1.0F) * std::sqrt(area)));
        }
        return error;
    }

    /// The attribute error and the vertex of `corner` after it moves to `to`. The corner keeps its vertex, or takes the
    /// vertex of a collapsing triangle whose attributes are continuous with its own.
    std::pair<float, uint32_t> selectVertex(uint32_t triangleIndex, int corner, uint32_t to) const {
        const CollapseTriangle& triangle = mesh_.triangles[triangleIndex];
        const uint32_t currentVertexIndex = triangle.vertexIndices[corner];
        if (faces_[triangleIndex].hasConstantAttributes) return {0, currentVertexIndex};
        const vec3& target = mesh_.positions[to];
        const float area = glm::length(computeAreaNormal(triangle, corner, target));
        std::pair bestCandidate(computeAttributeError(triangleIndex, target, currentVertexIndex, area),
                                currentVertexIndex);
        const uint32_t from = triangle.positionIndices[corner];
        for (const uint32_t otherIndex : nodes_[from].triangleIndices) {
            const CollapseTriangle& other = mesh_.triangles[otherIndex];
            const int targetCorner = findCorner(other, to);
            if (targetCorner < 0 || other.submeshIndex != triangle.submeshIndex ||
                !hasEqualAttributes(triangle, currentVertexIndex, other.vertexIndices[findCorner(other, from)]))
                continue;
            const uint32_t vertexIndex = other.vertexIndices[targetCorner];
            bestCandidate =
                std::min(bestCandidate, {computeAttributeError(triangleIndex, target, vertexIndex, area), vertexIndex});
        }
        return bestCandidate;
    }

    /// The link condition: each common neighbor must form a triangle with the edge. `neighbors_` is adjacent to `from`.
    bool preservesTopology(uint32_t from, uint32_t to) const {
        const std::vector<uint32_t>& targetTriangles = nodes_[to].triangleIndices;
        if (targetTriangles.size() > kMaxFanSize) return false;
        size_t sharedCount = 0;
        for (const uint32_t index : targetTriangles)
            sharedCount += findCorner(mesh_.triangles[index], from) >= 0 ? 1 : 0;
        const size_t valence = nodes_[from].triangleIndices.size() + targetTriangles.size() - 2 * sharedCount;
        // A closed component stays at least a tetrahedron.
        if (valence < (sharedCount > 1 ? 3 : 1) || valence > std::max(kMaxValence, targetTriangles.size()))
            return false;
        return std::ranges::all_of(neighbors_, [&](uint32_t neighbor) {
            bool isCommon = false;
            for (const uint32_t index : targetTriangles) {
                if (neighbor == to || findCorner(mesh_.triangles[index], neighbor) < 0) continue;
                if (findCorner(mesh_.triangles[index], from) >= 0) return true;
                isCommon = true;
            }
            return !isCommon;
        });
    }

    void collapseEdge(uint32_t from, uint32_t to) {
        Node& node = nodes_[from];
        // Vertices are mapped first, since `selectVertex` reads the collapsing triangles at `from`.
        for (const uint32_t triangleIndex : node.triangleIndices) {
            CollapseTriangle& triangle = mesh_.triangles[triangleIndex];
            faces_[triangleIndex].isRemoved = findCorner(triangle, to) >= 0;
            const int corner = findCorner(triangle, from);
            if (!faces_[triangleIndex].isRemoved)
                triangle.vertexIndices[corner] = selectVertex(triangleIndex, corner, to).second;
        }
        for (const uint32_t triangleIndex : node.triangleIndices) {
            if (faces_[triangleIndex].isRemoved) continue;
            CollapseTriangle& triangle = mesh_.triangles[triangleIndex];
            triangle.positionIndices[findCorner(triangle, from)] = to;
            nodes_[to].triangleIndices.push_back(triangleIndex);
        }
        for (const vec4& plane : node.planes) addPlane(to, plane);
        for (const uint32_t neighbor : neighbors_) {
            std::erase_if(nodes_[neighbor].triangleIndices, [&](uint32_t index) { return faces_[index].isRemoved; });
            nodes_[neighbor].cost = 0;
            nodes_[neighbor].lastChangedSweep = sweep_;
        }
        node = {.triangleIndices = {}, .planes = {}, .cost = kRejectedCost};
    }

    /// A position with more triangles than `kMaxFanSize` is never collapsed, so that the run time stays linear.
    static constexpr size_t kMaxFanSize = 96;

    CollapseMesh& mesh_;
    float maxError_;
    std::vector<CollapseTriangle> sourceTriangles_;
    std::vector<Face> faces_;
    std::vector<Node> nodes_;
    uint32_t sweep_ = 0;
    std::vector<uint32_t> neighbors_;
    std::vector<std::pair<float, uint32_t>> candidates_;
};

}  // namespace

void collapseEdges(CollapseMesh& mesh, float maxError, bool lockBorders) {
    assert(maxError > 0 && mesh.constraints.size() == mesh.positions.size());
    EdgeCollapser(mesh, maxError, lockBorders).collapseAll();
}

}  // namespace celview
