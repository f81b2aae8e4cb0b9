#include "cli/headless_session.h"
#include "core/text.h"

#include "app/kit_analysis/kit_checks.h"
#include "world/scene_bounds.h"
#include "world/scene_statistics.h"

namespace celview {

int runCheck(const Options& options) {
    LoadedScene loadedScene = loadSceneWithProgress(options.source);
    const RenderScene& renderScene = loadedScene.renderScene;
    const Warnings kitWarnings = checkKitPlacement(loadedScene.renderScene);
    printWarnings(kitWarnings);
    const Warnings warnings = concatenateLists(loadedScene.collectWarnings(), kitWarnings);
    Box bounds = computeExactSceneBounds(renderScene);
    if (bounds.empty()) bounds.add(dvec3(0));
    if (options.printsJson) {
        const Json report{{"tiles", countSceneTiles(renderScene)},
                          {"objects", renderScene.scene().objects.size()},
                          {"triangles", countSceneTriangles(renderScene)},
                          {"bounds", {{"min", encodeValue(bounds.min)}, {"max", encodeValue(bounds.max)}}},
                          {"warnings", warnings}};
        printResult(serializeJson(report));
        return 0;
    }
    const auto formatPoint = [](const dvec3& point) {
        return fmt::format("({:g}, {:g}, {:g})", point.x, point.y, point.z);
    };
    printDocument(fmt::format("tiles      {}\nobjects    {}\ntriangles  {}\nbounds     {} to {}\nwarnings   {}\n",
                              countSceneTiles(renderScene), renderScene.scene().objects.size(),
                              countSceneTriangles(renderScene), formatPoint(bounds.min), formatPoint(bounds.max),
                              warnings.size()));
    return 0;
}

}  // namespace celview
