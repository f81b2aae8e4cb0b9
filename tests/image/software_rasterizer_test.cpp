#include "app/scene_loader.h"
#include "document/look_file.h"
#include "gl/context.h"
#include "render/renderer.h"
#include "support/device_profile.h"
#include "support/image_assertions.h"
#include "support/tile_layers.h"

namespace celview::test {
namespace {

/// With the software profile these scenes use the software rasterizer.
class SoftwareRasterizerTest : public TempDirectoryTest {
protected:
    static constexpr ivec2 kImageSize{320, 180};

    void SetUp() override {
        if (gl::getDeviceCaps().profile != gl::DeviceProfile::Software) GTEST_SKIP() << "the device profile is gpu";
    }

    static Json makeHighPolyScene(std::string_view patch) {
        Json scene = makeJson(
            R"({"light": {"direction": [-1, -2, -0.7]}, "quality": {"antialias": "off"}, "edge": {"reference_height": 180},
            "materials": {"default": {"color": "#e0b070"}, "blue": {"color": "#48f", "double_sided": true}, "gem": {"faceted": true},
                          "ghost": {"xray": {"mode": "solid", "color": "#0f0"}}},
            "tiles": {".": {"model": "builtin:cube"}, "o": {"model": "builtin:sphere"}, "c": {"model": "builtin:capsule", "scale": [0.5, -1, 0.8], "material": "blue"},
                      "g": {"model": "builtin:sphere", "scale": [-1, 1, 1], "material": "gem"}},
            "objects": {"rotated": {"model": "builtin:capsule", "position": [6, 2, 6], "rotation": [50, 20, 0], "scale": [-2, 1, 1]},
                        "hidden": {"model": "builtin:cube", "position": [4, 0, 7], "scale": 0.6, "material": "ghost"}},
            "cameras": {"c": {"position": [9, 6, 12], "target": [5, 0, 5]}}})");
        std::mt19937 random(3);
        scene["map"]["layers"] = {makeFilledLayer(0, 12, '.'), makeRandomLayer(1, 12, "ocg      ", random)};
        return patchJson(scene, patch);
    }

    struct RenderResult {
        Image image;
        FrameStats stats;
    };

    RenderResult renderInProcess(const Json& scene, const StringList& looks) {
        LoadedScene loadedScene = loadScene({createFile("scene.json", serializeJson(scene)), looks, {}});
        const FrameParams frame{{loadedScene.resolveCamera("", kImageSize), kImageSize}};
        RenderResult result{Image(kImageSize),
                            renderer.renderAtQuality(loadedScene.renderScene, frame, /*isIdle=*/true)};
        renderer.output()->readPixels(ivec2(0), kImageSize, result.image, ivec2(0));
        return result;
    }

    /// Expects that under 0.5% of pixels differ by more than 8/255 from the image of the `gpu` profile, for which the
    /// driver rasterizes the same levels of detail. Returns the statistics of the software profile's frame.
    FrameStats compareWithDriver(const Json& scene, const StringList& looks = {}) {
        const RenderResult actual = renderInProcess(scene, looks);
        const ScopedDeviceProfile profile("gpu");
        const Image expected =
            renderDocument(scene, kImageSize, looks.empty() ? StringList() : StringList{"--look", looks[0]});
        EXPECT_LT(countDifferentPixels(actual.image, expected, 8), size_t{kImageSize.x * kImageSize.y / 200});
        return actual.stats;
    }

    gl::HeadlessContext context;
    Renderer renderer;
};

TEST_F(SoftwareRasterizerTest, EachFeatureMatchesDriverRasterization) {
    for (
        const char* patch :
        {R"({"light": {"shadows": false}, "materials": {"default": {"shading": "smooth", "rim": {"color": "#f0f"}}}})",
         R"({"cameras": {"c": {"projection": "orthographic", "height": 7, "near": 8}}, "fog": {"start": 5, "end": 20}})",
         R"({"cameras": {"c": {"position": [5.2, 0.8, 9.5]}}, "edge": {"declutter": 1}})",
         R"({"cameras": {"c": {"projection": "orthographic", "height": 7, "far": 1e6}}})",
         R"({"objects": {"rotated": {"scale": 0.13}}, "map": {"cell": [0.9, 0.9, 0.9]}, "edge": {"declutter": 1}})",
         R"({"snow": {"level": 0.3}, "objects": {"rotated": {"light": {"range": 4}}}})"}) {
        SCOPED_TRACE(patch);
        EXPECT_GT(compareWithDriver(makeHighPolyScene(patch)).softwareTriangleCount, 0U);
    }
}

TEST_F(SoftwareRasterizerTest, ObjectsOfDifferentScalesUseOnePass) {
    Json scene = makeHighPolyScene(R"({"map": null, "objects": null})");
    for (int i = 0; i < 40; ++i)
        scene["objects"][std::to_string(i)] = {
            {"model", "builtin:sphere"}, {"scale", 0.2 + 0.02 * i}, {"position", {2 + i % 7, 0, 2 + i / 7}}};
    EXPECT_GT(compareWithDriver(scene).softwareTriangleCount, 0U);
    const Json report =
        makeJson(runCelview({"bench", "scene.json", "--json", "--frames", "1", "--size", "320x180"}).out);
    EXPECT_LT(report["draw_calls"], 10);
}

TEST_F(SoftwareRasterizerTest, EachLookMatchesDriverRasterization) {
    for (const std::string& look : listBuiltinLookNames()) {
        SCOPED_TRACE(look);
        EXPECT_GT(compareWithDriver(makeHighPolyScene("{}"), {look}).softwareTriangleCount, 0U);
    }
}

TEST_F(SoftwareRasterizerTest, SupersamplingMatchesDriverRasterization) {
    // The `gpu` profile filters supersampled shadows differently, so here the driver rasterizes the exact scene.
    const RenderResult actual = renderInProcess(makeHighPolyScene(R"({"quality": null})"), {});
    const RenderResult expected =
        renderInProcess(makeHighPolyScene(R"({"quality": {"antialias": null, "exact": true}})"), {});
    EXPECT_GT(actual.stats.softwareTriangleCount, 0U);
    EXPECT_EQ(expected.stats.softwareTriangleCount + expected.stats.softwareShadowTriangleCount, 0U);
    EXPECT_LT(countDifferentPixels(actual.image, expected.image, 8), size_t{kImageSize.x * kImageSize.y / 200});
}

TEST_F(SoftwareRasterizerTest, ShadowMapMatchesDriverRasterization) {
    Json scene = makeHighPolyScene("{}");
    scene["map"]["layers"][1] = makeFilledLayer(1, 12, 'o');
    EXPECT_GT(compareWithDriver(scene).softwareShadowTriangleCount, 0U);
}

}  // namespace
}  // namespace celview::test
