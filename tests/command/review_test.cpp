
#include "core/text.h"
#include "support/edge_scenes.h"

namespace celview::test {
namespace {

class ReviewTest : public TempDirectoryTest {
protected:
    ReviewTest() {
        createFile(
            "scene.json",
            serializeJson(makeTestScene(
                R"({"edge": {"enabled": true, "reference_height": null}, "quality": null, "cameras": {"side": {"position": [5, 0, 0]}},
            "materials": {"default": {"shading": "unlit"}}, "objects": {"it": {"model": "builtin:cube"}}})")));
    }
};

class ContactSheetTest : public ReviewTest {
protected:
    const StringList command{"sheet", "scene.json", "-o", "sheet.png", "--size", "96x54"};
};

TEST_F(ContactSheetTest, CellsUseVariedValues) {
    const ProcessResult result =
        runCelview({"sheet", "scene.json", "-o", "sheet.png", "--size", "270x270", "--vary",
                    "edge.sample_distance=0.5,0.75,4", "--vary", "materials.default.color=[1,1,1],#f00"});
    ASSERT_EQ(result.err, "");
    const Image sheet = readImage("sheet.png");
    const int rowPitch = sheet.size.y / 2;
    for (const auto& [column, width] : std::map<int, double>{{0, 1}, {1, 1.5}, {2, 8}}) {
        EXPECT_NEAR(sumRowCoverage(cropImage(sheet, {8 + 278 * column, 140}, {135, 1}), 0), width / 4, 0.02);
        EXPECT_TRUE(isNearColor(sheet.at(143 + 278 * column, rowPitch + 140), vec3(1, 0, 0)));
    }
}

TEST_F(ContactSheetTest, CellsHaveDistinctLabels) {
    ASSERT_EQ(runCelview({"sheet", "scene.json", "-o", "sheet.png", "--size", "270x270", "--set",
                          "quality.antialias=off", "--vary", "edge.sample_distance=0.5,0.75"})
                  .err,
              "");
    const Image sheet = readImage("sheet.png");
    const auto cropLabel = [&](int column) { return cropImage(sheet, {8 + 278 * column, 280}, {270, 26}); };
    EXPECT_GT(countPixels(cropLabel(0), matchColor(0xffffff)), 100U);
    EXPECT_NE(cropLabel(0), cropLabel(1));
}

TEST_F(ContactSheetTest, ScalesLineWidthWithoutAntialiasing) {
    runCelview({"sheet", "scene.json", "-o", "sheet.png", "--size", "270x270", "--set", "quality.antialias=off",
                "--times", "0"});
    EXPECT_NEAR(sumRowCoverage(cropImage(readImage("sheet.png"), {8, 140}, {135, 1}), 0), 0.5, 0.02);
}

TEST_F(ContactSheetTest, CellWithSharedGeometryMatchesSingleCell) {
    const auto renderSheet = [&](const std::string& colors, const std::string& distances) {
        runCelview({"sheet", "scene.json", "-o", "sheet.png", "--size", "540x540", "--set", "quality.antialias=fast",
                    "--vary", "materials.default.color=" + colors, "--vary", "edge.sample_distance=" + distances});
        return readImage("sheet.png");
    };
    const Image sharedGeometrySheet = renderSheet("#00f,#f00", "1,4");
    const Image lastCell = cropImage(sharedGeometrySheet, {556, sharedGeometrySheet.size.y / 2 + 8}, {540, 540});
    EXPECT_EQ(lastCell, cropImage(renderSheet("#f00", "4"), {8, 8}, {540, 540}));
    EXPECT_NE(lastCell, cropImage(sharedGeometrySheet, {556, 8}, {540, 540}));
}

TEST_F(ContactSheetTest, HasOneColumnPerCamera) {
    ASSERT_EQ(runCelview(concatenateLists(command, {"--cameras", "all", "--looks", "ink,noir,comic"})).status, 0);
    EXPECT_EQ(readImage("sheet.png").size.x, 2 * 104 + 8);
}

TEST_F(ContactSheetTest, VariedValueOverridesLook) {
    ASSERT_EQ(runCelview(concatenateLists(command, {"--vary", "background=#00f", "--looks", "ink"})).status, 0);
    EXPECT_TRUE(isNearColor(readImage("sheet.png").at(9, 9), vec3(0, 0, 1))) << "--vary overrides --looks";
}

TEST_F(ContactSheetTest, AcceptsTimesAxis) {
    EXPECT_EQ(runCelview(concatenateLists(command, {"--times", "0,1"})).status, 0);
}

TEST_F(ContactSheetTest, RequiresOneOrTwoAxes) {
    EXPECT_EQ(runCelview(command).status, 2);
    EXPECT_EQ(runCelview(concatenateLists(command, {"--times", "0", "--times", "1", "--cameras", "all"})).status, 2);
}

TEST_F(ContactSheetTest, RejectsOutOfRangeValue) {
    EXPECT_THAT(runCelview(concatenateLists(command, {"--vary", "edge.tint=0,7"})).err, HasSubstr("out of range"));
}

TEST_F(ContactSheetTest, WarnsOfUnusedMaterial) {
    EXPECT_EQ(runCelview(concatenateLists(command, {"--vary", "materials.heor.steps=2,3"})).err,
              "celview: warning: --vary: materials.heor: the scene does not use this material\n");
}

TEST_F(ContactSheetTest, AcceptsMaterialUsedByOtherAxis) {
    EXPECT_EQ(runCelview(concatenateLists(
                             command, {"--vary", "materials.n.steps=2,3", "--vary", "objects.it.material=default,n"}))
                  .err,
              "");
}

TEST_F(ReviewTest, RefusesToOverwriteInput) {
    renderFile("scene.json", {8, 8});
    EXPECT_EQ(runCelview({"review", "out.png", "-o", "out.png"}).status, 1);
}

/// a.png and b.png differ by 8/255 in a quarter of their pixels.
class DiffTest : public ReviewTest {
protected:
    DiffTest() {
        const auto renderShot = [&](const char* name, const char* color) {
            runCelview({"render", "scene.json", "-o", name, "--size", "100x100", "--set", "edge.enabled=false", "--set",
                        fmt::format("materials.default.color={}", color)});
        };
        renderShot("a.png", "#808080");
        createFile("scene.json", readFile(directory / "scene.json") + " ");
        renderShot("b.png", "#808088");
    }
};

TEST_F(DiffTest, ReportsDifferencesAsJson) {
    const ProcessResult result = runCelview({"diff", "a.png", "b.png", "--json", "-o", "heat.png"});
    EXPECT_EQ(result.status, 1);
    EXPECT_EQ(makeJson(result.out),
              makeJson(R"({"differ": true, "changed_pixels": 2500, "changed_share": 0.25, "files": ["scene.json"],
        "settings": [{"key": "materials.default.color", "a": "#808080", "b": "#808088"}]})"));
}

TEST_F(DiffTest, HeatMapMarksChangedPixels) {
    runCelview({"diff", "a.png", "b.png", "-o", "heat.png"});
    EXPECT_EQ(countPixels(readImage("heat.png"), [](u8vec4 pixel) { return pixel.r != pixel.b; }), 2500U);
}

TEST_F(DiffTest, ExitStatusDependsOnOptions) {
    for (const auto& [options, status] : std::map<StringList, int>{{{"--threshold", "25%"}, 0},
                                                                   {{"--threshold", "0.24"}, 1},
                                                                   {{"--tolerance", "8"}, 0},
                                                                   {{"--threshold", "7"}, 2},
                                                                   {{"-o", "a.png"}, 2}})
        EXPECT_EQ(runCelview(concatenateLists({"diff", "a.png", "b.png"}, options)).status, status) << options[1];
}

TEST_F(DiffTest, MissingInputExitsWithStatusTwo) {
    EXPECT_EQ(runCelview({"diff", "a.png", "gone.png"}).status, 2);
}

}  // namespace
}  // namespace celview::test
