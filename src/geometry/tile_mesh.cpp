#include "geometry/tile_mesh.h"

#include <algorithm>
#include <cassert>

#include "geometry/disjoint_sets.h"
#include "geometry/triangle_intersection.h"

namespace celview {
namespace {

/// Planes closer than this distance, in cells, are coplanar.
constexpr double kPlaneEpsilon = 2e-5;
/// The cost of intersecting two faces is the product of their triangle counts.
constexpr size_t kMaxFaceTriangles = 64;

/// Whether `other`, translated by `offset`, is coplanar with `face` and has the opposite normal.
bool isBackToBack(const PlanarFace& face, const PlanarFace& other, const dvec3& offset) {
    return glm::length(face.normal + other.normal) < 1e-4 &&
           std::abs(face.distance + other.distance + glm::dot(other.normal, offset)) < kPlaneEpsilon;
}

}  // namespace

TileMesh::TileMesh(std::vector<MeshBuildDesc> pieces, const dvec3& cellSize) : mesh_(std::move(pieces), cellSize) {
    const std::vector<uint32_t> weldedIndices = mesh_.computePositionRemap();
    for (uint32_t submeshIndex = 0; submeshIndex < mesh_.submeshes().size(); ++submeshIndex) {
        const std::vector<uint32_t>& submeshIndices = *mesh_.submeshes()[submeshIndex].indices;
        for (size_t i = 0; i < submeshIndices.size(); i += 3) {
            TileTriangle& triangle = triangles_.emplace_back();
            triangle.indices = {submeshIndices[i], submeshIndices[i + 1], submeshIndices[i + 2]};
            triangle.weldedIndices = {weldedIndices[submeshIndices[i]], weldedIndices[submeshIndices[i + 1]],
                                      weldedIndices[submeshIndices[i + 2]]};
            triangle.submeshIndex = submeshIndex;
            triangle.opaque =
                mesh_.getMaterialSlot(mesh_.submeshes()[submeshIndex].materialKey).alpha == AlphaMode::Opaque;
        }
    }
    markWatertightTriangles();
    buildPlanarFaces();
    addBiasedVertices();
}

std::array<dvec3, 3> TileMesh::getPositions(const TileTriangle& triangle) const {
    const std::vector<DrawVertex>& allVertices = *mesh_.vertices();
    return {allVertices[triangle.indices[0]].position, allVertices[triangle.indices[1]].position,
            allVertices[triangle.indices[2]].position};
}

/// A connected component of opaque triangles is watertight if each edge occurs equally often in both directions and its
/// signed volume is positive.
void TileMesh::markWatertightTriangles() {
    DisjointSets components(mesh_.vertices()->size());
    std::unordered_map<uint64_t, int> edgeBalances;
    for (const TileTriangle& triangle : triangles_) {
        for (size_t i = 0; i < 3 && triangle.opaque; ++i) {
            const uint32_t from = triangle.weldedIndices[i];
            const uint32_t to = triangle.weldedIndices[(i + 1) % 3];
            components.mergeSets(from, to);
            if (from != to) edgeBalances[uint64_t{std::min(from, to)} << 32 | std::max(from, to)] += from < to ? 1 : -1;
        }
    }
    std::vector<double> volumes(mesh_.vertices()->size());
    for (const TileTriangle& triangle : triangles_) {
        if (!triangle.opaque) continue;
        const auto [a, b, c] = getPositions(triangle);
        volumes[components.findRoot(triangle.weldedIndices[0])] += glm::dot(a, glm::cross(b, c)) / 6;
    }
    for (const auto& [edge, balance] : edgeBalances) {
        if (balance != 0) volumes[components.findRoot(static_cast<uint32_t>(edge))] = -kInfinity;
    }
    for (TileTriangle& triangle : triangles_) {
        triangle.watertight = triangle.opaque && volumes[components.findRoot(triangle.weldedIndices[0])] > 1e-9;
        triangle.oneSided = triangle.watertight ||
                            !mesh_.getMaterialSlot(mesh_.submeshes()[triangle.submeshIndex].materialKey).doubleSided;
        for (const dvec3& vertex : getPositions(triangle)) {
            if (triangle.watertight) watertightBounds_.add(vertex);
        }
    }
}

void TileMesh::buildPlanarFaces() {
    std::map<std::array<double, 4>, PlanarFace> planes;
    for (uint32_t i = 0; i < triangles_.size(); ++i) {
        const auto [a, b, c] = getPositions(triangles_[i]);
        const dvec3 areaNormal = glm::cross(b - a, c - a);
        if (!std::isnormal(glm::length(areaNormal)) || !triangles_[i].oneSided) continue;
        const dvec3 normal = glm::normalize(areaNormal);
        const double distance = glm::dot(normal, a);
        PlanarFace& face = planes[{std::round(normal.x * 1e4), std::round(normal.y * 1e4), std::round(normal.z * 1e4),
                                   std::round(distance / kPlaneEpsilon)}];
        face.normal = normal;
        face.distance = distance;
        face.area += glm::length(areaNormal) / 2;
        face.triangles.push_back(i);
    }
    for (auto& [plane, face] : planes) {
        // A two-sided plane encloses no volume, so it occludes nothing, even as part of a watertight component.
        const bool isTwoSidedPlane = planes.contains({-plane[0], -plane[1], -plane[2], -plane[3]});
        if (!isTwoSidedPlane && face.triangles.size() <= kMaxFaceTriangles) faces_.push_back(std::move(face));
    }
    std::ranges::stable_sort(faces_, std::greater(), &PlanarFace::area);
    faces_.resize(std::min<size_t>(faces_.size(), std::numeric_limits<FaceMask>::digits));
    for (size_t faceIndex = 0; faceIndex < faces_.size(); ++faceIndex) {
        for (const uint32_t triangle : faces_[faceIndex].triangles)
            triangles_[triangle].faceIndex = static_cast<uint8_t>(faceIndex);
    }
}

void TileMesh::addBiasedVertices() {
    std::vector<DrawVertex> allVertices = *mesh_.vertices();
    biasedIndices_.resize(allVertices.size());
    for (const TileTriangle& triangle : triangles_) {
        for (const uint32_t vertex : triangle.indices) {
            if (triangle.faceIndex == TileTriangle::kNoFace || biasedIndices_[vertex] != 0) continue;
            biasedIndices_[vertex] = static_cast<uint32_t>(allVertices.size());
            for (const uint8_t depthBias : {1, 2}) {
                allVertices.push_back(allVertices[vertex]);
                allVertices.back().depthBias = depthBias;
            }
        }
    }
    vertices_ = makeSharedArray(std::move(allVertices));
}

std::array<uint32_t, 3> TileMesh::getBiasedIndices(const TileTriangle& triangle, const FaceOcclusion& occlusion) const {
    if (!isInMask(occlusion.occluded | occlusion.partiallyCovered, triangle)) return triangle.indices;
    const uint32_t extraBias = isInMask(occlusion.occluded, triangle) ? 1 : 0;
    const auto [a, b, c] = triangle.indices;
    return {biasedIndices_[a] + extraBias, biasedIndices_[b] + extraBias, biasedIndices_[c] + extraBias};
}

FaceOcclusion TileMesh::computeOcclusion(const TileMesh& other, const dvec3& offset) const {
    FaceOcclusion occlusion;
    for (size_t index = 0; index < faces_.size(); ++index) {
        const PlanarFace& face = faces_[index];
        const auto occluder = std::ranges::find_if(
            other.faces_, [&](const PlanarFace& candidate) { return isBackToBack(face, candidate, offset); });
        if (occluder == other.faces_.end()) continue;
        double overlapArea = 0;
        double occludedArea = 0;
        std::vector<std::array<dvec3, 3>> countedTriangles;
        for (const uint32_t otherTriangle : occluder->triangles) {
            std::array<dvec3, 3> otherPositions = other.getPositions(other.triangles_[otherTriangle]);
            for (dvec3& vertex : otherPositions) vertex += offset;
            double area = 0;
            for (const uint32_t triangleIndex : face.triangles)
                area += computeIntersectionArea(getPositions(triangles_[triangleIndex]), otherPositions, face.normal);
            overlapArea += area;
            // Skip overlapping triangles of the occluder, whose summed area would overestimate the occluded area.
            const auto overlapsOther = [&](const auto& countedTriangle) {
                return computeIntersectionArea(countedTriangle, otherPositions, face.normal) > 1e-9;
            };
            if (!other.triangles_[otherTriangle].watertight || std::ranges::any_of(countedTriangles, overlapsOther))
                continue;
            occludedArea += area;
            countedTriangles.push_back(otherPositions);
        }
        const FaceMask bit = FaceMask{1} << index;
        if (occludedArea >= face.area * (1 - 1e-6)) occlusion.occluded |= bit;
        if (overlapArea > face.area * 1e-4 && std::abs(face.normal.y) < 0.5) occlusion.partiallyCovered |= bit;
    }
    return occlusion;
}

const LodChain& TileMesh::getLods(const FaceOcclusion& occlusion, bool unculled) const {
    const bool removesFaces = !unculled && occlusion.occluded != 0;
    const std::lock_guard lock(lodsMutex_);
    if (const auto entry = lodsByOcclusion_.find({occlusion, removesFaces}); entry != lodsByOcclusion_.end())
        return entry->second;
    std::vector<std::vector<uint32_t>> indexLists(mesh_.submeshes().size());
    for (const TileTriangle& triangle : triangles_) {
        if (!unculled && isInMask(occlusion.occluded, triangle)) continue;
        const std::array<uint32_t, 3> biasedIndices = getBiasedIndices(triangle, occlusion);
        indexLists[triangle.submeshIndex].insert(indexLists[triangle.submeshIndex].end(), biasedIndices.begin(),
                                                 biasedIndices.end());
    }
    MeshLod source{vertices_, mesh_.submeshes()};
    for (size_t i = 0; i < indexLists.size(); ++i)
        source.submeshes[i].indices = makeSharedArray(std::move(indexLists[i]));
    const SimplificationOptions options{
        .unit = mesh_.unit(), .contactRule = ContactRule::Tile, .lockBorders = removesFaces};
    return lodsByOcclusion_.try_emplace({occlusion, removesFaces}, std::move(source), options).first->second;
}

}  // namespace celview
