#include "document/shot_metadata.h"
#include "core/text.h"
#include "io/png.h"
#include "support/viewer_fixture.h"
#include "viewer/file_open.h"

namespace celview::test {
namespace {

class ShotMetadataTest : public ViewerTest {
protected:
    ShotMetadataTest() {
        createFile("proj/kit/m.obj", "mtllib m.mtl\nv -1 -1 0\nv 1 -1 0\nv 0 1 0\nvt 0 0\nusemtl a\nf 1/1 2/1 3/1\n");
        createFile("proj/kit/m.mtl", "newmtl a\nmap_Kd t.png\n");
        writeImage("proj/kit/t.png", {1, 1}, {u8vec4(200, 90, 40, 255)});
        createFile(
            "proj/scene.json",
            R"({"materials": {"it": {}}, "tiles": {"#": {"model": "kit/m.obj"}}, "map": {"layers": [{"rows": ["# #"]}]},
            "objects": {"it": {"model": "builtin:cube", "material": "it", "spin": 30, "position": [1, 0, 1]}}})");
        createFile("proj/scene.json.look.json",
                   R"({"edge": {"color": "#f00"}, "materials": {"it": {"color": "#0f0"}}})");
        fs::create_directory(directory / "proj/shots");
        runCelview({"render", "proj/scene.json", "-o", "proj/shots/a.png", "--size", "160x90", "--time", "0.7",
                    "--transparent", "--look", "comic", "--set", "objects.it.scale=0.7"});
    }

    ProcessResult rerenderShot(const std::string& png, const StringList& options = {}) const {
        return runCelview(concatenateLists({"render", png, "-o", "rerendered.png"}, options));
    }
};

TEST_F(ShotMetadataTest, ReproducesPixelsFromMovedProjectWithChangedSidecar) {
    createFile("proj/scene.json.look.json", R"({"objects": null, "snow": {"level": 1}})");
    fs::rename(directory / "proj", directory / "moved");
    EXPECT_EQ(rerenderShot("moved/shots/a.png").err, "");
    EXPECT_EQ(readImage("rerendered.png"), readImage("moved/shots/a.png"));
    EXPECT_EQ(runCelview({"diff", "rerendered.png", "moved/shots/a.png"}).out, "0% of pixels changed (0)\n");
}

TEST_F(ShotMetadataTest, PngDeclaresSrgb) {
    EXPECT_THAT(readFile(directory / "proj/shots/a.png"), HasSubstr("sRGB"));
}

TEST_F(ShotMetadataTest, OmitsPrivateData) {
    ASSERT_EQ(rerenderShot("proj/shots/a.png").err, "");
    const std::string png = readFile(directory / "rerendered.png");
    ASSERT_THAT(png, HasSubstr("scene.json")) << "the metadata must be stored uncompressed";
    EXPECT_THAT(png, Not(HasSubstr(directory.parent_path().filename().string()))) << "absolute path";
    EXPECT_THAT(png, Not(HasSubstr("# #"))) << "map rows";
}

TEST_F(ShotMetadataTest, ReproducesTurntableFrameOfEachSourceType) {
    for (const StringList& source :
         std::vector<StringList>{{"proj/kit/m.obj"},
                                 {"proj/kit"},
                                 {"builtin:demo/demo.json", "--view", "normals"},
                                 {"proj/scene.json", "--set", R"(map.layers=[{"rows":["###"]}])", "--camera", "top",
                                  "--set", "cameras.top.position=[0,9,0]"}}) {
        ASSERT_EQ(
            runCelview(concatenateLists(
                           {"turntable", "-o", "orbit", "--frames", "7", "--range", "3:4", "--size", "96x54"}, source))
                .status,
            0);
        EXPECT_EQ(rerenderShot("orbit/0003.png").status, 0);
        EXPECT_EQ(readImage("rerendered.png"), readImage("orbit/0003.png")) << source[0];
    }
}

TEST_F(ShotMetadataTest, WarnsOfChangedSourceFile) {
    writeImage("proj/kit/t.png", {1, 1}, {u8vec4(255)});
    EXPECT_THAT(rerenderShot("proj/shots/a.png").err, HasSubstr("kit/t.png has changed"));
}

TEST_F(ShotMetadataTest, MovedShotRequiresSourceOption) {
    fs::copy(directory / "proj/shots/a.png", directory / "alone.png");
    EXPECT_THAT(rerenderShot("alone.png").err, AllOf(HasSubstr("scene.json is missing"), HasSubstr("--source")));
    EXPECT_EQ(rerenderShot("alone.png", {"--source", "proj/scene.json"}).status, 0);
}

TEST_F(ShotMetadataTest, MissingSourceFileIsError) {
    fs::remove(directory / "proj/kit/t.png");
    const ProcessResult result = rerenderShot("proj/shots/a.png");
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.err, HasSubstr("t.png, which is missing"));
}

TEST_F(ShotMetadataTest, DiffRefusesToOverwriteShotTexture) {
    const std::string texture = readFile(directory / "proj/kit/t.png");
    fs::copy(directory / "proj/shots/a.png", directory / "proj/moved.png");
    for (const char* shot : {"proj/shots/a.png", "proj/moved.png"})
        EXPECT_EQ(runCelview({"diff", shot, shot, "-o", "proj/kit/t.png"}).status, 2) << shot;
    EXPECT_EQ(readFile(directory / "proj/kit/t.png"), texture);
}

TEST_F(ShotMetadataTest, ReportsStrippedMetadata) {
    const Image image = readImage("proj/shots/a.png");
    EXPECT_THAT(rerenderShot(createFile("bare.png", encodePng(image))).err, HasSubstr("strip"));
}

TEST_F(ShotMetadataTest, ReportsNewerVersion) {
    const Image image = readImage("proj/shots/a.png");
    EXPECT_THAT(rerenderShot(createFile("new.png", encodePng(image, R"({"version": 2})"))).err,
                HasSubstr("newer celview"));
}

TEST_F(ShotMetadataTest, ReportsCorruptMetadata) {
    std::string corruptPng = readFile(directory / "proj/shots/a.png");
    corruptPng[corruptPng.find("160")] = '2';
    EXPECT_THAT(rerenderShot(createFile("bad-checksum.png", corruptPng)).err, HasSubstr("corrupt"));
}

TEST_F(ShotMetadataTest, ReportsTruncatedPng) {
    EXPECT_THAT(rerenderShot(createFile("cut.png", readFile(directory / "proj/shots/a.png").substr(0, 99))).err,
                HasSubstr("truncated"));
}

TEST_F(ShotMetadataTest, RefusesToOverwriteInputShot) {
    EXPECT_THAT(runCelview({"render", "proj/shots/a.png", "-o", "proj/shots/a.png"}).err, HasSubstr("is the input"));
}

TEST_F(ShotMetadataTest, OmitsPathIntoHomeDirectory) {
    Process({"HOME=" + (directory / "proj").string(), CELVIEW_BINARY, "render", "proj/scene.json", "-o", "out.png",
             "--size", "8x8"},
            directory)
        .wait();
    EXPECT_EQ(readShotMetadata(directory / "out.png", {}).source, "scene.json");
    EXPECT_THAT(readFile(directory / "out.png"), Not(HasSubstr("proj/")));
}

TEST_F(ShotMetadataTest, KeepsDuplicateBaseNamesInHomeDirectoryDistinct) {
    createFile("home/a/m.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    createFile("home/b/m.obj", "v 0 0 0\nv 0 -1 0\nv 1 0 0\nf 1 2 3\n");
    createFile("two.json", R"({"objects": {"a": {"model": "home/a/m.obj"}, "b": {"model": "home/b/m.obj"}}})");
    Process({"HOME=" + (directory / "home").string(), CELVIEW_BINARY, "render", "two.json", "-o", "out.png", "--size",
             "64x64"},
            directory)
        .wait();
    EXPECT_EQ(rerenderShot("out.png").err, "");
    EXPECT_EQ(readImage("rerendered.png"), readImage("out.png"));
}

TEST_F(ShotMetadataTest, KeepsRemovedTiledObjectRemoved) {
    createFile("map.tmx",
               R"(<map orientation="orthogonal" tilewidth="1" tileheight="1"><objectgroup><object name="a"><properties>
        <property name="model" value="builtin:cube"/></properties></object></objectgroup></map>)");
    const Image expected = renderFile("map.tmx", {32, 32}, {"--set", "objects.a=null"});
    rerenderShot("out.png");
    EXPECT_EQ(readImage("rerendered.png"), expected);
}

TEST_F(ShotMetadataTest, AppliesLookFromShot) {
    openScene(makeJson(R"({"materials": {"it": {"steps": 9}}, "objects": {"other": {"model": "builtin:sphere"}}})"));
    applyLook(*viewer, (directory / "proj/shots/a.png").string());
    EXPECT_EQ(scene().settings.edgeSampleDistance, 1.6);
    EXPECT_EQ(scene().materials.at("it").value("color", ""), "#0f0");
    EXPECT_FALSE(scene().materials.at("it").contains("steps"));
    EXPECT_THAT(collectKeys(scene().objects), ElementsAre("other"));
}

/// Opens the shot in the viewer after the scene's sidecar has changed.
class OpenedShotTest : public ShotMetadataTest {
protected:
    OpenedShotTest() {
        openScene(
            makeJson(R"({"materials": {"it": {"steps": 9}}, "objects": {"other": {"model": "builtin:sphere"}}})"));
        applyLook(*viewer, (directory / "proj/shots/a.png").string());
        createFile("proj/scene.json.look.json",
                   R"({"edge": {"wobble": 3}, "cameras": {"kept": {"position": [1, 1, 1]}}})");
        openFile(*viewer, directory / "proj/shots/a.png");
        answerDialog("Discard them");
        waitForReload();
    }
};

TEST_F(OpenedShotTest, RestoresCamera) {
    EXPECT_EQ(viewer->session().camera, readShotMetadata(directory / "proj/shots/a.png", {}).shot.camera);
}

TEST_F(OpenedShotTest, RestoresTime) {
    EXPECT_EQ(viewer->session().playback.time, 0.7);
}

TEST_F(OpenedShotTest, SaveMergesShotSettingsIntoSidecar) {
    runCommand("Save");
    answerDialog("Save them too");
    answerDialog("Overwrite with mine");
    const Json savedSidecar = makeJson(readFile(directory / "proj/scene.json.look.json"));
    EXPECT_EQ(savedSidecar["objects"], makeJson(R"({"it": {"scale": 0.7}})"));
    EXPECT_FALSE(savedSidecar.contains("snow")) << "the sidecar must omit default values";
    EXPECT_FALSE(savedSidecar["edge"].contains("wobble"));
    EXPECT_TRUE(savedSidecar["cameras"].contains("kept"));
}

}  // namespace
}  // namespace celview::test
