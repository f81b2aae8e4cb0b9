#include "support/image_assertions.h"
#include "support/tile_layers.h"

namespace celview::test {
namespace {

class LightCountTest : public TempDirectoryTest {
protected:
    /// A floor that faces away from the directional light, fully lit by a point light above every third cell.
    static Json makeLitFloorScene(std::string_view camera) {
        Json scene = makeTestScene(
            R"({"light": {"direction": [0, 1, 0], "ambient": "#000"}, "background": "#fff", "cameras": null,
            "materials": {"default": {"shading": "cel", "shade_color": "#000"}},
            "tiles": {".": {"model": "builtin:plane"},
                      "t": {"model": "builtin:plane", "light": {"range": 4, "color": "#fff", "offset": [0, 1, 0]}}}})");
        scene["map"]["layers"][0] =
            makeLayer(0, 121, [](int x, int y) { return x % 3 == 0 && y % 3 == 0 ? 't' : '.'; });
        scene["cameras"]["main"] = makeJson(camera);
        return scene;
    }
};

TEST_F(LightCountTest, SmallImageKeepsEveryLight) {
    Json scene = makeLitFloorScene(R"({"position": [60, 150, 130], "target": [60, 0, 60]})");
    EXPECT_EQ(countPixels(renderDocument(scene, {64, 48}), isDark), 0U);
    EXPECT_EQ(countPixels(renderDocument(scene, {64, 48}, {"--set", "quality.antialias=best"}), isDark), 0U);
    scene["tiles"]["t"].erase("light");
    EXPECT_GT(countPixels(renderDocument(scene, {64, 48}), isDark), 1000U);
}

TEST_F(LightCountTest, LowCameraKeepsDistantLights) {
    Json scene = makeLitFloorScene(R"({"position": [60, 3, 125], "target": [60, 0, 110]})");
    EXPECT_EQ(countPixels(renderDocument(scene, {320, 180}), isDark), 0U);
    scene["tiles"]["t"].erase("light");
    EXPECT_GT(countPixels(renderDocument(scene, {320, 180}), isDark), 20000U) << "the floor must be in view";
}

TEST_F(LightCountTest, OutOfRangeLightsDoNotChangePixels) {
    Json scene = makeTestScene(R"({"light": {"direction": [0, 0, 1]},
        "objects": {"wall": {"model": "builtin:cube", "scale": [2, 2, 0.1]}}})");
    const auto addLight = [&](int index, const Json& position, double range, const char* color) {
        scene["objects"][std::to_string(index)] = {{"model", "builtin:cube"},
                                                   {"scale", 1e-6},
                                                   {"position", position},
                                                   {"light", {{"range", range}, {"color", color}}}};
    };
    for (int i = 0; i < 40; ++i)
        addLight(i, {0.045 * i - 0.9, std::sin(i), 0.2}, 0.3 + 0.01 * i, i % 2 == 0 ? "#f00" : "#0ff");
    const Image expected = renderDocument(scene, kTestImageSize);
    // These lights are in front of the wall, at a distance that exceeds their `range`.
    for (int i = 40; i < 240; ++i) addLight(i, {0, 0, 0.5}, 0.2, "#00f");
    EXPECT_EQ(countDifferentPixels(renderDocument(scene, kTestImageSize), expected), 0U);
    EXPECT_GT(countPixels(expected, [](u8vec4 pixel) { return pixel.r > pixel.g + 50; }), 500U);
}

}  // namespace
}  // namespace celview::test
