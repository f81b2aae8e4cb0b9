#include "geometry/instance_transforms.h"

#include <cassert>

#include "assets/vertex_remap.h"
#include "geometry/connected_components.h"

namespace celview {
namespace {

/// The distinct positions that the triangles of `mesh` use.
std::vector<vec3> collectPositions(const InstancedMesh& mesh, const std::vector<DrawVertex>& vertices) {
    std::vector<bool> isReferenced(mesh.vertexCount);
    std::vector<vec3> positions;
    for (const Submesh& submesh : mesh.submeshes) {
        for (const uint32_t index : *submesh.indices) {
            if (!isReferenced[index - mesh.firstVertex]) positions.push_back(vertices[index].position);
            isReferenced[index - mesh.firstVertex] = true;
        }
    }
    deduplicateWithRemap(positions);
    return positions;
}

Box computeBounds(const std::vector<vec3>& positions, const mat3& linear) {
    vec3 min(std::numeric_limits<float>::infinity());
    vec3 max = -min;
    for (const vec3& position : positions) {
        const vec3 transformedPosition = linear * position;
        min = glm::min(min, transformedPosition);
        max = glm::max(max, transformedPosition);
    }
    return {min, max};
}

std::vector<NodeGroup> groupNodes(const InstancedMesh& mesh) {
    std::map<std::pair<bool, int>, std::vector<const InstancedMesh::Instance*>> instancesByKey;
    for (const InstancedMesh::Instance& instance : mesh.instances) {
        const double scale = computeMaxAxisScale(instance.transform.getPieceFromMesh());
        instancesByKey[{instance.transform.isMirrored(), getScaleOctave(scale)}].push_back(&instance);
    }
    std::vector<NodeGroup> groups;
    for (const auto& [key, instances] : instancesByKey) {
        std::vector<Box> bounds;
        for (const InstancedMesh::Instance* instance : instances) bounds.push_back(instance->bounds);
        std::vector<uint32_t> order;
        NodeGroup& group = groups.emplace_back();
        group.tree = BoundingTree(bounds, computeLeafSize(countTriangles(mesh.submeshes)), order);
        group.mirrored = key.first;
        std::vector<glm::uvec4> texels;
        for (const uint32_t index : order) {
            const MeshTransform& transform = group.transforms.emplace_back(instances[index]->transform);
            group.maxScale = std::max(group.maxScale, computeMaxAxisScale(transform.getPieceFromMesh()));
            appendRowTexels(texels, transform.localFromMesh);
            appendColumnTexels(texels, computeNormalMatrix(transform.getPieceFromMesh()), transform.componentScale);
            appendColumnTexels(texels, computeNormalMatrix(dmat3(transform.modelFromMesh)));
            appendColumnTexels(texels, transform.pieceFromModel);
        }
        group.texels = makeSharedArray(std::move(texels));
    }
    return groups;
}

}  // namespace

Box updateInstanceTransforms(InstancedMesh& mesh, const std::vector<DrawVertex>& vertices, const MeshBuildDesc& piece,
                             const dvec3& unit, std::span<const glm::mat4x3> boneMatrices) {
    assert(mesh.firstVertex + mesh.vertexCount <= vertices.size());
    const std::vector<vec3> positions = collectPositions(mesh, vertices);
    const dmat4 localFromModel = dmat4(makeScaleMatrix(1.0 / unit)) * piece.transform;
    // Cached across consecutive instances that differ only by a translation.
    mat3 linear(1);
    Box linearBounds = computeBounds(positions, linear);
    const double meshExtent = quantizeComponentSize(getMaxComponent(linearBounds.size()));

    Box bounds;
    for (InstancedMesh::Instance& instance : mesh.instances) {
        const ModelInstance& source = piece.model->instances[instance.sourceIndex];
        const mat4 modelFromMesh = boneMatrices.empty() ? source.modelFromMesh : mat4(boneMatrices[source.bone]);
        const mat4 localFromMesh(localFromModel * dmat4(modelFromMesh));
        if (std::exchange(linear, mat3(localFromMesh)) != mat3(localFromMesh))
            linearBounds = computeBounds(positions, linear);
        const double extent =
            quantizeComponentSize(getMaxComponent(linearBounds.size() * unit) / getMaxComponent(unit));
        instance.transform = {localFromMesh, mat3(modelFromMesh), mat3(piece.transform),
                              static_cast<float>(extent / meshExtent)};
        instance.bounds = linearBounds.translateBy(dvec3(localFromMesh[3]));
        bounds.add(instance.bounds);
    }
    mesh.groups = groupNodes(mesh);
    return bounds;
}

}  // namespace celview
