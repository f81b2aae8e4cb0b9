#include "support/edge_scenes.h"

namespace celview::test {
namespace {

class XrayTest : public TempDirectoryTest {
protected:
    /// Renders a sphere whose left half is occluded by a wall.
    Image renderBehindWall(std::string_view xray, std::string_view scenePatch = "{}") {
        Json scene =
            makeTestScene(R"({"materials": {"default": {"shading": "unlit"}, "wall": {"color": [0.2, 0.3, 0.1]},
                "it": {"color": "#ff0000", "xray": {"color": [0.2, 0.4, 0.8, 0.6], "power": 2, "brightness": 1.5}}},
            "objects": {"it": {"model": "builtin:sphere", "material": "it", "scale": 2},
                        "wall": {"model": "builtin:cube", "material": "wall", "position": [-1, 0, 3], "scale": [2, 4, 1]}}})");
        scene["materials"]["it"]["xray"].merge_patch(makeJson(xray));
        return renderDocument(patchJson(scene, scenePatch), kTestImageSize);
    }

    static vec4 computeSourceColor(float x) {
        return glm::min(vec4(0.2, 0.4, 0.8, 0.6) * 1.5F * std::sqrt(1 - std::sqrt(1 - x * x)), 1.0F);
    }
    const vec3 wallColor{0.2, 0.3, 0.1};
};

TEST_F(XrayTest, EachModeMatchesFormula) {
    const vec4 source = computeSourceColor(0.705F);
    EXPECT_TRUE(
        isNearColor(getPixelAt(renderBehindWall(R"({"mode": "add"})"), -0.705, 0), wallColor + vec3(source), 2.5F));
    EXPECT_TRUE(isNearColor(getPixelAt(renderBehindWall(R"({"mode": "blend"})"), -0.705, 0),
                            glm::mix(wallColor, vec3(source), source.a), 2.5F));
    EXPECT_TRUE(isNearColor(getPixelAt(renderBehindWall(R"({"mode": "solid"})"), -0.705, 0),
                            glm::mix(wallColor, vec3(0.2, 0.4, 0.8), 0.6F)));
    EXPECT_TRUE(isNearColor(getPixelAt(renderBehindWall(R"({"mode": "off"})"), -0.705, 0), wallColor));
}

TEST_F(XrayTest, DrawsNearestSurfaceOnce) {
    const Image image = renderBehindWall(R"({"mode": "add"})", R"({"objects": {
        "behind": {"model": "builtin:cube", "material": "it", "position": [-0.5, 0, -3], "rotation": 45},
        "overlapping": {"model": "builtin:sphere", "material": "it", "scale": 2}}})");
    EXPECT_TRUE(isNearColor(getPixelAt(image, -0.705, 0), wallColor + vec3(computeSourceColor(0.705F)), 2.5F));
}

TEST_F(XrayTest, SkipsUnoccludedObjects) {
    const char* scenePatch = R"({"materials": {"it": {"hull": {"width": 0.02}}},
        "objects": {"wall": {"position": [0, 0, -3]}, "front": {"model": "builtin:cube", "material": "it", "position": [0.3, 0, 2]}}})";
    EXPECT_EQ(countDifferentPixels(renderBehindWall(R"({"mode": "solid"})", scenePatch),
                                   renderBehindWall(R"({"mode": "off"})", scenePatch)),
              0U);
}

TEST_F(XrayTest, SkipsTiles) {
    const Image image = renderBehindWall(R"({"mode": "solid"})", R"({"objects": {"it": null},
        "tiles": {"o": {"model": "builtin:sphere", "material": "it", "scale": 2}}, "map": {"layers": [{"rows": ["o"]}]}})");
    EXPECT_TRUE(isNearColor(getPixelAt(image, -0.5, 0), wallColor));
    EXPECT_TRUE(isNearColor(getPixelAt(image, 0.5, 0), {1, 0, 0}));
}

TEST_F(XrayTest, IsDrawnBelowEdges) {
    const Image image = renderBehindWall(R"({"mode": "solid", "color": "#00ffff"})", R"({"edge": {"enabled": true},
        "objects": {"post": {"model": "builtin:cube", "position": [-0.5, 0, 6], "scale": [0.2, 4, 1]}}})");
    EXPECT_THAT(findRowRuns(cropImage(image, {20, 0}, {60, 200}), 100), ElementsAre(2, 2));
    EXPECT_TRUE(isNearColor(getPixelAt(image, -0.5, 0), {0, 1, 1}));
}

TEST_F(XrayTest, GapIgnoresNearbyOccluder) {
    const Json scene = makeCubeScene(R"({"materials": {"it": {"xray": {"mode": "solid", "color": "#00f"}}},
        "objects": {"it": {"material": "it"}, "grass": {"model": "builtin:cube", "position": [0, 0, 0.3], "scale": [2, 2, 1]}}})");
    EXPECT_TRUE(isNearColor(renderDocument(scene, kTestImageSize, {"--set", "materials.it.xray.gap=0.29"}).at(100, 100),
                            {0, 0, 1}));
    EXPECT_TRUE(isNearColor(renderDocument(scene, kTestImageSize, {"--set", "materials.it.xray.gap=0.31"}).at(100, 100),
                            {1, 1, 1}));
}

}  // namespace
}  // namespace celview::test
