#include "scene/look.h"
#include "core/text.h"
#include "support/viewer_fixture.h"
#include "viewer/file_open.h"
#include "viewer/saving.h"

namespace celview::test {
namespace {

using LookTest = ViewerTest;

/// Saves the look of a test scene with a ramp image as art/look.json.
class LookFileTest : public ViewerTest {
protected:
    LookFileTest() {
        writeImage("art/ramp.png", {8, 1}, std::vector(8, u8vec4(255)));
        openScene(makeTestScene(R"({"objects": {"it": {"model": "builtin:cube"}}})"));
        editValue("materials.default.ramp", "art/ramp.png");
        runCommand("Save look as...");
        chooseFile(directory / "art/look.json");
    }
};

TEST_F(LookFileTest, ContainsNoSceneContent) {
    const Json look = makeJson(readFile(directory / "art/look.json"));
    EXPECT_FALSE(look.contains("objects") || look.contains("cameras"));
}

TEST_F(LookFileTest, StoresPathsRelativeToItself) {
    const Json look = makeJson(readFile(directory / "art/look.json"));
    EXPECT_EQ(look["materials"]["default"]["ramp"], "ramp.png");
}

TEST_F(LookFileTest, OverridesSettingsOfAnotherScene) {
    openScene(makeJson(R"({"edge": {"wobble": 3}})"));
    openFile(*viewer, directory / "art/look.json");
    EXPECT_EQ(scene().settings.edgeWobble, 0);
    EXPECT_FALSE(scene().settings.lightShadows);
}

TEST_F(LookTest, ReplacesPreviousLook) {
    openScene(makeJson(R"({"edge": {"wobble": 3}})"));
    applyLook(*viewer, "ink");
    runCommand("Save");
    applyLook(*viewer, "noir");
    EXPECT_EQ(scene().settings.edgeWobble, 3);
}

TEST_F(LookTest, ReplacesLookSavedInEarlierSession) {
    openScene(makeJson(R"({"edge": {"wobble": 3}})"));
    editValue("edge.seed", 5);
    applyLook(*viewer, "anime");
    const Json expectedLook = extractLook(scene());
    applyLook(*viewer, "blueprint");
    runCommand("Save");
    openScene(makeJson(R"({"edge": {"wobble": 3}})"));
    applyLook(*viewer, "anime");
    EXPECT_EQ(extractLook(scene()), expectedLook);
}

TEST_F(LookTest, PartialLookEditsOnlyItsOwnKeys) {
    openScene(makeJson(R"({"edge": {"wobble": 3}})"));
    editValue("edge.seed", 5);
    applyLook(*viewer, "blueprint");
    runCommand("Save");
    openScene(makeJson(R"({"edge": {"wobble": 3}})"));
    applyLook(*viewer, createFile("snow.json", R"({"snow": {"level": 0.3}})").string());
    EXPECT_THAT(collectKeys(viewer->session().edits().get<Json::object_t>()), ElementsAre("snow"));
}

TEST_F(LookTest, ComparisonKeepsPinnedValues) {
    openScene(makeJson(R"({"edge": {"wobble": 3}})"));
    applyLook(*viewer, "noir");
    runCommand("Pin this look as B");
    editValue("edge.wobble", 1);
    const std::vector<JsonDifference> differences = viewer->document->comparison.computeDifferences(viewer->session());
    ASSERT_EQ(differences.size(), 1U);
    EXPECT_EQ(differences[0].b, 3);
    EXPECT_EQ(viewer->document->comparison.updateRenderScene(viewer->session())->scene().settings.edgeWobble, 3);
}

TEST_F(LookTest, HeldKeyShowsLastSavedValues) {
    openScene(makeJson(R"({"edge": {"wobble": 3}})"));
    applyLook(*viewer, "ink");
    runCommand("Save");
    applyLook(*viewer, "noir");
    editValue("edge.wobble", 1);
    applyHeldKeys(*viewer, {'C'}, false, 0);
    EXPECT_EQ(scene().settings.edgeWobble, 0.8) << "holding C shows the last saved value";
    applyHeldKeys(*viewer, {}, false, 0);
    EXPECT_EQ(scene().settings.edgeWobble, 1);
}

TEST_F(LookTest, CopiesUnityProperties) {
    openScene(makeJson(
        R"({"edge": {"sample_distance": 2.5}, "materials": {"default": {"softness": 0.25, "rim": {"color": "#808080", "power": 0.5}}}})"));
    runCommand("Copy as Unity properties");
    EXPECT_THAT(viewer->clipboardText, AllOf(HasSubstr("_SampleDistance = 2.5\n"), HasSubstr("_RimColor = #808080\n")));
}

TEST_F(LookTest, CopiesMtoonProperties) {
    openScene(makeJson(
        R"({"edge": {"sample_distance": 2.5}, "materials": {"default": {"softness": 0.25, "rim": {"color": "#808080", "power": 0.5}}}})"));
    runCommand("Copy as MToon properties");
    EXPECT_THAT(viewer->clipboardText, AllOf(HasSubstr("ToonyFactor = 0.75\n"), HasSubstr("PowerFactor = 2.0\n"),
                                             HasSubstr("RimColorFactor = [0.2159,")));
}

TEST_F(LookTest, ExportedRampContainsStops) {
    openScene(Json::object());
    exportRamp(*viewer, {{}, {{0, makeRgbColor(0x102030)}, {0.5F, makeRgbColor(0xffffff)}}}, false);
    chooseFile(directory / "ramp.png");
    EXPECT_THAT(findRowRuns(readImage("ramp.png"), 0, matchColor(0x102030)), ElementsAre(128));
}

}  // namespace
}  // namespace celview::test
