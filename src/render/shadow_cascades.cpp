#include "render/shadow_cascades.h"

#include "core/shader_constants.h"
#include "gl/context.h"
#include "world/scene_bounds.h"

namespace celview {
namespace {

/// Some cameras have a nearby target that only defines their direction. Moves such a target out to the scene.
Camera retargetCamera(Camera camera, const Box& bounds) {
    if (bounds.empty() || camera.projection == Projection::Orthographic) return camera;
    const dvec3 forward = -camera.computeBasis()[2];
    const double groundDistance =
        std::min((camera.position.y - bounds.min.y) / std::max(-forward.y, 1.0 / 6), 2 * bounds.radius());
    const double sceneDistance =
        std::max(groundDistance, glm::distance(camera.position, glm::clamp(camera.position, bounds.min, bounds.max)));
    if (camera.distance() < sceneDistance / 4) camera.target = camera.position + forward * sceneDistance;
    return camera;
}

/// The distance from the camera's target to the farthest point of `bounds` that may be in view. The radius does not
/// change while the camera orbits.
double computeViewRadius(const Camera& camera, ivec2 imageSize, const Box& bounds, const Settings& settings) {
    const View view = View::fromCamera(camera, imageSize, bounds);
    const double maxDepth =
        std::min(camera.farPlane.value_or(kInfinity), settings.fogEnd > 0 ? settings.fogEnd : kInfinity);
    double radius = 0;
    for (const dvec2& corner : {view.windowMin, view.windowMax}) {
        const dvec3 offset = view.axes * dvec3(corner, 0);
        const dvec3 origin = view.orthographic ? view.eye + offset : view.eye;
        const dvec3 direction = view.orthographic ? view.axes[2] : view.axes[2] + offset;
        if (std::abs(direction.y) < 1e-9) return kInfinity;
        for (const double height : {bounds.min.y, bounds.max.y}) {
            const double depth = std::min((height - origin.y) / direction.y, maxDepth);
            radius = std::max(
                radius,
                glm::distance(origin + direction * (view.orthographic ? depth : std::max(depth, 0.0)), camera.target));
        }
        // A view that contains the horizon has no bound between its corners.
        if (!view.orthographic && direction.y * view.axes[2].y <= 0)
            radius = std::max(radius, maxDepth * glm::length(direction));
    }
    return radius;
}

/// Cascades are snapped to a world-space grid and resized in discrete steps, so shadows do not shimmer as the camera
/// moves.
std::vector<View> computeCascadeViews(const Box& bounds, const Camera& camera, double viewRadius,
                                      const dvec3& lightDirection) {
    Camera lightCamera;
    lightCamera.target = bounds.empty() ? dvec3(0) : bounds.center();
    lightCamera.position = lightCamera.target - lightDirection * std::max(bounds.empty() ? 0 : bounds.radius(), 1e-9);
    lightCamera.projection = Projection::Orthographic;
    const View sceneView = View::fromCamera(lightCamera, ivec2(1), bounds);
    const dmat4 viewFromWorld = dmat4(glm::transpose(sceneView.axes)) * makeAffineMatrix(dmat3(1), -sceneView.eye);
    const double sceneExtent = 0.51 * std::max(getMaxComponent(dvec2(bounds.transformBy(viewFromWorld).size())), 1e-9);
    const dvec2 focus(viewFromWorld * dvec4(camera.target, 1));

    std::vector<View> views;
    double extent = std::exp2(std::ceil(2 * std::log2(1.2 * camera.computeViewHeight())) / 2);
    const int maxResolution = std::min(3072, gl::getDeviceCaps().maxTextureSize / 2);
    while (true) {
        const int size = views.empty() ? maxResolution : maxResolution / glsl::CASCADE_RESOLUTION_RATIO;
        // One larger cascade is cheaper to render and to sample than two.
        const bool coversScene = sceneExtent < 1.9 * extent || std::ssize(views) == glsl::MAX_FAR_CASCADES;
        const dvec2 center = coversScene ? dvec2(0) : glm::round(focus / extent * 8.0) * extent / 8.0;
        View& view = views.emplace_back(sceneView);
        view.size = ivec2(coversScene && sceneExtent > 1.4 * extent && views.size() == 1 ? size * 4 / 3 : size);
        view.windowMin = center - (coversScene ? sceneExtent : extent);
        view.windowMax = center + (coversScene ? sceneExtent : extent);
        if (coversScene || (views.size() > 1 && viewRadius < 0.9 * extent)) return views;
        extent *= 5;
    }
}

}  // namespace

std::vector<View> fitShadowCascades(const RenderScene& renderScene, const FrameParams& frame,
                                    const dvec3& lightDirection) {
    const Box bounds = computeAnimatedSceneBounds(renderScene);
    const Camera camera = retargetCamera(frame.camera, bounds);
    return computeCascadeViews(
        bounds, camera, computeViewRadius(camera, frame.size, bounds, renderScene.scene().settings), lightDirection);
}

}  // namespace celview
