#include "core/text.h"
#include "support/image_assertions.h"

namespace celview::test {
namespace {

class KitTest : public TempDirectoryTest {
protected:
    Image renderWithTiled(const fs::path& map) const {
        const ProcessResult result =
            Process({"QT_QPA_PLATFORM=offscreen", "tmxrasterizer", map.string(), "tiled.png"}, directory).wait();
        if (result.status != 0)
            throw Error("tmxrasterizer {} exited with status {}: {}", map.string(), result.status, result.err);
        return readImage("tiled.png");
    }

    Json runCheck(const std::string& file) const { return makeJson(runCelview({"check", file, "--json"}).out); }
};

TEST_F(KitTest, TopViewMatchesTiledRasterizer) {
    SKIP_WITHOUT_CORPUS();
    for (const char* name : {"sample_fantasy.tmx", "sample_urban.tmx"}) {
        const fs::path map = kCorpusDirectory / "tiled/kenney-1bit/Tilemap" / name;
        createFile("above.json",
                   R"({"edge": {"enabled": false}, "materials": {"default": {"shading": "unlit"}}, "camera": "top",
            "cameras": {"top": {"position": [23.5, 9, 11.5], "target": [23.5, 0, 11.5], "projection": "orthographic", "height": 24}}})");
        EXPECT_EQ(countDifferentPixels(renderFile(map.string(), {768, 384}, {"--look", "above.json", "--transparent"}),
                                       renderWithTiled(map)),
                  0U)
            << name;
    }
}

TEST_F(KitTest, InitMeasuresDemoGrid) {
    runCelview({"init", CELVIEW_SOURCE "/assets/demo", "-o", "level.json"});
    EXPECT_EQ(makeJson(readFile(directory / "level.json"))["map"]["cell"][0], 1);
    EXPECT_THAT(makeJson(readFile(directory / "level.json"))["tiles"]["."].value("model", ""), HasSubstr("grass.obj"));
}

TEST_F(KitTest, InitProducesValidSceneForEachCorpusKit) {
    SKIP_WITHOUT_CORPUS();
    for (const auto& [kit, width] : std::map<std::string, double>{{"kaykit-dungeon", 4},
                                                                  {"kaykit-hexagon", 2},
                                                                  {"kenney-city", 1},
                                                                  {"kenney-fantasy-town", 1},
                                                                  {"kenney-mini-arena", 1},
                                                                  {"kenney-nature", 1}}) {
        runCelview({"init", (kCorpusDirectory / "kits" / kit).string(), "-o", kit + ".json"});
        const Json map = makeJson(readFile(directory / (kit + ".json")))["map"];
        EXPECT_EQ(map["cell"][0], width) << kit;
        EXPECT_EQ(map["grid"], kit == "kaykit-hexagon" ? "hex" : "square");
        EXPECT_EQ(runCheck(kit + ".json")["warnings"], Json::array()) << kit;
    }
}

TEST_F(KitTest, HexTilesOccludeAdjacentFaces) {
    SKIP_WITHOUT_CORPUS();
    Json scene = makeJson(R"({"map": {"grid": "hex", "cell": [2, 1, 1.7320508]}, "light": {"shadows": false}})");
    scene["tiles"]["#"]["model"] = (kCorpusDirectory / "kits/kaykit-hexagon/gltf/hex_grass.gltf").string();
    scene["map"]["layers"] = {{{"rows", StringList(20, std::string(20, '#'))}}};
    const Image optimizedImage = renderDocument(scene, {640, 360});
    EXPECT_LT(
        computeUnmatchedFraction(optimizedImage, renderDocument(scene, {640, 360}, {"--set", "quality.exact=true"})),
        0.005);
    const auto countTriangles = [&](const StringList& options) {
        return makeJson(runCelview(concatenateLists({"bench", "scene.json", "--json", "--frames", "1"}, options))
                            .out)["triangles"]
            .get<int>();
    };
    EXPECT_LT(countTriangles({}), countTriangles({"--set", "map.cell=[2.01,1,1.74]"}) - 400 * 4)
        << "separated tiles each draw two or three side faces";
}

class KitInitTest : public KitTest {
protected:
    KitInitTest() {
        createFile("a kit/floor & more.obj", "v -1 0 -1\nv -1 0 1\nv 1 0 1\nv 1 0 -1\nf 1 2 3 4\n");
        createFile("a kit/墙.obj", "v -1 0 0\nv 1 0 0\nv 1 3 0\nv -1 3 0\nf 1 2 3 4\n");
    }
};

TEST_F(KitInitTest, MeasuresCellSize) {
    ASSERT_EQ(runCelview({"init", "a kit", "-o", "plain.json"}).err, "");
    EXPECT_EQ(makeJson(readFile(directory / "plain.json"))["map"]["cell"], makeJson("[2, 3, 2]"));
}

TEST_F(KitInitTest, TiledTemplateMatchesJsonScene) {
    ASSERT_EQ(runCelview({"init", "a kit", "-o", "plain.json"}).err, "");
    ASSERT_EQ(runCelview({"init", "a kit", "-o", "template.json", "--tiled"}).err, "");
    EXPECT_EQ(runCheck("template.json"), runCheck("plain.json"));
    EXPECT_EQ(runCheck("template.tmx"), runCheck("plain.json"));
}

TEST_F(KitInitTest, TiledTemplateOpensInTiled) {
    ASSERT_EQ(runCelview({"init", "a kit", "-o", "template.json", "--tiled"}).err, "");
    EXPECT_GT(countPixels(renderWithTiled("template.tmx"), matchColor(0xffffff)), 80000U);
}

TEST_F(KitInitTest, RefusesToOverwriteExistingFile) {
    createFile("template.tmx", "original");
    EXPECT_THAT(runCelview({"init", "a kit", "-o", "template.json", "--tiled"}).err, HasSubstr("does not overwrite"));
    EXPECT_EQ(readFile(directory / "template.tmx"), "original");
    EXPECT_FALSE(fs::exists(directory / "template.json"));
}

}  // namespace
}  // namespace celview::test
