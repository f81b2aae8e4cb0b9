#include "support/image_assertions.h"
#include "support/tile_layers.h"

namespace celview::test {
namespace {

using PlacementTest = TempDirectoryTest;

TEST_F(PlacementTest, TopViewHasNegativeZUp) {
    const Image image = renderDocument(
        makeTestScene(
            R"({"materials": {"default": {"shading": "unlit"}, "r": {"color": "#f00"}, "g": {"color": "#0f0"}},
        "tiles": {"r": {"model": "builtin:plane", "material": "r"}, "é": {"model": "builtin:plane", "material": "g"}},
        "map": {"origin": [-0.5, 0, -0.5], "layers": [{"rows": [" r", "é"]}]}, "cameras": {"main": {"position": [0, 5, 0]}}})"),
        kTestImageSize);
    EXPECT_TRUE(isNearColor(getPixelAt(image, 0.5, 0.5), {1, 0, 0}));
    EXPECT_TRUE(isNearColor(getPixelAt(image, -0.5, -0.5), {0, 1, 0}));
    EXPECT_TRUE(isNearColor(getPixelAt(image, -0.5, 0.5), {1, 1, 1}));
}

TEST_F(PlacementTest, FovIsVertical) {
    const Image image = renderDocument(
        makeTestScene(
            R"({"materials": {"default": {"color": "#000"}}, "objects": {"it": {"model": "builtin:plane", "rotation": [90, 0, 0]}},
        "cameras": {"main": {"projection": "perspective", "position": [0, 0, 1], "fov": 90}}})"),
        {400, 200});
    EXPECT_THAT(findRowRuns(image, 100), ElementsAre(100));
    EXPECT_THAT(findColumnRuns(image, 200), ElementsAre(100));
}

TEST_F(PlacementTest, DistantOrthographicClipPlanesKeepDepthPrecision) {
    const Json scene =
        makeTestScene(R"({"materials": {"default": {"shading": "unlit", "color": "#000"}, "r": {"color": "#f00"}},
        "objects": {"a": {"model": "builtin:cube"}, "b": {"model": "builtin:cube", "scale": [0.5, 0.5, 1.01], "material": "r"},
                    "c": {"model": "builtin:cube"}},
        "cameras": {"main": {"near": -1e7, "far": 1e7}}})");
    const Image image = renderDocument(scene, kTestImageSize);
    EXPECT_TRUE(isNearColor(getPixelAt(image, 0, 0), {1, 0, 0}));
    EXPECT_TRUE(isNearColor(getPixelAt(image, 0.4, 0), {0, 0, 0}));
}

TEST_F(PlacementTest, ModelIsFramedAtAnyAspectRatio) {
    createFile("far.obj", "v 900 0 0\nv 904 0 0\nv 904 3 0\nv 900 3 0\nf 1 2 3 4\n");
    for (const ivec2 size : {ivec2(320, 180), ivec2(120, 300)}) {
        const Image image = renderFile("far.obj", size, {"--transparent"});
        const auto isModel = [](u8vec4 pixel) { return pixel.a > 0; };
        EXPECT_GT(countPixels(image, isModel), image.pixels.size() / 8);
        EXPECT_EQ(countPixels(cropImage(image, {1, 1}, size - 2), isModel), countPixels(image, isModel));
    }
}

TEST_F(PlacementTest, EmptySceneRendersBackground) {
    EXPECT_EQ(countPixels(renderDocument(makeJson(R"({"background": "#123456"})"), {1, 1}), matchColor(0x123456)), 1U);
}

TEST_F(PlacementTest, ZeroScaleRendersBackground) {
    EXPECT_EQ(
        countPixels(renderDocument(
                        makeJson(R"({"background": "#123456", "objects": {"it": {"model": "builtin:cube", "scale": 0}},
        "tiles": {"#": {"model": "builtin:cube", "scale": 0}}, "map": {"layers": [{"rows": ["##"]}]}})"),
                        {8, 8}),
                    matchColor(0x123456)),
        64U);
}

/// Compares a random map of watertight, open, alpha-tested, alpha-blended and mirrored tiles with `quality.exact`.
TEST_F(PlacementTest, CullingRemovesNoVisibleGeometry) {
    createFile(
        "tray.obj",
        "v -.5 -.5 -.5\nv .5 -.5 -.5\nv .5 -.5 .5\nv -.5 -.5 .5\nv -.5 .5 -.5\nv .5 .5 -.5\nv .5 .5 .5\nv -.5 .5 .5\n"
        "f 1 2 3 4\nf 4 3 7 8\nf 3 2 6 7\nf 2 1 5 6\nf 1 4 8 5\n");
    writeImage("holes.png", {2, 2}, {{0, 90, 0, 255}, {0, 0, 0, 0}, {0, 0, 0, 0}, {0, 90, 0, 255}});
    Json scene = makeTestScene(
        R"({"edge": {"enabled": true}, "light": {"direction": [-1, -3, -2]}, "cameras": {"main": {"projection": "perspective", "target": [20, 0, 20]}},
        "materials": {"default": {"shading": "smooth"}, "red": {"color": "#e44"}, "net": {"texture": "holes.png", "alpha": "mask"},
                      "glass": {"color": "#4040ff80", "alpha": "blend"}, "both": {"double_sided": true, "color": "#fc4"}},
        "tiles": {"#": {"model": "builtin:cube"}, "m": {"model": "builtin:cube", "scale": [-1, 1, 1], "material": "red"},
                  "t": {"model": "tray.obj"}, "T": {"model": "tray.obj", "material": "both", "scale": 0.98}, "n": {"model": "builtin:cube", "material": "net"},
                  "g": {"model": "builtin:cube", "material": "glass"}, "w": {"model": "builtin:wedge", "rotation": 90},
                  "c": {"model": "builtin:cylinder", "scale": [1, -1, 1], "material": "both"}, "p": {"model": "builtin:plane", "position": [0, -0.4, 0]}}})");
    std::mt19937 random(7);
    scene["map"]["layers"] = {makeFilledLayer(0, 40, '#'), makeRandomLayer(1, 40, "######mmtTngwcp  ", random),
                              makeRandomLayer(2, 40, "#mtTngwcp          ", random)};
    // Camera positions: above, at a grazing angle, below, inside a tile, and distant.
    for (const Json& eye :
         {Json{30, 14, 36}, Json{3, 3.2, 9}, Json{25, -6, 31}, Json{31.1, 0.1, 31.8}, Json{300, 200, 250}}) {
        scene["cameras"]["main"]["position"] = eye;
        EXPECT_LT(computeUnmatchedFraction(renderDocument(scene, {480, 270}),
                                           renderDocument(scene, {480, 270}, {"--set", "quality.exact=true"})),
                  0.0003)
            << eye;
    }
    scene["cameras"]["main"] = makeJson(
        R"({"projection": "orthographic", "position": [26, 6, 26], "target": [20, 0, 20], "height": 12, "near": 9})");
    EXPECT_LT(computeUnmatchedFraction(renderDocument(scene, {480, 270}),
                                       renderDocument(scene, {480, 270}, {"--set", "quality.exact=true"})),
              0.0003)
        << "the near plane intersects the map";
}

}  // namespace
}  // namespace celview::test
