#include <libdeflate.h>
#include <zstd.h>

#include "app/scene_loader.h"
#include "core/base64.h"
#include "core/text.h"
#include "support/temp_directory.h"
#include "world/scene_bounds.h"
#include "world/scene_statistics.h"

namespace celview::test {
namespace {

class TiledTest : public TempDirectoryTest {
protected:
    TiledTest() {
        createFile(
            "sets/kit.tsx",
            R"(<tileset name="kit" tilewidth="32" tileheight="32" tilecount="4" columns="2"><image source="gone.png" width="64" height="64"/>
            <tile id="0"><properties><property name="model" value="builtin:cube"/></properties></tile>
            <tile id="1"><properties><property name="model" type="file" value="arm.obj"/></properties></tile>
            <tile id="2" type="wall"/></tileset>)");
        // An asymmetric triangle that extends from the cell center by 0.5 along +X and 0.25 along +Z.
        createFile("sets/arm.obj", "v 0 0 0\nv 0 0 0.25\nv 0.5 0 0\nf 1 2 3\n");
    }

    fs::path writeMap(const std::string& body,
                      const std::string& attributes = R"(orientation="orthogonal" width="2" height="2")") const {
        return createFile(
            "map.tmx",
            fmt::format(
                R"(<?xml version="1.0"?><map tilewidth="32" tileheight="32" {}><tileset firstgid="1" source="sets/kit.tsx"/>{}</map>)",
                attributes, body));
    }

    static std::string makeCsvLayer(const std::string& ids, const std::string& attributes = "") {
        return fmt::format(R"(<layer name="ground" {}><data encoding="csv">{}</data></layer>)", attributes, ids);
    }

    static std::pair<dvec3, dvec3> computeBounds(const fs::path& file, StringList assignments = {}) {
        const Box box = computeExactSceneBounds(loadScene({file, {}, std::move(assignments)}).renderScene);
        return {glm::round(box.min * 1000.0) / 1000.0, glm::round(box.max * 1000.0) / 1000.0};
    }

    static dvec3 computeCenter(const fs::path& file) {
        return (computeBounds(file).first + computeBounds(file).second) / 2.0;
    }
    static std::string captureLoadError(const fs::path& file) {
        return captureError([&] { loadScene({file, {}, {}}); });
    }
};

std::string makeBase64Layer(const std::string& compression, const std::vector<uint32_t>& ids) {
    const std::string_view bytes(reinterpret_cast<const char*>(ids.data()), 4 * ids.size());
    std::string compressedBytes(bytes.size() + 100, '\0');
    libdeflate_compressor* compressor = libdeflate_alloc_compressor(6);
    compressedBytes.resize(
        compression == "zstd"
            ? ZSTD_compress(compressedBytes.data(), compressedBytes.size(), bytes.data(), bytes.size(), 1)
            : (compression == "zlib" ? libdeflate_zlib_compress : libdeflate_gzip_compress)(
                  compressor, bytes.data(), bytes.size(), compressedBytes.data(), compressedBytes.size()));
    libdeflate_free_compressor(compressor);
    return fmt::format(R"(<layer name="ground"><data encoding="base64" compression="{}">{}</data></layer>)",
                       compression, encodeBase64(compression.empty() ? bytes : compressedBytes));
}

TEST_F(TiledTest, EveryEncodingGivesSameCell) {
    for (const char* compression : {"", "zlib", "gzip", "zstd"})
        EXPECT_EQ(computeCenter(writeMap(makeBase64Layer(compression, {0, 0, 1, 0}))), dvec3(0, 0, 1)) << compression;
    EXPECT_EQ(computeCenter(writeMap(makeCsvLayer("0,0,\r\n1,0"))), dvec3(0, 0, 1));
    EXPECT_EQ(computeCenter(writeMap(makeCsvLayer("0.0,0.0,1.0,0.0"))), dvec3(0, 0, 1));
    EXPECT_EQ(computeCenter(writeMap(R"(<layer><data><tile/><tile/><tile gid="1"/><tile/></data></layer>)")),
              dvec3(0, 0, 1));
}

TEST_F(TiledTest, ReadsJsonFormat) {
    for (const char* name : {"map.tmj", "map.json", "MAP.TMJ"}) {
        EXPECT_EQ(computeCenter(createFile(
                      name, R"({"orientation": "isometric", "tilewidth": 64, "tileheight": 32, "width": 2, "height": 2,
            "tilesets": [{"firstgid": 1, "source": "sets/kit.tsx"}], "layers": [{"type": "tilelayer", "data": [0, 0, 1, 0]}]})")),
                  dvec3(0, 0, 1));
    }
}

TEST_F(TiledTest, FlipFlagsTransformPiece) {
    const auto computeFlippedCenter = [&](uint32_t flags) {
        return 4.0 * computeCenter(writeMap(makeCsvLayer(fmt::format("{},0,0,0", flags << 28 | 2))));
    };
    EXPECT_EQ(computeFlippedCenter(0), dvec3(1, 0, 0.5));
    EXPECT_EQ(computeFlippedCenter(8), dvec3(-1, 0, 0.5));
    EXPECT_EQ(computeFlippedCenter(4), dvec3(1, 0, -0.5));
    EXPECT_EQ(computeFlippedCenter(2), dvec3(0.5, 0, 1));
    EXPECT_EQ(computeFlippedCenter(8 | 2), dvec3(-0.5, 0, 1)) << "a 90 degree clockwise rotation";
    EXPECT_EQ(computeFlippedCenter(1), computeFlippedCenter(0)) << "the hexagonal rotation flag is ignored";
}

TEST_F(TiledTest, PositionsNegativeChunksInEachStaggerMode) {
    const auto computeStaggeredCenter = [&](const char* axis, const char* index) {
        return computeCenter(writeMap(
            R"(<properties><property name="cell" value="1,1,1"/></properties>
            <layer><data encoding="csv"><chunk x="-4" y="-2" width="2" height="2">0,0,0,1</chunk></data></layer>)",
            fmt::format(R"(orientation="hexagonal" infinite="1" hexsidelength="16" staggeraxis="{}" staggerindex="{}")",
                        axis, index)));
    };
    EXPECT_EQ(computeStaggeredCenter("y", "odd"), dvec3(-2.5, 0, -1));
    EXPECT_EQ(computeStaggeredCenter("y", "even"), dvec3(-3, 0, -1));
    EXPECT_EQ(computeStaggeredCenter("x", "odd"), dvec3(-3, 0, -0.5));
    EXPECT_EQ(computeStaggeredCenter("x", "even"), dvec3(-3, 0, -1));
}

TEST_F(TiledTest, FlippedTemplateInstanceKeepsModel) {
    createFile(
        "it.tx",
        R"(<template><tileset firstgid="1" source="sets/kit.tsx"/><object gid="4"><properties><property name="model" value="sets/arm.obj"/></properties></object></template>)");
    EXPECT_EQ(computeCenter(
                  writeMap(R"(<objectgroup><object template="it.tx" gid="2147483652" x="0" y="32"/></objectgroup>)")),
              dvec3(-0.25, 0, 0.125));
}

TEST_F(TiledTest, CollectionTileUsesImageSubrectangle) {
    writeImage("sets/two.png", {2, 1}, {u8vec4(255, 0, 0, 255), u8vec4(0, 0, 255, 255)});
    createFile(
        "sets/kit.tsx",
        R"(<tileset name="kit"><tile id="0" x="1" y="0" width="1" height="1"><image source="two.png"/></tile></tileset>)");
    LoadedScene loaded = loadScene({writeMap(makeCsvLayer("1,0,0,0")), {}, {}});
    EXPECT_THAT(loaded.renderScene.loadModel(loaded.renderScene.scene().variantPieces[1][0])
                    ->materials[0]
                    .textures[kBaseTexture]
                    .image->pixels,
                ElementsAre(u8vec4(0, 0, 255, 255)));
}

TEST_F(TiledTest, InvalidLayerErrorNamesLayer) {
    const auto matchLayerError = [](const char* cause) {
        return AllOf(HasSubstr("map.tmx"), HasSubstr("layer \"ground\""), HasSubstr(cause));
    };
    EXPECT_THAT(captureLoadError(writeMap(makeCsvLayer("1,9,1,1"))),
                matchLayerError("column 1, row 0: tile id 9 is not in any tileset"));
    EXPECT_THAT(captureLoadError(writeMap(makeCsvLayer("1,1,1"))), matchLayerError("3 cells"));
    EXPECT_THAT(captureLoadError(writeMap(makeCsvLayer("1,x,1,1"))), matchLayerError("tile id"));
    for (const char* compression : {"zlib", "gzip", "zstd"})
        EXPECT_THAT(captureLoadError(writeMap(makeBase64Layer(compression, std::vector<uint32_t>(100000)))),
                    matchLayerError("has more than 4 cells; expected 4"));
    EXPECT_THAT(captureLoadError(writeMap(makeCsvLayer("1", R"(width="9000" height="9000")"))),
                matchLayerError("64 million"));
}

TEST_F(TiledTest, XmlErrorNamesLine) {
    EXPECT_THAT(captureLoadError(writeMap("<layer>\n<data></layer>")), HasSubstr("line 2"));
}

TEST_F(TiledTest, MissingTilesetErrorNamesFile) {
    fs::remove(directory / "sets/kit.tsx");
    EXPECT_THAT(captureLoadError(writeMap(makeCsvLayer("1,1,1,1"))),
                AllOf(HasSubstr("map.tmx"), HasSubstr("tileset \"sets/kit.tsx\" is missing")));
}

TEST_F(TiledTest, CorpusMapsMatchIndexedTileCounts) {
    SKIP_WITHOUT_CORPUS();
    const StringList lines = splitString(trimWhitespace(readTextFile(kCorpusDirectory / "tiled/index.tsv")), '\n');
    ASSERT_GT(lines.size(), 20U);
    for (const std::string& line : std::span(lines).subspan(1)) {
        const StringList fields = splitString(line, '\t');
        EXPECT_EQ(countSceneTiles(loadScene({kCorpusDirectory / "tiled" / fields[0], {}, {}}).renderScene),
                  std::stoul(fields[9]))
            << fields[0];
    }
}

class TiledGroupTest : public TiledTest {
protected:
    const fs::path file = writeMap(R"(<properties><property name="cell" value="4, 2, 4"/></properties>
        <group offsetx="32"><properties><property name="level" type="int" value="3"/></properties>)" +
                                   makeCsvLayer("1,0,0,0", R"(offsety="16")") + R"(</group><group visible="0">)" +
                                   makeCsvLayer("1,1,1,1") + "</group>");
};

TEST_F(TiledGroupTest, LayersInheritGroupProperties) {
    EXPECT_EQ(computeCenter(file), dvec3(4, 6, 2));
}

TEST_F(TiledGroupTest, SceneOverridesCellSize) {
    EXPECT_EQ(computeBounds(file, {"map.cell=[1,1,1]"}).second, dvec3(1.5, 3.5, 1));
}

TEST_F(TiledGroupTest, SceneOverridesGroupVisibility) {
    EXPECT_EQ(countSceneTiles(loadScene({file, {}, {"map.hide=[]"}}).renderScene), 5U);
}

class TiledObjectTest : public TiledTest {
protected:
    LoadedScene loadObjectMap() const {
        createFile(
            "sets/arm.tx",
            R"(<template><tileset firstgid="7" source="kit.tsx"/><object gid="8" width="32" height="32"/></template>)");
        writeMap(
            makeCsvLayer("3,0,0,4") +
            R"(<objectgroup><object id="1" name="spot" class="wall" x="48" y="16"><point/></object><object id="2" x="5" y="5"/>
        <object id="3" template="sets/arm.tx" x="32" y="64" rotation="90"/><object id="4" name="mirrored" gid="2147483650" x="0" y="32"/></objectgroup>)");
        return loadScene(
            {createFile(
                 "scene.json",
                 R"({"map": {"tiled": "map.tmx"}, "tiles": {"wall": {"model": "builtin:wedge", "rotation": 10}}})"),
             {},
             {}});
    }

    const LoadedScene loaded = loadObjectMap();
    const std::map<std::string, Object>& objects = loaded.renderScene.scene().objects;
};

TEST_F(TiledObjectTest, ImportsOnlyObjectsWithModels) {
    EXPECT_THAT(collectKeys(objects), ElementsAre("mirrored", "object 3", "spot"));
}

TEST_F(TiledObjectTest, PointObjectIsPositionedInCells) {
    EXPECT_EQ(objects.at("spot").piece.position, dvec3(1, 0, 0));
}

TEST_F(TiledObjectTest, TileObjectRotatesAboutOrigin) {
    EXPECT_EQ(objects.at("object 3").piece.position, dvec3(1, 0, 2)) << "rotated about its bottom left corner";
    EXPECT_EQ(objects.at("object 3").piece.rotation.degrees.y, -90);
}

TEST_F(TiledObjectTest, FlipFlagMirrorsObject) {
    EXPECT_EQ(objects.at("mirrored").piece.scale.factors, dvec3(-1, 1, 1));
}

TEST_F(TiledObjectTest, ClassResolvesToSceneTile) {
    EXPECT_EQ(countSceneTriangles(loaded.renderScene), 8U + 2 + 8 + 1 + 1);
}

TEST_F(TiledObjectTest, WarnsOfMissingTilesetImage) {
    EXPECT_THAT(loaded.collectWarnings(), ElementsAre(HasSubstr("gone.png")));
}

}  // namespace
}  // namespace celview::test
