#include <set>

#include "support/image_assertions.h"
#include "support/tile_layers.h"

namespace celview::test {
namespace {

class LightTest : public TempDirectoryTest {
protected:
    /// Top view of a white tiled floor with a green cube of height 0.5. The light comes from -X at 45 degrees of
    /// elevation.
    static Json makeFloorScene(std::string_view patch = "{}", int floorSize = 8) {
        Json scene = makeTestScene(
            R"({"light": {"shadows": null, "direction": [1, -1, 0]}, "cameras": {"main": {"position": [0, 10, 0]}},
            "materials": {"default": {"shade_color": "#0000ff"}, "it": {"color": "#0f0"}, "floor": {}}, "tiles": {"#": {"model": "builtin:cube", "material": "floor"}},
            "objects": {"it": {"model": "builtin:cube", "material": "it", "scale": 0.5, "position": [0, 0.25, 0]}}})");
        scene["map"] = {{"origin", {-floorSize / 2, -0.5, -floorSize / 2}},
                        {"layers", {makeFilledLayer(0, floorSize, '#')}}};
        return patchJson(scene, patch);
    }
    const PixelPredicate isShaded = matchColor(0x0000ff);
};

using ShadowTest = LightTest;
using SnowTest = LightTest;

TEST_F(ShadowTest, CoversExactProjectedArea) {
    for (const int floorSize : {4, 200}) {
        const Image image = renderDocument(makeFloorScene("{}", floorSize), kTestImageSize);
        EXPECT_THAT(findRowRuns(image, 100, isShaded), ElementsAre(50));
        EXPECT_TRUE(isShaded(image.at(125, 100)));
        EXPECT_EQ(countPixels(image, isShaded), 2500U);
        EXPECT_EQ(countPixels(image, matchColor(0xffffff)), 35000U);
    }
}

TEST_F(ShadowTest, ReachesFarEndOfView) {
    for (const double distance : {60, 400, 3000}) {
        Json scene = makeFloorScene(R"({"map": null, "tiles": null,
            "cameras": {"main": {"projection": null, "height": null, "position": [0, 1, 4], "target": [0, 0.5, 0]}},
            "objects": {"floor": {"model": "builtin:cube", "material": "floor", "scale": [8000, 1, 8000], "position": [0, -0.5, 0]}}})");
        // The cube casts a shadow on a distant wall, whose face is lit.
        scene["light"]["direction"] = {1, 0, -1};
        scene["objects"]["wall"] = {{"model", "builtin:cube"},
                                    {"material", "floor"},
                                    {"scale", {distance, distance / 2, 1}},
                                    {"position", {0, distance / 4, -distance}}};
        scene["objects"]["it"].update(
            {{"scale", distance / 20}, {"position", {-distance / 8, distance / 8, -distance * 7 / 8}}});
        const auto countShadedPixels = [&](const char* setting) {
            return countPixels(renderDocument(scene, kTestImageSize, {"--set", setting}), isShaded);
        };
        EXPECT_GT(countShadedPixels("light.shadows=true"), countShadedPixels("light.shadows=false") + 150) << distance;
    }
}

TEST_F(ShadowTest, MaterialCanDisableCasting) {
    EXPECT_EQ(countPixels(renderDocument(makeFloorScene(R"({"materials": {"it": {"shadows": {"cast": false}}}})"),
                                         kTestImageSize),
                          isShaded),
              0U);
}

TEST_F(ShadowTest, MaterialCanDisableReceiving) {
    EXPECT_EQ(countPixels(renderDocument(makeFloorScene(R"({"materials": {"floor": {"shadows": {"receive": false}}}})"),
                                         kTestImageSize),
                          isShaded),
              0U);
}

TEST_F(ShadowTest, BackFacingTilesLeakNoLightAtSeams) {
    Json scene = makeFloorScene(
        R"({"objects": null, "tiles": {"r": {"model": "builtin:plane", "scale": [1, -1, 1]}}, "cameras": {"main": {"near": 9.7}}})");
    scene["map"]["layers"].push_back(makeFilledLayer(1.3, 8, 'r'));
    EXPECT_EQ(countPixels(renderDocument(scene, kTestImageSize), isShaded), 40000U);
}

TEST_F(ShadowTest, SelfShadowingDoesNotAliasTerminator) {
    const Json scene = makeTestScene(
        R"({"light": {"direction": [-2, -1, -0.5]}, "objects": {"it": {"model": "builtin:sphere", "scale": 2}}})");
    EXPECT_EQ(countDifferentPixels(renderDocument(scene, kTestImageSize),
                                   renderDocument(scene, kTestImageSize, {"--set", "light.shadows=true"}), 1),
              0U);
}

TEST_F(ShadowTest, TallMeshShadowsItself) {
    constexpr int kSegmentCount = 32;
    std::string obj;
    for (int ring = 0; ring < 100; ++ring) {
        for (int i = 0; i < kSegmentCount; ++i) {
            const dvec2 normal(std::sin(glm::radians(360.0 * i / kSegmentCount)),
                               std::cos(glm::radians(360.0 * i / kSegmentCount)));
            const dvec2 position = normal * (ring < 97 ? 0.3 : 0.9);
            obj += fmt::format("v {} {} {}\nvn {} 0 {}\n", position.x, ring * 0.1 - 9, position.y, normal.x, normal.y);
        }
    }
    for (int index = 0; index < 99 * kSegmentCount; ++index) {
        const int nextIndex = index - index % kSegmentCount + (index + 1) % kSegmentCount;
        obj += fmt::format("f {0}//{0} {1}//{1} {2}//{2} {3}//{3}\n", index + 1, nextIndex + 1,
                           nextIndex + kSegmentCount + 1, index + kSegmentCount + 1);
    }
    createFile("pin.obj", obj);
    const Image image = renderDocument(makeTestScene(R"({"light": {"shadows": null, "direction": [0, -2, -1]},
        "materials": {"default": {"shading": "cel", "shade_color": "#00f"}}, "objects": {"it": {"model": "pin.obj"}}})"),
                                       kTestImageSize);
    EXPECT_THAT(findRowRuns(image, 80, isShaded), ElementsAre(60));
    EXPECT_THAT(findRowRuns(image, 190, isShaded), IsEmpty());
}

TEST_F(ShadowTest, SupersampledShadowEdgeIsAntialiased) {
    const Image image = renderDocument(
        makeFloorScene(R"({"light": {"direction": [1, -0.5, 0.3]}, "quality": {"antialias": "best"}})", 200),
        kTestImageSize);
    // The shadow edge starts at the cube's corner, pixel (125, 75), with a slope of 0.3.
    std::set<int> redValues;
    for (int x = 135; x < 195; ++x) {
        double litRows = 0;
        for (int y = 70; y < 110; ++y) {
            litRows += image.at(x, y).r / 255.0;
            redValues.insert(image.at(x, y).r);
        }
        EXPECT_NEAR(70 + litRows, 75 + 0.3 * (x + 0.5 - 125), 0.2) << x;
    }
    EXPECT_GT(redValues.size(), 8U);
}

TEST_F(ShadowTest, IsStableUnderCameraTranslation) {
    const Json scene = makeFloorScene(R"({"light": {"direction": [1, -1, 0.37]}})", 200);
    const Image translatedImage =
        renderDocument(patchJson(scene, R"({"cameras": {"main": {"position": [0.1, 10, 0], "target": [0.1, 0, 0]}}})"),
                       kTestImageSize);
    EXPECT_EQ(cropImage(renderDocument(scene, kTestImageSize), {10, 0}, {190, 200}),
              cropImage(translatedImage, {0, 0}, {190, 200}));
}

TEST_F(ShadowTest, FollowsDynamicObject) {
    const Image animatedImage =
        renderDocument(makeFloorScene(R"({"objects": {"it": {"path": {"points": [[0, 0.25, 0], [0, 0.25, 2]]}}}})"),
                       kTestImageSize, {"--time", "0.6"});
    EXPECT_THAT(findRowRuns(animatedImage, 100, isShaded), IsEmpty());
    EXPECT_THAT(findRowRuns(animatedImage, 160, isShaded), ElementsAre(50));
}

TEST_F(ShadowTest, DoesNotDependOnTargetDistance) {
    const Json scene = makeFloorScene(R"({"cameras": {"main": {"projection": "perspective", "position": [0, 4, 3]}}})");
    const Image image = renderDocument(scene, kTestImageSize);
    EXPECT_GT(countPixels(image, isShaded), 300U);
    EXPECT_EQ(countDifferentPixels(
                  image, renderDocument(scene, kTestImageSize, {"--set", "cameras.main.target=[0,3.96,2.97]"})),
              0U);
}

TEST_F(ShadowTest, AlphaTestAppliesToShadowCasters) {
    writeImage("leaf.png", {2, 1}, {u8vec4(255), u8vec4(0)});
    const Image image = renderDocument(
        makeFloorScene(
            R"({"materials": {"it": {"texture": "leaf.png", "alpha": "mask"}}, "objects": {"it": {"model": "builtin:plane", "position": [0, 0.6, 0]}}})"),
        kTestImageSize);
    EXPECT_THAT(findRowRuns(image, 100, isShaded), ElementsAre(25));
}

TEST_F(ShadowTest, GapIgnoresNearbyCaster) {
    const auto countShadowPixels = [&](double gap) {
        return countPixels(renderDocument(makeFloorScene(), kTestImageSize,
                                          {"--set", fmt::format("materials.floor.shadows.gap={}", gap)}),
                           isShaded);
    };
    EXPECT_NEAR(countShadowPixels(0), 2500, 150);
    EXPECT_EQ(countShadowPixels(0.8), 0U) << "the maximum caster-to-receiver distance is 0.71";
}

TEST_F(SnowTest, SkyOcclusionAppliesRegardlessOfShadows) {
    const Json scene = makeFloorScene(
        R"({"snow": {"level": 0.3, "color": "#f00"}, "materials": {"default": {"shading": "unlit"}, "it": {"shadows": {"cast": false}}},
        "objects": {"it": {"position": [0, 3, 0]}}, "cameras": {"main": {"near": 9}}})");
    for (const char* shadows : {"light.shadows=true", "light.shadows=false"}) {
        EXPECT_EQ(countPixels(renderDocument(scene, kTestImageSize, {"--set", shadows}), matchColor(0xff0000)), 37500U);
    }
}

TEST_F(SnowTest, BorderOutlinesCoveredRegion) {
    const Image borderedImage = renderDocument(
        makeTestScene(
            R"({"snow": {"level": 0.3, "border": {"color": "#000"}}, "objects": {"it": {"model": "builtin:sphere", "scale": 2}},
        "materials": {"default": {"shading": "unlit"}}})"),
        kTestImageSize);
    EXPECT_EQ(findColumnRuns(borderedImage, 100).size(), 1U);
}

TEST_F(LightTest, RendersHundredsOfPointLights) {
    const Image image = renderDocument(
        makeFloorScene(R"({"light": {"direction": [0, 1, 0]}, "materials": {"default": {"shading": "cel"}},
        "tiles": {"#": {"light": {"range": 0.4, "color": "#fff", "offset": [0, 0.6, 0]}}}, "objects": null,
        "cameras": {"main": {"height": 21}}})",
                       21),
        {420, 420});
    for (int i = 0; i < 21; ++i)
        EXPECT_EQ(findRowRuns(image, 10 + 20 * i, matchColor(0xffffff)).size(), 21U) << "row " << i;
}

TEST_F(LightTest, PointLightsAddNoShadingBands) {
    const Image image = renderDocument(
        makeFloorScene(R"({"light": {"direction": [0, 1, 0]}, "materials": {"default": {"shading": "cel"}},
        "tiles": {"#": {"light": {"range": 0.4, "color": "#fff", "offset": [0, 0.7, 0]}}},
        "objects": {"it": {"scale": 0.001, "position": [0.5, 0.2, 0.5], "light": {"range": 0.6, "color": "#fff"}}}})"),
        kTestImageSize);
    // A point light adds 3 * (1 - distance / range) to an N.L of -1, which passes the threshold within 2/3 of its
    // range.
    EXPECT_NEAR(findRowRuns(cropImage(image, {60, 0}, {80, 200}), 100, matchColor(0xffffff)).at(0),
                200 * std::sqrt(0.16 * 4 / 9 - 0.04), 2);
    EXPECT_TRUE(isNearColor(getPixelAt(image, 0.6, -0.5), vec3(1)));
    EXPECT_EQ(countPixels(image, isShaded) + countPixels(image, matchColor(0xffffff)), 40000U);
}

}  // namespace
}  // namespace celview::test
