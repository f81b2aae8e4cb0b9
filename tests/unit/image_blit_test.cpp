#include "core/image_blit.h"

#include <gmock/gmock.h>

namespace celview::test {
namespace {

const u8vec4 kSourceColor(1, 2, 3, 4);

TEST(BlitImageTest, ClipsToTheDestination) {
    Image destination({2, 2});
    blitImage(destination, Image({3, 3}, kSourceColor), {1, 1});
    blitImage(destination, Image({3, 3}, kSourceColor), {5, 0});
    EXPECT_THAT(destination.pixels, ::testing::ElementsAre(u8vec4(0), u8vec4(0), u8vec4(0), kSourceColor));
}

TEST(BlitImageTest, ForcesOpaqueAlpha) {
    Image destination({1, 1});
    blitImage(destination, Image({1, 1}, kSourceColor), {0, 0}, /*forceOpaque=*/true);
    EXPECT_EQ(destination.at(0, 0), u8vec4(1, 2, 3, 255));
}

}  // namespace
}  // namespace celview::test
