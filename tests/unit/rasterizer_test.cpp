#include <random>

#include "render/software/rasterizer.h"
#include "support/temp_directory.h"
#include "support/tile_layers.h"
#include "world/draw_list_builder.h"
#include "world/render_scene.h"
#include "world/scene_bounds.h"

namespace celview::test {
namespace {

class RasterizerTest : public TempDirectoryTest {
protected:
    RenderScene loadRenderScene(const Json& scene) {
        return RenderScene(Document({createFile("scene.json", serializeJson(scene)), {}, {}}));
    }

    /// The viewport is larger than one bin in both dimensions.
    static View makeView(const RenderScene& renderScene, const dvec3& eye, const dvec3& target) {
        Camera camera;
        camera.position = eye;
        camera.target = target;
        return View::fromCamera(camera, {401, 270}, computeSceneBounds(renderScene));
    }

    static std::vector<SurfaceSample> rasterizeSamples(const RenderScene& renderScene, const View& view) {
        const DrawList drawList = buildDrawList(renderScene, view, view.size.y);
        std::vector<SurfaceSample> samples(static_cast<size_t>(view.size.x) * view.size.y);
        Rasterizer().rasterizeSamples(drawList.mainQueue.surfaces, {renderScene, drawList, view, view.size.y}, samples);
        return samples;
    }

    /// Returns the ray through the center of pixel `pixelIndex`, scaled to a view depth of 1.
    static dvec3 computePixelRay(const View& view, size_t pixelIndex) {
        return view.axes * dvec3(view.windowMin + (dvec2(pixelIndex % view.size.x, pixelIndex / view.size.x) + 0.5) *
                                                      view.pixelSize(),
                                 1);
    }
    static bool isEmpty(const SurfaceSample& sample) { return (sample[0] & glsl::SAMPLE_SLOT_MASK) == 0; }
    static double decodeDepth(const SurfaceSample& sample, const View& view) {
        return view.nearPlane / std::bit_cast<float>(sample[3]);
    }
};

TEST_F(RasterizerTest, SamplesMatchRayCasting) {
    std::mt19937 random(4);
    std::uniform_real_distribution<double> distribution(-1, 1);
    std::vector<dmat3> triangles(60);
    std::string obj;
    for (dmat3& vertices : triangles) {
        // Some triangles cross the near plane.
        const dvec3 center{distribution(random), distribution(random), 2 * distribution(random) - 1};
        for (int i = 0; i < 3; ++i) {
            vertices[i] =
                glm::round((center + 0.7 * dvec3{distribution(random), distribution(random), distribution(random)}) *
                           1024.0) /
                1024.0;
            obj += fmt::format("v {} {} {} {} {} {}\n", vertices[i].x, vertices[i].y, vertices[i].z, int{i == 0},
                               int{i == 1}, int{i == 2});
        }
        obj += "f -3 -2 -1\n";
    }
    createFile("heap.obj", obj);
    RenderScene renderScene = loadRenderScene(
        makeJson(R"({"materials": {"default": {"double_sided": true}}, "objects": {"it": {"model": "heap.obj"}}})"));
    const View view = makeView(renderScene, dvec3(0), {0, 0, -1});
    const std::vector<SurfaceSample> samples = rasterizeSamples(renderScene, view);
    for (dmat3& vertices : triangles) vertices = glm::inverse(vertices);

    size_t checkedCount = 0;
    size_t mismatchCount = 0;
    for (size_t pixelIndex = 0; pixelIndex < samples.size(); pixelIndex += 17, ++checkedCount) {
        // The barycentric coordinates of the nearest hit, divided by its depth.
        dvec3 nearestWeights(0);
        const auto sumComponents = [](const dvec3& v) { return v.x + v.y + v.z; };
        for (const dmat3& inverse : triangles) {
            const dvec3 weights = inverse * computePixelRay(view, pixelIndex);
            if (getMaxComponent(-weights) <= 0 && sumComponents(weights) > sumComponents(nearestWeights) &&
                sumComponents(weights) < 1 / view.nearPlane)
                nearestWeights = weights;
        }
        const SurfaceSample sample = samples[pixelIndex];
        const Int4 bytes = sample >> glsl::SAMPLE_COLOR_SHIFT & 255;
        const bool matches =
            sumComponents(nearestWeights) == 0
                ? isEmpty(sample)
                : std::abs(decodeDepth(sample, view) * sumComponents(nearestWeights) - 1) < 1e-3 &&
                      getMaxComponent(glm::abs(dvec3(bytes[0], bytes[1], bytes[2]) -
                                               255.0 * nearestWeights / sumComponents(nearestWeights))) < 0.6;
        mismatchCount += matches ? 0 : 1;
    }
    EXPECT_GT(std::ranges::count_if(samples, std::not_fn(isEmpty)), std::ssize(samples) / 2);
    EXPECT_LT(mismatchCount, checkedCount / 1000) << "only a pixel whose center is on a triangle edge may differ";
}

TEST_F(RasterizerTest, TiledFloorHasNoCracks) {
    Json scene = makeJson(
        R"({"tiles": {"#": {"model": "builtin:cube"}, "o": [{"model": "builtin:cube"}, {"model": "builtin:sphere", "scale": 0.5}]}})");
    std::mt19937 random(1);
    scene["map"]["layers"] = Json::array({makeRandomLayer(0, 40, "#####o", random)});
    RenderScene renderScene = loadRenderScene(scene);
    for (const dvec3& eye : {dvec3(20.3, 0.52, 27), dvec3(3, 9, 5), dvec3(20, 30, 20.001)}) {
        const View view = makeView(renderScene, eye, {20, 0, 20});
        const std::vector<SurfaceSample> samples = rasterizeSamples(renderScene, view);
        size_t floorPixelCount = 0;
        for (size_t pixelIndex = 0; pixelIndex < samples.size(); ++pixelIndex) {
            const dvec3 ray = computePixelRay(view, pixelIndex);
            const double depth = (0.5 - eye.y) / ray.y;
            if (depth < 0 || !Box{dvec3(0), dvec3(39)}.intersects({eye + ray * depth, eye + ray * depth})) continue;
            ++floorPixelCount;
            ASSERT_EQ(samples[pixelIndex][1] >> glsl::SAMPLE_NORMAL_SHIFT, 32767)
                << "the normal of pixel " << pixelIndex << " from " << eye.x;
        }
        EXPECT_GT(floorPixelCount, samples.size() / 4);
    }
}

TEST_F(RasterizerTest, ExtractsOnlyHighPolyOpaqueUntexturedDraws) {
    writeImage("t.png", {2, 2}, {u8vec4(255), {9, 9, 9, 255}, {99, 9, 9, 255}, u8vec4(255)});
    RenderScene renderScene = loadRenderScene(makeJson(
        R"({"materials": {"net": {"alpha": "mask"}, "shiny": {"matcap": {"texture": "t.png"}}, "few": {}}, "objects": {
        "a": {"model": "builtin:sphere"}, "b": {"model": "builtin:sphere", "material": "net"},
        "c": {"model": "builtin:sphere", "material": "shiny"}, "d": {"model": "builtin:cube", "material": "few"}}})"));
    const View view = makeView(renderScene, {0, 0, 3}, dvec3(0));
    DrawList drawList = buildDrawList(renderScene, view, view.size.y);
    const std::vector<DrawCommand> denseDraws =
        Rasterizer::extractDenseDraws(drawList.mainQueue.surfaces, {renderScene, drawList, view, view.size.y}, 1000);
    ASSERT_EQ(denseDraws.size(), 1U);
    EXPECT_EQ(*denseDraws[0].vertices, renderScene.instances()[0].posedMesh->vertices());
    EXPECT_EQ(drawList.mainQueue.surfaces.size(), 3U);
}

}  // namespace
}  // namespace celview::test
