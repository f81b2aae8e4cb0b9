#include "support/edge_scenes.h"

namespace celview::test {
namespace {

using AntialiasTest = TempDirectoryTest;

bool isPartiallyCovered(u8vec4 pixel) {
    return pixel.g > 20 && pixel.g < 235;
}

/// The silhouette covers a quarter of each boundary pixel.
Json makeBlackCubeScene() {
    return makeCubeScene(
        R"({"edge": {"enabled": false}, "materials": {"default": {"color": "#000"}}, "objects": {"it": {"scale": 1.005}}, "quality": null})");
}

TEST_F(AntialiasTest, BestModeGivesPixelCoverage) {
    const Image image = renderDocument(makeBlackCubeScene(), kTestImageSize, {"--set", "quality.antialias=best"});
    EXPECT_TRUE(isNearColor(image.at(49, 100), vec3(0.75)));
}

TEST_F(AntialiasTest, BestModeIsDefaultForRenderCommand) {
    const Json scene = makeBlackCubeScene();
    const Image image = renderDocument(scene, kTestImageSize);
    EXPECT_EQ(image, renderDocument(scene, kTestImageSize, {"--set", "quality.antialias=best"}));
}

TEST_F(AntialiasTest, SilhouetteIsAntialiasedOnlyWhenEnabled) {
    const Json scene = makeBlackCubeScene();
    const Json rotatedScene = patchJson(scene, R"({"objects": {"it": {"rotation": [0, 0, 20]}}})");
    EXPECT_GT(countPixels(renderDocument(rotatedScene, kTestImageSize, {"--set", "quality.antialias=fast"}),
                          isPartiallyCovered),
              200U);
    EXPECT_EQ(countPixels(renderDocument(rotatedScene, kTestImageSize, {"--set", "quality.antialias=off"}),
                          isPartiallyCovered),
              0U);
}

TEST_F(AntialiasTest, FastModeAppliesToEveryLineWidth) {
    const Json scene =
        makeCubeScene(R"({"quality": {"antialias": "fast"}, "objects": {"it": {"rotation": [0, 0, 20]}}})");
    for (const char* distance : {"edge.sample_distance=0.5", "edge.sample_distance=1", "edge.sample_distance=3"}) {
        EXPECT_GT(countPixels(renderDocument(scene, kTestImageSize, {"--set", distance}), isPartiallyCovered), 200U)
            << distance;
    }
}

TEST_F(AntialiasTest, SupersampledLineWidthIsFractional) {
    for (const double distance : {0.625, 1.25, 2.875}) {
        const Image image = renderDocument(makeCubeScene(R"({"quality": null})"), kTestImageSize,
                                           {"--set", fmt::format("edge.sample_distance={}", distance)});
        EXPECT_NEAR(sumRowCoverage(image, 100) / 2, 2 * distance, 0.04);
    }
}

TEST_F(AntialiasTest, BandBoundariesAreAntialiasedOnlyWhenEnabled) {
    const Json scene = makeTestScene(
        R"({"light": {"direction": [-1, -0.3, 0]}, "materials": {"default": {"shading": "cel"}}, "objects": {"it": {"model": "builtin:sphere", "scale": 3}}})");
    EXPECT_EQ(countPixels(renderDocument(scene, kTestImageSize), isPartiallyCovered), 0U);
    EXPECT_GT(
        countPixels(renderDocument(scene, kTestImageSize, {"--set", "quality.antialias=fast"}), isPartiallyCovered),
        150U);
}

TEST_F(AntialiasTest, TransparentImageHasStraightAlpha) {
    const Json scene =
        makeCubeScene(R"({"quality": null, "edge": {"color": "#ff8000"}, "objects": {"it": {"scale": 1.01}}})");
    const u8vec4 edgePixel = renderDocument(scene, kTestImageSize, {"--transparent"}).at(48, 100);
    EXPECT_NEAR(edgePixel.a, 128, 1);
    EXPECT_TRUE(isNearColor(edgePixel, {1, 0.5, 0}, 2));
}

}  // namespace
}  // namespace celview::test
