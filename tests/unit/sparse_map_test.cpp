#include "app/kit_analysis/kit_checks.h"
#include "app/scene_loader.h"
#include "support/temp_directory.h"
#include "world/draw_list_builder.h"
#include "world/scene_bounds.h"

namespace celview::test {
namespace {

size_t countStoredCells(const CellGrid& grid) {
    size_t count = 0;
    for (const CellGrid::Run& run : grid.runs()) count += run.length;
    return count;
}

class SparseMapTest : public TempDirectoryTest {
protected:
    RenderScene loadRenderScene(const std::string& name, const Json& contents) {
        return loadScene({createFile(name, serializeJson(contents)), {}, {}}).renderScene;
    }

    static size_t countVisibleTriangles(const RenderScene& renderScene, const dvec3& target) {
        Camera camera;
        camera.position = target + dvec3(20, 30, 40);
        camera.target = target;
        camera.farPlane = 200;
        size_t count = 0;
        for (const DrawCommand& draw :
             buildDrawList(renderScene, View::fromCamera(camera, {1920, 1080}, computeSceneBounds(renderScene)), 1080)
                 .mainQueue.surfaces)
            count += draw.triangleCount();
        return count;
    }

    Json scene = makeJson(R"({"tiles": {"#": {"model": "builtin:cube"}}})");
};

TEST_F(SparseMapTest, OmitsEmptySpans) {
    StringList rows(5000);
    rows[4000] = std::string(9000, ' ') + "# #" + std::string(9000, ' ') + "#  ";
    scene["map"]["layers"][0]["rows"] = rows;
    const RenderScene renderScene = loadRenderScene("scene.json", scene);
    const TileLayer& layer = renderScene.scene().map->layers[0];
    EXPECT_EQ(countStoredCells(layer.cells), 4U);
    EXPECT_EQ(layer.cells.runs().size(), 2U);
    EXPECT_EQ(computeSceneBounds(renderScene).max, dvec3(18003.5, 0.5, 4000.5));
}

TEST_F(SparseMapTest, DrawsTiledChunksThatAreFarApart) {
    Json map =
        makeJson(R"({"type": "map", "orientation": "orthogonal", "infinite": true, "tilewidth": 8, "tileheight": 8,
        "tilesets": [{"firstgid": 1, "name": "t", "tilewidth": 8, "tileheight": 8, "tilecount": 1, "columns": 0,
                      "tiles": [{"id": 0, "properties": [{"name": "model", "value": "builtin:cube"}]}]}],
        "layers": [{"type": "tilelayer", "name": "a"}]})");
    constexpr int kLargeCoordinate = 200'000'000;
    const std::array origins{ivec2(kLargeCoordinate, kLargeCoordinate), ivec2(-kLargeCoordinate, -kLargeCoordinate),
                             ivec2(kLargeCoordinate, -kLargeCoordinate), ivec2(0)};
    for (const ivec2 origin : origins)
        map["layers"][0]["chunks"].push_back(
            {{"x", origin.x}, {"y", origin.y}, {"width", 2}, {"height", 1}, {"data", {1, 1}}});
    RenderScene renderScene = loadRenderScene("far.tmj", map);
    EXPECT_EQ(countStoredCells(renderScene.scene().map->layers[0].cells), 8U);
    EXPECT_THAT(checkKitPlacement(renderScene), IsEmpty());
    for (const ivec2 origin : origins) EXPECT_EQ(countVisibleTriangles(renderScene, {origin.x, 0, origin.y}), 20U);
}

TEST_F(SparseMapTest, LayersOnOneLevelOccludeEachOtherAcrossChunks) {
    constexpr int kLayerCount = 40;
    for (int i = 0; i < kLayerCount; ++i) scene["map"]["layers"][i]["rows"][0] = std::string(i, ' ') + "#";
    RenderScene renderScene = loadRenderScene("scene.json", scene);
    EXPECT_EQ(countVisibleTriangles(renderScene, {20, 0, 0}), 8U * kLayerCount + 4) << "a bar has only two end faces";
}

TEST_F(SparseMapTest, ReportsDuplicateTilesAmongLayersOnOneLevel) {
    for (size_t i = 0; i < 3000; ++i) scene["map"]["layers"][i]["rows"] = {"", std::string(i % 3 * 50, ' ') + "#"};
    RenderScene renderScene = loadRenderScene("scene.json", scene);
    EXPECT_THAT(checkKitPlacement(renderScene),
                ElementsAre(AllOf(HasSubstr("layer 3, column 0, row 1"), HasSubstr("2996 more"))));
}

}  // namespace
}  // namespace celview::test
