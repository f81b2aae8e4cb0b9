#include "core/text.h"

#include <gtest/gtest.h>

namespace celview::test {
namespace {

TEST(TextTest, EscapesControlCharacters) {
    EXPECT_EQ(escapeControlCharacters("\x1B[2J\r\n\x7F\xC2\x9B"), R"(\u001b[2J\u000d\u000a\u007f\u009b)");
}

TEST(TextTest, EscapesInvalidUtf8Bytes) {
    // A bare C1 byte, an overlong ESC, a surrogate and a truncated sequence.
    EXPECT_EQ(escapeControlCharacters("\x9B \xC0\x9B \xED\xA0\x80 \xE5\xA2"), R"(\x9b \xc0\x9b \xed\xa0\x80 \xe5\xa2)");
}

TEST(TextTest, KeepsPrintableUnicodeUnescaped) {
    EXPECT_EQ(escapeControlCharacters("§墙😀 C:\\art"), "§墙😀 C:\\art");
}

TEST(TextTest, DecodesInvalidByteWithoutConsumingNextCharacter) {
    std::string_view text = "\xE5x😀";
    for (const int expected : {0xFFFD, 0x78, 0x1F600}) EXPECT_EQ(decodeCodePoint(consumeCodePoint(text)), expected);
    EXPECT_TRUE(text.empty());
}

}  // namespace
}  // namespace celview::test
