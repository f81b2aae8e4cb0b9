#include "support/image_assertions.h"

namespace celview::test {
namespace {

class HullTest : public TempDirectoryTest {
protected:
    Image renderSphere(std::string_view hull, std::string_view scenePatch = "{}", ivec2 size = kTestImageSize) {
        Json scene = makeTestScene(
            R"({"materials": {"default": {"shading": "unlit", "color": "#ff0000", "hull": {"color": "#000"}}},
                             "objects": {"it": {"model": "builtin:sphere"}}})");
        scene["materials"]["default"]["hull"].merge_patch(makeJson(hull));
        return renderDocument(patchJson(scene, scenePatch), size);
    }
};

TEST_F(HullTest, ObjectSpaceWidthFollowsScale) {
    const char* halfScalePatch = R"({"objects": {"it": {"scale": 0.5}}})";
    EXPECT_THAT(findRowRuns(renderSphere(R"({"space": "object", "width": 0.2})"), 100), ElementsAre(20, 20));
    EXPECT_THAT(findRowRuns(renderSphere(R"({"space": "object", "width": 0.2})", halfScalePatch), 100),
                ElementsAre(10, 10));
}

TEST_F(HullTest, ViewSpaceWidthIgnoresScale) {
    const char* halfScalePatch = R"({"objects": {"it": {"scale": 0.5}}})";
    EXPECT_THAT(findRowRuns(renderSphere(R"({"space": "view", "width": 0.2})", halfScalePatch), 100),
                ElementsAre(20, 20));
}

TEST_F(HullTest, ClipSpaceWidthIsFractionOfImageHeight) {
    for (const int distance : {3, 12}) {
        const Image image = renderSphere(
            R"({"width": 0.05})",
            fmt::format(R"({{"cameras": {{"main": {{"projection": "perspective", "position": [0, 0, {}]}}}}}})",
                        distance),
            {600, 200});
        const auto isAboutTenPixels = AllOf(::testing::Ge(9), ::testing::Le(11));
        EXPECT_THAT(findRowRuns(image, 100), ElementsAre(isAboutTenPixels, isAboutTenPixels));
        EXPECT_THAT(findColumnRuns(image, 300), ElementsAre(isAboutTenPixels, isAboutTenPixels));
    }
}

TEST_F(HullTest, CubeOutlineHasNoGaps) {
    const Image image = renderSphere(R"({"space": "view", "width": 0.1})",
                                     R"({"objects": {"it": {"model": "builtin:cube", "rotation": [25, 35, 0]}}})");
    int surfaceRowCount = 0;
    for (int y = 0; y < 200; ++y) {
        if (findRowRuns(image, y, matchColor(0xff0000)).empty()) continue;
        ++surfaceRowCount;
        ASSERT_EQ(findRowRuns(image, y).size(), 2U) << "row " << y;
    }
    EXPECT_GT(surfaceRowCount, 100);
}

TEST_F(HullTest, AppliesToTiles) {
    const Image tile = renderSphere(R"({"space": "object", "width": 0.2})",
                                    R"({"objects": null, "tiles": {"o": {"model": "builtin:sphere", "scale": 0.5}},
        "map": {"cell": [4, 2, 3], "layers": [{"rows": ["o"]}]}})");
    EXPECT_THAT(findRowRuns(tile, 100), ElementsAre(10, 10));
}

TEST_F(HullTest, IsDrawnWhenMeshIsOutsideFrustum) {
    EXPECT_THAT(
        findRowRuns(renderSphere(R"({"width": 0.1})", R"({"objects": {"it": {"position": [1.6, 0, 0]}}})"), 100),
        ElementsAre(10));
}

TEST_F(HullTest, WidthIsNotIncreasedByEdgePass) {
    EXPECT_THAT(
        findRowRuns(renderSphere(R"({"width": 0.04})", R"({"edge": {"enabled": true, "sample_distance": 2}})"), 100),
        ElementsAre(8, 8));
}

}  // namespace
}  // namespace celview::test
