#include "world/scene_framing.h"

#include <algorithm>

#include "world/frustum.h"
#include "world/scene_bounds.h"

namespace celview {

std::vector<dvec3> collectFramingPoints(const RenderScene& renderScene) {
    // Dynamic objects, and objects that would exceed this count, contribute only their bounding box corners.
    constexpr size_t kMaxPointCount = 300'000;
    std::vector<dvec3> points;
    const auto addBox = [&](const Box& bounds) { std::ranges::copy(bounds.getCorners(), std::back_inserter(points)); };
    for (const TileLayer* layer : renderScene.tiles().layers) {
        for (const auto& [variantId, usage] : layer->usageByVariant) {
            if (renderScene.tiles().meshes[variantId])
                addBox(renderScene.tiles().computeVariantBounds(*layer, variantId));
        }
    }
    for (const MeshInstance& instance : renderScene.instances()) {
        size_t vertexCount = instance.posedMesh->vertices()->size();
        for (const InstancedMesh& instancedMesh : instance.posedMesh->instancedMeshes())
            vertexCount += instancedMesh.vertexCount * (instancedMesh.instances.size() - 1);
        if (instance.isDynamic() || points.size() + vertexCount > kMaxPointCount) {
            addBox(instance.computeAnimatedBounds());
            continue;
        }
        instance.posedMesh->forEachMesh(
            [&](const auto& /*submeshes*/, std::span<const DrawVertex> vertices, const dmat4& localFromMesh) {
                const dmat4 worldFromMesh = instance.worldFromModel * localFromMesh;
                for (const DrawVertex& vertex : vertices)
                    points.emplace_back(worldFromMesh * dvec4(vertex.position, 1));
            });
    }
    return points;
}

Camera resolveSceneCamera(const RenderScene& renderScene, const std::string& name, ivec2 size) {
    if (name.empty() && renderScene.scene().camera.empty())
        return makeDefaultCamera(collectFramingPoints(renderScene), static_cast<double>(size.x) / size.y);
    return renderScene.scene().getCamera(name.empty() ? renderScene.scene().camera : name);
}

std::optional<std::string> diagnoseEmptyView(const RenderScene& renderScene, const Camera& camera, ivec2 size) {
    const Box bounds = computeAnimatedSceneBounds(renderScene);
    if (bounds.empty()) return "the image is empty: the scene has no visible geometry in \"map\" or \"objects\"";
    if (!(bounds.radius() < 1e18))
        return fmt::format("the image is empty: scene radius {:g} is too large; the limit is 1e18 units",
                           bounds.radius());
    if (bounds.radius() == 0) return "the image is empty: scene radius is 0; expected geometry with a nonzero size";
    if (Frustum(View::fromCamera(camera, size, bounds), dmat4(1)).intersectsBox(bounds)) return std::nullopt;
    return fmt::format(
        "the image is empty: the scene is outside the frustum of the camera at [{:g}, {:g}, {:g}] "
        "(--set cameras=null --set camera=null frames the scene)",
        camera.position.x, camera.position.y, camera.position.z);
}

}  // namespace celview
