#include <random>

#include "core/json_editor.h"
#include "support/temp_directory.h"

namespace celview::test {
namespace {

TEST(JsonParserTest, AcceptsTrailingCommas) {
    EXPECT_EQ(makeJson(R"({"a": [1, 2, /* x */], "b": {"c": ",}",}, // y
    })"),
              makeJson(R"({"a": [1, 2], "b": {"c": ",}"}})"));
}

TEST(JsonParserTest, EndsLineCommentsAtEveryNewlineStyle) {
    for (const char* newline : {"\n", "\r\n", "\r"})
        EXPECT_EQ(makeJson(fmt::format("// note{}[1]", newline)), Json::array({1}));
}

TEST(JsonParserTest, RoundTripsDoublesExactly) {
    std::mt19937_64 random(1);
    for (int i = 0; i < 2000; ++i) {
        const double value = std::ldexp(static_cast<double>(random() >> 11), static_cast<int>(random() % 400) - 250);
        ASSERT_EQ(makeJson(serializeJson(value)).get<double>(), value);
    }
}

TEST(JsonParserTest, ParsesUnderflowAsZero) {
    EXPECT_EQ(makeJson("1e-400"), 0.0);
}

TEST(JsonParserTest, ParsesLargeIntegerAsUnsigned) {
    EXPECT_TRUE(makeJson("4294967295").is_number_unsigned());
}

TEST(JsonParserTest, SyntaxErrorNamesCause) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {R"({"model": "kit\wall.obj"})", "line 1, column 15: a single backslash"},
        {R"({"model": "C:\users"})", "a single backslash"},
        {"{\"a\": \"\xA7\"}", "not UTF-8"},
        {"{\n\"a\": \"b\n}", "closing quote"},
        {"{\n<<<<<<< HEAD\n", "line 2, column 1: unresolved merge conflict"},
        {"{'a': 1}", "straight double quote"},
        {R"({"a": .2})", "a digit before the decimal point"},
        {R"({"a": NaN})", "NaN is not valid JSON; expected a finite number"},
        {R"({"a":nan})", "nan is not valid JSON; expected a finite number"},
        {"[-Infinity]", "-Infinity is not valid JSON; expected a finite number"},
        {R"({"a": none})", R"(invalid value "none"; expected a number, a quoted string)"},
        {R"({"a": })", R"(invalid value "}"; expected a number, a quoted string)"},
        {R"({"a": 9.9e308})", "overflows"},
        {"[1,,]", "column 4"},
    };
    for (const auto& entry : cases) EXPECT_THAT(captureError([&] { makeJson(entry.first); }), HasSubstr(entry.second));
}

TEST(JsonEditorTest, ChangesOnlyTheEditedValues) {
    const std::string text = "// header\n{\n\t\"z\": 1.50, // approved\n\t\"gone\": 2,\n\t\"a\": [1, /* y */ 2]\n}\n";
    EXPECT_EQ(
        updateJsonText(text, makeJson(R"({"z": 1.5, "a": [1, 3], "b": {"c": [4, 5]}})")),
        "// header\n{\n\t\"z\": 1.50, // approved\n\t\"a\": [1, /* y */ 3],\n\t\"b\": {\n\t\t\"c\": [4, 5]\n\t}\n}\n");
}

TEST(JsonEditorTest, AddedMemberFollowsExistingStyle) {
    EXPECT_EQ(updateJsonText("{\r\n  \"a\": 1,\r\n}\r\n", makeJson(R"({"a": 1, "b": 2})")),
              "{\r\n  \"a\": 1,\r\n  \"b\": 2,\r\n}\r\n");
}

TEST(JsonEditorTest, LeavesNoCommaAfterRemovingTheLastMember) {
    EXPECT_EQ(updateJsonText("{\n  \"a\": 1,\n  \"b\": 2\n}", makeJson(R"({"a": 1})")), "{\n  \"a\": 1\n}");
}

class RandomJsonGenerator {
public:
    explicit RandomJsonGenerator(unsigned seed) : random_(seed) {}

    Json generateValue(int depth) {
        const auto type = depth == 0 ? 4 : random_() % (depth < 3 ? 6 : 3);
        if (type < 3) return makeJson(R"([0.5, "/* \" // }", null])")[type];
        Json value = type == 3 ? Json::array() : Json::object();
        for (const char* key : {"a", "b,", "c\"", "d"}) {
            if (random_() % 3 == 0) continue;
            (type == 3 ? value.emplace_back() : value[key]) = generateValue(depth + 1);
        }
        return value;
    }

    std::string formatWithComments(const Json& value) {
        if (!value.is_structured()) return serializeJson(value);
        std::string text = value.is_object() ? "{" : "[";
        size_t remainingCount = value.size();
        for (const auto& [key, item] : value.items()) {
            if (value.is_object()) text += generateSeparator() + serializeJson(key) + generateSeparator() + ":";
            text += generateSeparator() + formatWithComments(item) + generateSeparator();
            if (--remainingCount > 0 || random_() % 4 == 0) text += ",";
        }
        return text + generateSeparator() + (value.is_object() ? "}" : "]");
    }

    int commentCount = 0;

private:
    std::string generateSeparator() {
        const auto type = random_() % 8;
        if (type == 0) return fmt::format("/* <{}> \", }} */", commentCount++);
        if (type == 1) return fmt::format(" // <{}> {{\n", commentCount++);
        return std::array{"", " ", "\n  "}[type % 3];
    }

    std::mt19937 random_;
};

TEST(JsonEditorTest, RandomUpdateIsLossless) {
    for (unsigned seed = 0; seed < 500; ++seed) {
        RandomJsonGenerator generator(seed);
        const std::string text = generator.formatWithComments(generator.generateValue(0));
        const Json target = generator.generateValue(0);
        const std::string updatedText = updateJsonText(text, target);
        SCOPED_TRACE(fmt::format("seed {}:\n{}\n=>\n{}", seed, text, updatedText));
        ASSERT_EQ(makeJson(updatedText), target);
        for (int i = 0; i < generator.commentCount; ++i) ASSERT_THAT(updatedText, HasSubstr(fmt::format("<{}>", i)));
    }
}

}  // namespace
}  // namespace celview::test
