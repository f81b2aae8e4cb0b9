#include "world/ray_cast.h"

#include <set>

#include "world/frustum.h"

namespace celview {
namespace {

class RayCaster {
public:
    RayCaster(const View& pixelView, const MaterialTable& materials)
        : pixelView_(pixelView), materials_(materials), minDepth_(pixelView.nearPlane), maxDepth_(pixelView.farPlane) {
        const dvec3 viewPlaneOffset = pixelView.axes * dvec3((pixelView.windowMin + pixelView.windowMax) / 2.0, 0);
        origin_ = pixelView.eye + (pixelView.orthographic ? viewPlaneOffset : dvec3(0));
        direction_ = pixelView.axes[2] + (pixelView.orthographic ? dvec3(0) : viewPlaneOffset);
    }

    void intersectMesh(const Mesh& mesh, const std::vector<DrawVertex>& vertices,
                       const std::vector<InstancedMesh>& instancedMeshes, const dmat4& worldFromLocal,
                       const Piece* pieces) {
        const Target target{mesh, vertices, worldFromLocal, pieces};
        intersectSubmeshes(target, mesh.submeshes(), nullptr);
        const Frustum frustum(pixelView_, worldFromLocal);
        for (const InstancedMesh& instancedMesh : instancedMeshes) {
            for (const InstancedMesh::Instance& instance : instancedMesh.instances) {
                if (frustum.intersectsBox(instance.bounds))
                    intersectSubmeshes(target, instancedMesh.submeshes, &instance.transform);
            }
        }
    }

    std::optional<RayHit> hit;

private:
    struct Target {
        const Mesh& mesh;
        const std::vector<DrawVertex>& vertices;
        const dmat4& worldFromLocal;
        const Piece* pieces;
    };

    /// `transform` is null for non-instanced submeshes. The matrix may be singular, so it is not inverted.
    void intersectSubmeshes(const Target& target, const std::vector<Submesh>& submeshes,
                            const MeshTransform* transform) {
        const auto& [mesh, vertices, worldFromLocal, pieces] = target;
        const dmat4 localFromWorld = glm::inverse(worldFromLocal);
        const dvec3 origin(localFromWorld * dvec4(origin_, 1));
        const dvec3 direction(localFromWorld * dvec4(direction_, 0));
        const double winding = transform != nullptr && transform->isMirrored() ? -1 : 1;
        const auto getPosition = [&](const DrawVertex* vertex) {
            return dvec3(transform != nullptr ? vec3(transform->localFromMesh * vec4(vertex->position, 1))
                                              : vertex->position);
        };
        for (const Submesh& submesh : submeshes) {
            const std::vector<uint32_t>& indices = *submesh.indices;
            for (size_t i = 0; i < indices.size(); i += 3) {
                const std::array triangle{&vertices[indices[i]], &vertices[indices[i + 1]], &vertices[indices[i + 2]]};
                // Moller-Trumbore intersection. A positive determinant indicates a front face.
                const dvec3 firstPosition = getPosition(triangle[0]);
                const dvec3 u = getPosition(triangle[1]) - firstPosition;
                const dvec3 v = getPosition(triangle[2]) - firstPosition;
                const dvec3 p = glm::cross(direction, v);
                const dvec3 q = glm::cross(origin - firstPosition, u);
                const double determinant = glm::dot(u, p);
                const dvec3 uvDepth =
                    dvec3(glm::dot(origin - firstPosition, p), glm::dot(direction, q), glm::dot(v, q)) / determinant;
                const vec3 barycentrics(1 - uvDepth.x - uvDepth.y, uvDepth.x, uvDepth.y);
                if (!(getMaxComponent(-barycentrics) <= 0 && uvDepth.z >= minDepth_ && uvDepth.z < maxDepth_)) continue;
                if ((winding * determinant < 0 && !materials_[submesh.materialKey.materialId].material.doubleSided) ||
                    isTransparentAt(submesh.materialKey, triangle, barycentrics))
                    continue;

                const VertexSource& source = mesh.findVertexSource(indices[i]);
                maxDepth_ = uvDepth.z;
                hit = RayHit{origin_ + direction_ * uvDepth.z, &pieces[source.pieceIndex],
                             &mesh.pieces()[source.pieceIndex].model->materials[source.materialIndex],
                             mesh.bounds().transformBy(worldFromLocal)};
            }
        }
    }

    bool isTransparentAt(const MaterialKey& materialKey, const std::array<const DrawVertex*, 3>& triangle,
                         const vec3& barycentrics) const {
        const ResolvedMaterial& resolvedMaterial = materials_[materialKey.materialId];
        if (resolvedMaterial.isOpaque()) return false;
        const TextureBinding& texture = resolvedMaterial.textures[kBaseTexture];
        float alpha = unpackUnorm8(triangle[0]->color).a;
        if (materialKey.textured && texture.image) {
            const glm::mat3x2 uvs(triangle[0]->uv[texture.uvSet], triangle[1]->uv[texture.uvSet],
                                  triangle[2]->uv[texture.uvSet]);
            const vec2 uv = glm::fract(vec2(texture.transform * vec3(uvs * barycentrics, 1)));
            const ivec2 texel =
                glm::clamp(ivec2(vec2(uv.x, 1 - uv.y) * vec2(texture.image->size)), ivec2(0), texture.image->size - 1);
            alpha *= unpackUnorm8(texture.image->at(texel.x, texel.y)).a;
        }
        return alpha <
               (resolvedMaterial.material.alpha == AlphaMode::Mask ? resolvedMaterial.material.alphaCutoff : 0.1);
    }

    View pixelView_;
    const MaterialTable& materials_;
    dvec3 origin_{0};
    /// Scaled so that the ray parameter equals view-space depth.
    dvec3 direction_{0};
    double minDepth_;
    double maxDepth_;
};

}  // namespace

std::optional<RayHit> castRay(const RenderScene& renderScene, const View& view, const dvec2& pixelPosition) {
    const View pixelView = view.getSubview(pixelPosition - 0.5, ivec2(1));
    RayCaster rayCaster(pixelView, renderScene.materials());
    const Frustum frustum(pixelView, dmat4(1));
    for (const MeshInstance& instance : renderScene.instances()) {
        if (frustum.intersectsBox(instance.computeBounds()))
            rayCaster.intersectMesh(*instance.posedMesh->mesh(), *instance.posedMesh->vertices(),
                                    instance.posedMesh->instancedMeshes(), instance.worldFromModel,
                                    &instance.object.piece);
    }

    const RangeCuller culler(pixelView, renderScene.tiles().layout.worldFromGrid());
    for (const Chunk* chunk : renderScene.chunkGrid().collectVisibleChunks(culler, ChunkDetail::Unculled).chunks) {
        for (const Chunk::InstanceGroup& group : chunk->instanceGroups) {
            const Mesh& mesh = renderScene.tiles().meshes[group.variantId]->mesh();
            for (uint32_t i = 0; i < group.instances.size(); ++i) {
                if (!culler.frustum().intersectsBox(mesh.bounds().translateBy((*group.instances.tiles)[i].getOffset())))
                    continue;
                rayCaster.intersectMesh(mesh, *mesh.vertices(), mesh.instancedMeshes(),
                                        renderScene.computeInstanceTransform(group.instances, i),
                                        renderScene.scene().variantPieces[group.variantId].data());
            }
        }
    }
    return rayCaster.hit;
}

}  // namespace celview
