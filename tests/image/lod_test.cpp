#include "export/offscreen_render.h"
#include "gl/context.h"
#include "support/image_assertions.h"
#include "support/tile_layers.h"
#include "support/viewer_fixture.h"
#include "viewer/viewport.h"

namespace celview::test {
namespace {

class LodTest : public ViewerTest {
protected:
    static constexpr ivec2 kImageSize{320, 180};

    /// Terraces of `mapSize` x `mapSize` cubes, with a sphere or a cylinder on every fifth cell.
    static Json makeTerrainScene(int mapSize, std::string_view patch = "{}") {
        Json scene = makeTestScene(
            R"({"edge": {"enabled": true, "normal_sensitivity": 1}, "light": {"direction": [-0.5, -0.8, -0.3]},
            "materials": {"plant": {"color": "#40a040"}}, "cameras": {"main": {"projection": null, "height": null}},
            "tiles": {"#": {"model": "builtin:cube"}, "o": {"model": "builtin:sphere", "scale": 0.8, "material": "plant"},
                      "c": {"model": "builtin:cylinder", "scale": [0.4, 1, 0.4], "material": "plant"}}})");
        std::mt19937 random(1);
        scene["map"]["layers"] = {makeFilledLayer(0, mapSize, '#'), makeLayer(1, mapSize, [&](int x, int z) {
                                      return std::sin(x / 9.0) * std::cos(z / 7.0) > 0.4 ? '#'
                                                                                         : "oc        "[random() % 10];
                                  })};
        scene["cameras"]["main"]["position"] = {0.9 * mapSize, 0.8 * mapSize, 1.2 * mapSize};
        scene["cameras"]["main"]["target"] = {mapSize / 2, 0, mapSize / 2};
        return patchJson(scene, patch);
    }

    FrameParams makeFrame() const { return {{viewer->session().camera, kImageSize}}; }
    RenderScene& renderScene() const { return viewer->session().renderScene(); }
    Image renderShot() { return renderImage(renderer, renderScene(), makeFrame()); }
    size_t countDrawnTriangles() { return renderer.renderFrame(renderScene(), makeFrame()).triangleCount; }

    gl::HeadlessContext context;
    Renderer renderer;
};

TEST_F(LodTest, NearTilesMatchExactImage) {
    openScene(makeTerrainScene(24));
    const Image image = renderShot();
    const size_t triangleCount = countDrawnTriangles();
    editValue("quality.exact", true);
    EXPECT_LT(triangleCount, countDrawnTriangles() / 3);
    EXPECT_LE(computeUnmatchedFraction(image, renderShot()), 0.005);
}

TEST_F(LodTest, DistantTilesMatchExactImageWhenFiltered) {
    openScene(makeTerrainScene(100, R"({"quality": {"antialias": "best"}})"));
    const auto renderQuarterSize = [&] { return generateMipLevel(generateMipLevel(renderShot())); };
    const Image image = renderQuarterSize();
    editValue("quality.exact", true);
    EXPECT_LE(countDifferentPixels(image, renderQuarterSize(), 16), image.pixels.size() / 100);
}

TEST_F(LodTest, DistantMapHasBoundedTrianglesPerPixel) {
    openScene(makeTerrainScene(256));
    EXPECT_LT(countDrawnTriangles(), size_t{kImageSize.x} * kImageSize.y * 3 / 2);
}

TEST_F(LodTest, ProxiesLeaveNoCrack) {
    Json scene = makeTerrainScene(1, R"({"cameras": {"main": {"position": [20, 30, 30], "target": [120, 0, 110]}}})");
    scene["map"]["layers"] = Json::array({makeFilledLayer(0, 512, '#')});
    openScene(scene);
    const Image image = renderShot();
    editValue("quality.exact", true);
    EXPECT_LT(countDifferentPixels(image, renderShot()), 4U);
}

TEST_F(LodTest, DistantPlankFloorHasNoHoles) {
    Json scene = makeTerrainScene(1, R"({"background": "#f0f", "edge": {"enabled": false},
        "cameras": {"main": {"position": [100, 120, 101], "target": [100, 0, 100]}}})");
    scene["tiles"]["#"] = Json::array();
    for (const double z : {-0.375, -0.125, 0.125, 0.375})
        scene["tiles"]["#"].push_back(
            {{"model", "builtin:cube"}, {"scale", {1, 0.05, 0.2501}}, {"position", {0, 0, z}}});
    scene["map"]["layers"] = Json::array({makeFilledLayer(0, 200, '#')});
    openScene(scene);
    EXPECT_EQ(countPixels(renderShot(), matchColor(0xff00ff)), 0U);
}

TEST_F(LodTest, ImageDoesNotDependOnEarlierViews) {
    openScene(makeTerrainScene(160));
    const Image expected = renderShot();
    openScene(makeTerrainScene(160));
    for (const double distanceFactor : {4.0, 0.3}) {
        FrameParams frame = makeFrame();
        frame.camera.position = glm::mix(frame.camera.target, frame.camera.position, distanceFactor);
        frame.lodWait = LodWait::Substitute;
        renderer.renderFrame(renderScene(), frame);
    }
    EXPECT_EQ(countDifferentPixels(renderShot(), expected), 0U);
}

TEST_F(LodTest, ViewportConvergesToSavedImage) {
    openScene(makeTerrainScene(160, R"({"light": {"shadows": true}})"));
    Viewport viewport;
    const auto updateViewport = [&] {
        viewport.updateImage(renderScene(), viewer->session().revision(), makeFrame(), /*idle=*/true);
        return viewport.isRefined();
    };
    EXPECT_FALSE(updateViewport()) << "the first frame must not wait for a level of detail";
    waitUntil("the levels of detail", updateViewport);
    const Image expected = renderShot();
    Image actual = expected;
    viewport.image()->readPixels(ivec2(0), kImageSize, actual, ivec2(0));
    EXPECT_EQ(countDifferentPixels(actual, expected), 0U);
}

}  // namespace
}  // namespace celview::test
