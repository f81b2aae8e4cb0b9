#include "core/stopwatch.h"
#include "core/text.h"
#include "support/image_assertions.h"

namespace celview::test {
namespace {

class CommandTest : public TempDirectoryTest {
protected:
    CommandTest() {
        createFile("scene.json",
                   R"({"tiles": {"#": [{"model": "builtin:cube"}, {"model": "builtin:plane", "position": [0, 1, 0]}]},
            "map": {"cell": [2, 3, 4], "origin": [10, 0, 0], "hide": ["roof"],
                    "layers": [{"rows": ["##", " #"]}, {"level": 1, "rows": ["#"]}, {"level": 9, "name": "roof", "rows": ["#"]}]},
            "objects": {"a": {"model": "builtin:wedge"}}})");
    }
};

TEST_F(CommandTest, CheckCountsGeometryWithoutOpenGl) {
    const ProcessResult result =
        Process({"__EGL_VENDOR_LIBRARY_FILENAMES=none", CELVIEW_BINARY, "check", "scene.json", "--json"}, directory)
            .wait();
    EXPECT_EQ(makeJson(result.out), makeJson(R"({"tiles": 4, "objects": 1, "triangles": 64, "warnings": [],
        "bounds": {"min": [-0.5, -0.5, -0.5], "max": [12.5, 4, 4.5]}})"));
}

TEST_F(CommandTest, BenchReportsSceneStatistics) {
    const Json report = makeJson(runCelview({"bench", "scene.json", "--json", "--frames", "3", "--size", "640x360",
                                             "--set", "quality.exact=true"})
                                     .out);
    EXPECT_TRUE(report.at("renderer").is_string());
    EXPECT_EQ(report.at("triangles"), 64);
    EXPECT_GT(report.at("draw_calls"), 0);
    EXPECT_GT(report.at("upload_bytes"), 0) << "the camera moves";
}

TEST_F(CommandTest, BenchReportsMeasuredTimes) {
    constexpr int kFrameCount = 30;
    const Stopwatch stopwatch;
    const Json report = makeJson(
        runCelview({"bench", "scene.json", "--json", "--frames", std::to_string(kFrameCount), "--size", "320x180"})
            .out);
    const double elapsedSeconds = stopwatch.getElapsedSeconds();
    const double loadSeconds = report.at("load_s");
    const double medianMilliseconds = report.at("median_ms");
    EXPECT_GT(loadSeconds, 0);
    EXPECT_GT(medianMilliseconds, 0);
    // Frame times have microsecond resolution, so the slowest frame differs from the median.
    EXPECT_GT(report.at("p99_ms").get<double>(), medianMilliseconds);
    for (const char* key : {"cpu_ms", "gpu_ms"})
        EXPECT_THAT(report.at(key).get<double>(),
                    AllOf(::testing::Gt(0), ::testing::Le(report.at("p99_ms").get<double>())))
            << key;
    // At least half of the frames take the median time or longer.
    EXPECT_LT(loadSeconds + medianMilliseconds / 1000 * kFrameCount / 2, elapsedSeconds);
}

TEST_F(CommandTest, RenderIsDeterministic) {
    EXPECT_EQ(countDifferentPixels(renderFile("builtin:demo/demo.json", {320, 180}),
                                   renderFile("builtin:demo/demo.json", {320, 180})),
              0U);
}

TEST_F(CommandTest, InvalidInputFailsWithoutSideEffects) {
    createFile("broken.json", "{");
    createFile("out.png", "original");
    for (StringList arguments : std::vector<StringList>{{"gone.json"},
                                                        {"broken.json"},
                                                        {"scene.json", "--set", "edge.sensitivity=-1"},
                                                        {"scene.json", "--camera", "x"},
                                                        {"scene.json", "--look", "gone.json"},
                                                        {"scene.json", "--size", "16385x10"}}) {
        arguments.insert(arguments.begin(), {"render", "-o", "out.png"});
        const ProcessResult result = runCelview(arguments);
        EXPECT_EQ(result.status, 1) << result.err;
        EXPECT_EQ(std::ranges::count(result.err, '\n'), 1) << result.err;
        EXPECT_EQ(result.out, "");
    }
    EXPECT_EQ(readFile(directory / "out.png"), "original");
    EXPECT_EQ(countFiles(directory), 3U);
}

TEST_F(CommandTest, RenderRefusesToOverwriteSourceFile) {
    const std::string scene = readFile(directory / "scene.json");
    const std::string texture = readFile(writeImage("t.png", {1, 1}, {u8vec4(255)}));
    for (const char* output : {"scene.json", "./t.png"}) {
        EXPECT_EQ(runCelview({"render", "scene.json", "--set", "materials.default.texture=t.png", "-o", output}).status,
                  1);
    }
    EXPECT_EQ(readFile(directory / "t.png"), texture);
    EXPECT_EQ(readFile(directory / "scene.json"), scene);
}

TEST_F(CommandTest, RenderRejectsUnsupportedExtension) {
    EXPECT_EQ(runCelview({"render", "scene.json", "-o", "out.jpg"}).status, 1);
}

TEST_F(CommandTest, StaleSidecarEntriesAreWarnings) {
    createFile("scene.json.look.json", R"({"objects": {"a": {"clip": "gone", "parts": {"lost": "default"}}}})");
    EXPECT_EQ(makeJson(runCelview({"check", "scene.json", "--json"}).out)["warnings"].size(), 2U);
}

TEST_F(CommandTest, MissingOutputDirectoryErrorNamesPath) {
    EXPECT_THAT(runCelview({"render", "scene.json", "--size", "8x8", "-o", "gone/out.png"}).err,
                HasSubstr("gone/out.png: cannot write the file"));
    EXPECT_EQ(countFiles(directory), 1U);
}

TEST_F(CommandTest, FailedWriteLeavesNoPartialFile) {
    const ProcessResult sizeLimitedResult =
        Process({"MESA_SHADER_CACHE_DISABLE=true", "prlimit", "--fsize=900", CELVIEW_BINARY, "render", "scene.json",
                 "--size", "640x360", "-o", "out.png"},
                directory)
            .wait();
    EXPECT_EQ(sizeLimitedResult.status, 1) << sizeLimitedResult.err;
    EXPECT_EQ(countFiles(directory), 1U);
}

TEST_F(CommandTest, MissingOpenGlErrorNamesPackage) {
    const ProcessResult result =
        Process({"__EGL_VENDOR_LIBRARY_FILENAMES=none", CELVIEW_BINARY, "render", "scene.json", "-o", "out.png"},
                directory)
            .wait();
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.err, HasSubstr("libegl-mesa0"));
}

TEST_F(CommandTest, MissingDisplayErrorSuggestsRenderCommand) {
    EXPECT_THAT(runCelview({"scene.json"}).err, HasSubstr("celview render"));
}

TEST_F(CommandTest, ManualListsCommandOptions) {
    EXPECT_THAT(runCelview({"manual"}).out, AllOf(HasSubstr(".SS turntable"), HasSubstr(R"(\-\-range)")));
}

TEST_F(CommandTest, BashCompletionExpandsPrefixes) {
    createFile("celview.bash", runCelview({"completion"}).out);
    const auto completeWord = [&](const char* previousWord, const char* word) {
        const char* script =
            R"(. ./celview.bash; COMP_WORDS=(celview sheet); COMP_CWORD=3; _celview celview "$2" "$1"; echo "${COMPREPLY[*]}")";
        return Process({"bash", "-c", script, "bash", previousWord, word}, directory).wait().out;
    };
    EXPECT_EQ(completeWord("x", "--va"), "--vary\n");
    EXPECT_EQ(completeWord("--set", "edge.sa"), "edge.sample_distance=\n");
}

TEST_F(CommandTest, VersionListsComponents) {
    EXPECT_THAT(runCelview({"--version"}).out, HasSubstr("celview 0."));
    EXPECT_THAT(runCelview({"--version"}).out, HasSubstr("imgui 1."));
}

TEST_F(CommandTest, HelpListsCommands) {
    EXPECT_THAT(runCelview({"--help"}).out, HasSubstr("render"));
}

TEST_F(CommandTest, UsageErrorExitsWithStatusTwo) {
    for (const StringList& arguments : std::vector<StringList>{{"render", "scene.json"},
                                                               {"check"},
                                                               {"check", "scene.json", "--nope"},
                                                               {"check", "scene.json", "--set", "x"},
                                                               {"render", "scene.json", "-o", "a.png", "--size", "12"},
                                                               {"turntable", "scene.json", "-o", "a", "--fps", "nan"},
                                                               {"bench", "scene.json", "--frames", "0"}}) {
        EXPECT_EQ(runCelview(arguments).status, 2) << arguments.back();
    }
}

TEST_F(CommandTest, OptionsMayPrecedeInputFile) {
    const ProcessResult result =
        runCelview({"check", "--set", "map.hide=[]", "--set", "map.origin=[0,0,0]", "scene.json", "--json"});
    EXPECT_EQ(makeJson(result.out)["tiles"], 5);
}

TEST_F(CommandTest, SidecarIsAppliedWithNotice) {
    createFile("scene.json.look.json", R"({"objects": {"a": null}})");
    const ProcessResult result = runCelview({"check", "scene.json", "--json"});
    EXPECT_THAT(result.err, HasSubstr("scene.json.look.json"));
    EXPECT_EQ(makeJson(result.out)["objects"], 0);
}

TEST_F(CommandTest, NoSidecarOptionSkipsSidecar) {
    createFile("scene.json.look.json", R"({"objects": {"a": null}})");
    EXPECT_EQ(makeJson(runCelview({"check", "scene.json", "--json", "--no-sidecar"}).out)["objects"], 1);
}

TEST_F(CommandTest, EmptyImageWarningNamesCause) {
    const auto captureMessages = [&](const StringList& options) {
        return runCelview(concatenateLists({"render", "scene.json", "-o", "out.png", "--size", "8x8"}, options)).err;
    };
    EXPECT_EQ(captureMessages({}), "");
    EXPECT_THAT(captureMessages({"--set", "map=null", "--set", "objects=null"}), HasSubstr("no visible geometry"));
    EXPECT_THAT(captureMessages({"--set", "map=null", "--set", "objects.a.scale=0"}), HasSubstr("scene radius is 0"));
    EXPECT_THAT(captureMessages({"--set", R"(cameras.a={"position":[0,0,50],"target":[0,0,60]})", "--camera", "a"}),
                HasSubstr("outside the frustum"));
}

TEST_F(CommandTest, MissingTextureIsSkippedWithWarning) {
    const Image untexturedImage = renderFile("scene.json", {64, 64});
    const ProcessResult result = runCelview(
        {"render", "scene.json", "-o", "out.png", "--size", "64x64", "--set", "materials.default.texture=gone.png"});
    EXPECT_EQ(result.status, 0);
    EXPECT_THAT(result.err, AllOf(HasSubstr("warning"), HasSubstr("gone.png")));
    EXPECT_EQ(countDifferentPixels(readImage("out.png"), untexturedImage), 0U);
}

class TurntableTest : public CommandTest {
protected:
    const StringList command{"turntable", "scene.json", "--frames", "4",
                             "--size",    "96x54",      "--set",    R"(cameras.a={"position":[0,5,30]})",
                             "--camera",  "a",          "-o"};
};

TEST_F(TurntableTest, OrbitsFromCamera) {
    ASSERT_EQ(runCelview(concatenateLists(command, {"all"})).status, 0);
    const auto renderFromPosition = [&](const char* position) {
        return renderFile("scene.json", {96, 54},
                          {"--set", fmt::format("cameras.a.position={}", position), "--camera", "a"});
    };
    EXPECT_EQ(readImage("all/0000.png"), renderFromPosition("[0,5,30]"));
    EXPECT_EQ(readImage("all/0001.png"), renderFromPosition("[30,5,0]"));
}

TEST_F(TurntableTest, RangeSelectsFrames) {
    ASSERT_EQ(runCelview(concatenateLists(command, {"all"})).status, 0);
    ASSERT_EQ(runCelview(concatenateLists(command, {"part", "--range", "1:3"})).status, 0);
    EXPECT_EQ(readFile(directory / "part/0002.png"), readFile(directory / "all/0002.png"));
    EXPECT_EQ(countFiles(directory / "part"), 2U);
}

TEST_F(TurntableTest, RejectsRangeBeyondFrameCount) {
    EXPECT_EQ(runCelview(concatenateLists(command, {"part", "--range", "3:5"})).status, 2);
}

TEST_F(TurntableTest, RejectsUnsupportedVideoFormat) {
    EXPECT_EQ(runCelview(concatenateLists(command, {"clip.webm"})).status, 1);
}

TEST_F(TurntableTest, WarnsOfStaleFrames) {
    createFile("all/0001.png", "");
    EXPECT_THAT(runCelview({"turntable", "scene.json", "--frames", "1", "--size", "8x8", "-o", "all"}).err,
                HasSubstr("0001.png and any later frames are stale"));
}

}  // namespace
}  // namespace celview::test
