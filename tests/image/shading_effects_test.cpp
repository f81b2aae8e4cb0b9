#include "document/look_file.h"
#include "support/edge_scenes.h"

namespace celview::test {
namespace {

using ShadingEffectTest = TempDirectoryTest;

Json makeRimHighlightScene() {
    return makeTestScene(
        R"({"background": "#00f", "light": {"direction": [-1, 0, 0]}, "objects": {"it": {"model": "builtin:sphere", "scale": 2}},
        "materials": {"default": {"color": "#000", "rim": {"color": "#f00", "power": 1, "hard": true}, "highlight": {"color": "#0f0", "size": 10}}}})");
}

TEST_F(ShadingEffectTest, FacetedMaterialIgnoresVertexNormals) {
    createFile("m.obj", "v -1 -1 0\nv 1 -1 0\nv 0 1 -2\nvn 1 0 0\nf 1//1 2//1 3//1\n");
    const Image image = renderDocument(
        makeTestScene(
            R"({"materials": {"default": {"shading": "smooth", "faceted": true}}, "objects": {"it": {"model": "m.obj"}}})"),
        kTestImageSize);
    EXPECT_TRUE(isNearColor(image.at(100, 100), vec3(0.5 + std::sqrt(0.125))));
}

TEST_F(ShadingEffectTest, HardRimAppliesOnlyToLitSide) {
    const Image sphere = renderDocument(makeRimHighlightScene(), kTestImageSize);
    EXPECT_TRUE(isNearColor(getPixelAt(sphere, 0.95, 0), {1, 0, 0}));
    EXPECT_TRUE(isNearColor(getPixelAt(sphere, -0.95, 0), {0, 0, 0}));
}

TEST_F(ShadingEffectTest, HighlightSizeIsAngularRadius) {
    const Image sphere = renderDocument(makeRimHighlightScene(), kTestImageSize);
    // The highlight spans x = sin(35 degrees) to sin(55 degrees).
    EXPECT_NEAR(findRowRuns(sphere, 100, [](u8vec4 pixel) { return pixel.g == 255; }).at(0), 24.6, 1.5);
}

TEST_F(ShadingEffectTest, FlatFaceHasNoHighlight) {
    const Json scene = makeRimHighlightScene();
    const Image cubeImage = renderDocument(
        patchJson(scene, R"({"objects": {"it": {"model": "builtin:cube", "rotation": -45}}})"), kTestImageSize);
    EXPECT_TRUE(isNearColor(getPixelAt(cubeImage, 0.5, 0), {0, 0, 0}));
}

TEST_F(ShadingEffectTest, HatchCoversExpectedFractionOfShadeOnly) {
    const Json scene = makeTestScene(
        R"({"light": {"direction": [-1, 0, 0]}, "objects": {"it": {"model": "builtin:sphere", "scale": 4}},
        "materials": {"default": {"shading": "cel", "shade_color": "#fff", "hatch": {"color": "#000", "spacing": 9}}}})");
    for (const auto& [pattern, expectedFraction] : std::map<std::string, double>{{"lines", 0.32}, {"dots", 0.407}}) {
        const Image image =
            renderDocument(scene, kTestImageSize, {"--set", "materials.default.hatch.pattern=" + pattern});
        EXPECT_NEAR(static_cast<double>(countPixels(cropImage(image, {0, 0}, {98, 200}), isDark)) / (98 * 200),
                    expectedFraction, 0.02);
        EXPECT_EQ(countPixels(cropImage(image, {102, 0}, {98, 200}), isDark), 0U);
    }
}

TEST_F(ShadingEffectTest, MatcapIsAddedToEmission) {
    writeImage("cap.png", {2, 2}, {{0, 0, 255, 255}, {0, 255, 0, 255}, {0, 0, 0, 255}, {0, 0, 0, 255}});
    const Image image = renderDocument(
        makeTestScene(
            R"({"objects": {"it": {"model": "builtin:sphere", "scale": 2}}, "cameras": {"main": {"position": [0, 10, 0]}},
        "materials": {"default": {"color": "#000", "emission": {"color": [0.5, 0, 0]}, "matcap": {"texture": "cap.png"}}}})"),
        kTestImageSize);
    EXPECT_TRUE(isNearColor(getPixelAt(image, 0.6, 0.6), {0.5, 1, 0}));
    EXPECT_TRUE(isNearColor(getPixelAt(image, -0.6, -0.6), {0.5, 0, 0}));
}

TEST_F(ShadingEffectTest, ColorGradeMatchesFormula) {
    const Image gradedImage = renderDocument(
        makeCubeScene(
            R"({"materials": {"default": {"color": "#f00"}}, "grade": {"saturation": 0, "wash": [0, 0, 1, 0.5]}})"),
        kTestImageSize);
    EXPECT_TRUE(isNearColor(gradedImage.at(100, 100), {0.15, 0.15, 0.65}));
}

class BuiltinLookTest : public TempDirectoryTest {
protected:
    BuiltinLookTest() {
        createFile("scene.json",
                   R"({"quality": {"antialias": "off"}, "objects": {"it": {"model": "builtin:sphere"}}})");
    }
};

TEST_F(BuiltinLookTest, LooksAreDistinct) {
    std::vector<Image> images;
    for (const std::string& look : listBuiltinLookNames()) {
        const Image image = renderFile("scene.json", {64, 64}, {"--look", look});
        for (const Image& other : images) EXPECT_GT(countDifferentPixels(image, other, 8), 1000U) << look;
        images.push_back(image);
    }
    EXPECT_GE(images.size(), 6U);
}

TEST_F(BuiltinLookTest, InkLookOverridesAmbientLight) {
    createFile("glare.json", R"({"light": {"ambient": "#444"}})");
    EXPECT_EQ(renderFile("scene.json", {64, 64}, {"--look", "glare.json", "--look", "ink"}),
              renderFile("scene.json", {64, 64}, {"--look", "ink"}))
        << "the ink look must override the scene's ambient light";
}

TEST_F(BuiltinLookTest, UnknownLookErrorSuggestsName) {
    EXPECT_THAT(runCelview({"check", "scene.json", "--look", "anim"}).err, HasSubstr(R"(did you mean "anime"?)"));
}

}  // namespace
}  // namespace celview::test
