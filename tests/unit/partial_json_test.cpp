#include "core/partial_json.h"
#include "scene/tiled/tiled_file.h"
#include "support/temp_directory.h"

namespace celview::test {
namespace {

TEST(PartialJsonTest, LeavesNumberArraysAtKeyUnparsed) {
    const PartialJson partialJson =
        parsePartialJson(R"({"a": {"data": /* ids */ [1, 2.0]}, "data": [], "b": [3]})", "map", {"data"});
    EXPECT_EQ(partialJson.root, makeJson(R"({"a": {"data": 0}, "data": 1, "b": [3]})"));
    EXPECT_THAT(partialJson.rawArrays, ElementsAre("1, 2.0", ""));
}

TEST(PartialJsonTest, ParsesValuesOutsideRawArrays) {
    for (const char* text : {R"({"data": [[1], "]"]})", R"({"data": [-1]})", R"({"a": ["data", [1]]})",
                             R"({"a": "\"data\": [1]" /* "data": [2] */})"}) {
        const PartialJson partialJson = parsePartialJson(text, "map", {"data"});
        EXPECT_EQ(partialJson.root, makeJson(text));
        EXPECT_THAT(partialJson.rawArrays, IsEmpty()) << text;
    }
}

TEST(PartialJsonTest, ReportsErrorPositionAfterRawArray) {
    EXPECT_THAT(captureError([] { parsePartialJson("{\"data\": [1,\n2] x", "map", {"data"}); }),
                HasSubstr("map: parse error at line 2, column 4"));
}

TEST(PartialJsonTest, RejectsTruncatedRawArray) {
    EXPECT_THAT(captureError([] { parsePartialJson(R"({"data": [1, 2)", "map", {"data"}); }),
                HasSubstr("unexpected end of input"));
}

TEST(PartialJsonTest, StopsOnlyAtTopLevelKey) {
    const auto isStopKey = [](const std::string& key) { return key == "stop"; };
    EXPECT_EQ(parsePartialJson(R"({"a": {"stop": 1}, "stop": invalid)", "map", {.isStopKey = isStopKey}).root,
              makeJson(R"({"a": {"stop": 1}})"));
}

TEST(TiledFormatTest, DetectsMapByTopLevelKeys) {
    EXPECT_TRUE(tiled::isMapJson(R"({"version": "1.10", "orientation": "", "tilesets": [], "tilewidth": 8})", "map"));
    EXPECT_FALSE(tiled::isMapJson(R"({"materials": {"orientation": {}, "tilesets": {}, "tilewidth": {}}})", "scene"));
    EXPECT_FALSE(tiled::isMapJson(R"({/* "orientation" "tilesets" "tilewidth" */})", "scene"));
}

}  // namespace
}  // namespace celview::test
