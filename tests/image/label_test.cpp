#include "support/image_assertions.h"

namespace celview::test {
namespace {

using LabelTest = TempDirectoryTest;

TEST_F(LabelTest, PixelsDoNotDependOnImageWidthOrTileSeams) {
    const Json scene = makeJson(R"({"background": "#fff", "light": {"shadows": false},
        "objects": {"a": {"model": "builtin:sphere", "label": {"text": "a label across the seam", "size": 0.4}}},
        "cameras": {"c": {"position": [0, 0.5, 3], "target": [0, -0.4, 0]}}})");
    const auto renderLabel = [&](int width) {
        return cropImage(renderDocument(scene, {width, 180}), {width / 2 - 150, 106}, {300, 40});
    };
    const Image expected = renderLabel(320);
    EXPECT_GT(countPixels(expected, [](u8vec4 pixel) { return pixel.r < 128; }), 2000U);
    for (const int width : {1280, 1920, 2568, 3840})
        EXPECT_EQ(countDifferentPixels(renderLabel(width), expected), 0U) << width;
}

}  // namespace
}  // namespace celview::test
