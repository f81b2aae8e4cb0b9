#include "document/assignment.h"
#include "support/temp_directory.h"

namespace celview::test {
namespace {

TEST(AssignmentTest, AcceptsRelaxedLiterals) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"snow.level=.2", "snow.level=0.2"},
        {"edge.wobble=+1.", "edge.wobble=1"},
        {"light.direction=[.5, -.25, 1e0,]", "light.direction=[0.5,-0.25,1]"},
        {"edge.enabled=False", "edge.enabled=false"},
        {"quality.antialias=BEST", "quality.antialias=best"},
        {R"(objects.a={"scale":.5,"clip":"a .5 \" True"})", R"(objects.a={"scale":0.5,"clip":"a .5 \" True"})"},
    };
    for (const auto& [literal, normalized] : cases)
        EXPECT_EQ(makeAssignmentLayer(literal, {}).patch, makeAssignmentLayer(normalized, {}).patch) << literal;
}

TEST(AssignmentTest, KeepsNameThatResemblesLiteral) {
    for (const char* name : {".5", "True", "007", "inf"})
        EXPECT_EQ(makeAssignmentLayer(fmt::format("camera={}", name), {}).patch["camera"], name);
}

}  // namespace
}  // namespace celview::test
