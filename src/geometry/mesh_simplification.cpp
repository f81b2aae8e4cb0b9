#include "geometry/mesh_simplification.h"

#include <algorithm>

#include "assets/vertex_remap.h"
#include "geometry/coverage_preservation.h"
#include "geometry/edge_collapse.h"

namespace celview {
namespace {

/// Welds the vertices that `source` references. `sourceIndices` receives one source vertex for each position.
CollapseMesh makeCollapseMesh(const MeshLod& source, const vec3& unit, std::vector<uint32_t>& sourceIndices) {
    CollapseMesh mesh{*source.vertices, {}, {}, {}};
    for (const Submesh& submesh : source.submeshes) {
        // Adding zero converts -0 to +0, since positions are compared bytewise.
        for (const uint32_t index : *submesh.indices)
            mesh.positions.push_back(mesh.vertices[index].position * unit + 0.0F);
    }
    const std::vector<uint32_t> remap = deduplicateWithRemap(mesh.positions);
    mesh.constraints.resize(mesh.positions.size());
    sourceIndices.resize(mesh.positions.size());
    const uint32_t* positionIndex = remap.data();
    for (uint32_t submeshIndex = 0; submeshIndex < source.submeshes.size(); ++submeshIndex) {
        const Submesh& submesh = source.submeshes[submeshIndex];
        const std::vector<uint32_t>& indices = *submesh.indices;
        for (size_t i = 0; i < indices.size(); i += 3, positionIndex += 3) {
            mesh.triangles.push_back({{positionIndex[0], positionIndex[1], positionIndex[2]},
                                      {indices[i], indices[i + 1], indices[i + 2]},
                                      submeshIndex,
                                      submesh.materialKey.readsUv});
            for (size_t k = 0; k < 3; ++k) sourceIndices[positionIndex[k]] = indices[i + k];
        }
    }
    return mesh;
}

/// Sets `bit` in the constraints of both ends of each edge that lies in the vertical plane with `normal` at `distance`.
/// Only vertices that have `requiredFlags` count. Returns whether there is such an edge.
bool markSide(CollapseMesh& mesh, const vec3& normal, float distance, float tolerance, uint8_t requiredFlags,
              uint16_t bit) {
    bool hasEdge = false;
    for (const CollapseTriangle& triangle : mesh.triangles) {
        if ((mesh.vertices[triangle.vertexIndices[0]].flags & requiredFlags) != requiredFlags) continue;
        for (size_t k = 0; k < 3; ++k) {
            const std::array edge{triangle.positionIndices[k], triangle.positionIndices[(k + 1) % 3]};
            const auto isInPlane = [&](uint32_t index) {
                return std::abs(glm::dot(normal, mesh.positions[index]) - distance) < tolerance;
            };
            if (!std::ranges::all_of(edge, isInPlane)) continue;
            for (const uint32_t index : edge) mesh.constraints[index] |= bit;
            hasEdge = true;
        }
    }
    return hasEdge;
}

/// Marks the sides at which the mesh may touch a neighbor. Multiples of 30 degrees include the sides of hexagons.
/// Returns whether the mesh is *modular*: a floor, a wall or a block, which would leave a gap if it changed its size.
bool markContactSides(CollapseMesh& mesh, const SimplificationOptions& options) {
    constexpr int kDirectionCount = 12;
    const bool isTile = options.contactRule == ContactRule::Tile;
    bool isModular = false;
    std::array<bool, kDirectionCount> hasFlatSide{};
    for (int i = 0; i < kDirectionCount; ++i) {
        const bool isAxis = i % 3 == 0;
        if (!isTile && !isAxis) continue;
        const vec3 normal(makeAxisRotation(1, 360.0 * i / kDirectionCount)[0]);
        float minDistance = std::numeric_limits<float>::infinity();
        float maxDistance = -minDistance;
        for (const vec3& position : mesh.positions) {
            minDistance = std::min(minDistance, glm::dot(normal, position));
            maxDistance = std::max(maxDistance, glm::dot(normal, position));
        }
        const float tolerance = 1e-3F * (maxDistance - minDistance);
        const auto bit = static_cast<uint16_t>(1 << i);
        hasFlatSide[i] = markSide(mesh, normal, maxDistance, tolerance, isTile ? DrawVertex::kJoinsNeighbors : 0, bit);
        if (!isTile)
            isModular = isModular || (hasFlatSide[i] && hasFlatSide[(i + kDirectionCount / 2) % kDirectionCount]);
        if (!isTile || !isAxis) continue;
        const float cellWidth = glm::length(normal * options.unit);
        const bool touchesCellSide = markSide(mesh, normal, cellWidth / 2, tolerance, 0, bit);
        isModular = isModular || touchesCellSide || std::abs(maxDistance - minDistance - cellWidth) < 0.02F * cellWidth;
    }
    for (uint16_t& constraint : mesh.constraints) {
        if (constraint != 0 && !options.isDistant) constraint |= CollapseMesh::kLocked;
    }
    return isModular;
}

/// Simplifies a mesh that is a few pixels wide.
void simplifyDistantMesh(CollapseMesh& mesh, float maxError, bool isModular) {
    if (isModular) {
        // A larger error would flatten a wall or open a floor, which shows at any distance when it is repeated.
        constexpr float kMaxRelativeError = 0.1F;
        Box bounds;
        for (const vec3& position : mesh.positions) bounds.add(dvec3(position));
        maxError = std::min(maxError, kMaxRelativeError * static_cast<float>(getMaxComponent(bounds.size())));
        // The top of a side stays apart from its bottom, or oblique rays would pass between two thin floor tiles.
        constexpr uint16_t kUpperHalf = 1 << 12;
        constexpr uint16_t kLowerHalf = 1 << 13;
        for (size_t i = 0; i < mesh.positions.size(); ++i) {
            if (mesh.constraints[i] != 0)
                mesh.constraints[i] |= mesh.positions[i].y > bounds.center().y ? kUpperHalf : kLowerHalf;
        }
        removeSmallComponents(mesh, maxError);
        return collapseEdges(mesh, maxError, /*lockBorders=*/false);
    }
    std::ranges::fill(mesh.constraints, 0);
    const CollapseMesh original = mesh;
    collapseEdges(mesh, maxError, /*lockBorders=*/false);
    preserveCoverage(mesh, original, maxError);
}

MeshLod buildMeshLod(const CollapseMesh& mesh, const MeshLod& source, const vec3& unit,
                     const std::vector<uint32_t>& sourceIndices) {
    struct SourcedVertex {
        DrawVertex vertex;
        uint32_t sourceIndex;
    };
    std::vector<SourcedVertex> corners;
    corners.reserve(3 * mesh.triangles.size() + 2);
    for (const CollapseTriangle& triangle : mesh.triangles) {
        for (size_t k = 0; k < 3; ++k) {
            const uint32_t sourceIndex = sourceIndices[triangle.positionIndices[k]];
            DrawVertex& vertex =
                corners.emplace_back(SourcedVertex{mesh.vertices[triangle.vertexIndices[k]], sourceIndex}).vertex;
            // A position that did not move keeps its exact value, which its neighbors share.
            const vec3& position = mesh.positions[triangle.positionIndices[k]];
            const vec3& sourcePosition = mesh.vertices[sourceIndex].position;
            vertex.position = position == sourcePosition * unit ? sourcePosition : position / unit;
            if (!triangle.readsUv) vertex.uv = {};
        }
    }
    const std::vector<uint32_t> remap = deduplicateWithRemap(corners);
    std::vector<std::vector<uint32_t>> indexLists(source.submeshes.size());
    for (size_t i = 0; i < remap.size(); ++i) indexLists[mesh.triangles[i / 3].submeshIndex].push_back(remap[i]);

    MeshLod lod{nullptr, source.submeshes};
    for (size_t i = 0; i < indexLists.size(); ++i) lod.submeshes[i].indices = makeSharedArray(std::move(indexLists[i]));
    std::vector<DrawVertex> vertices;
    vertices.reserve(corners.size());
    for (const SourcedVertex& corner : corners) {
        vertices.push_back(corner.vertex);
        lod.sourceIndices.push_back(corner.sourceIndex);
    }
    lod.vertices = makeSharedArray(std::move(vertices));
    return lod;
}

}  // namespace

MeshLod simplifyMesh(const MeshLod& source, const SimplificationOptions& options) {
    std::vector<uint32_t> sourceIndices;
    CollapseMesh mesh = makeCollapseMesh(source, options.unit, sourceIndices);
    const bool isMerged = options.contactRule == ContactRule::Merged;
    const bool isModular = isMerged || markContactSides(mesh, options);
    if (options.isDistant) {
        simplifyDistantMesh(mesh, options.maxError, isModular);
    } else {
        collapseEdges(mesh, options.maxError, isMerged || options.lockBorders);
    }
    return buildMeshLod(mesh, source, options.unit, sourceIndices);
}

}  // namespace celview
