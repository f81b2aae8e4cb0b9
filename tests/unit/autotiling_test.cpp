#include "app/kit_analysis/kit_checks.h"
#include "app/scene_loader.h"
#include "support/temp_directory.h"
#include "support/tile_layers.h"
#include "world/scene_bounds.h"

namespace celview::test {
namespace {

class AutotilingTest : public TempDirectoryTest {
protected:
    LoadedScene loadLevel(Json scene, const std::vector<StringList>& layers) const {
        for (const StringList& rows : layers) scene["map"]["layers"].push_back({{"rows", rows}});
        return loadScene({createFile("scene.json", serializeJson(scene)), {}, {}});
    }

    /// Returns the connection pattern and the yaw in degrees of the cell's last piece.
    static std::string describeCell(const LoadedScene& loaded, int column, int row) {
        const Scene& scene = loaded.renderScene.scene();
        const Piece& piece = scene.variantPieces[scene.map->layers[0].at(column, row)].back();
        const dvec3 xAxis = dmat3(piece.computeTransform())[0];
        return fmt::format("{} {}", piece.key.back(),
                           (std::lround(glm::degrees(std::atan2(-xAxis.z, xAxis.x))) + 360) % 360);
    }

    static Json makeWallScene(const StringList& patterns) {
        Json scene = makeJson(
            R"({"tiles": {"D": {"model": "builtin:cube"}, "#": [{"model": "builtin:plane"}, {"joins": ["D"]}]}})");
        for (const std::string& pattern : patterns)
            scene["tiles"]["#"][1]["connect"][pattern]["model"] = "builtin:cube";
        return scene;
    }
};

TEST_F(AutotilingTest, SelectsRotatedPatternFromNeighbors) {
    const LoadedScene level = loadLevel(makeWallScene({"alone", "end", "straight", "corner", "tee", "cross"}),
                                        {{"###D# #", "# #", "####", "  #"}});
    EXPECT_EQ(describeCell(level, 0, 0), "corner 90");
    EXPECT_EQ(describeCell(level, 1, 0), "straight 0");
    EXPECT_EQ(describeCell(level, 2, 0), "tee 0");
    EXPECT_EQ(describeCell(level, 4, 0), "end 0");
    EXPECT_EQ(describeCell(level, 6, 0), "alone 0");
    EXPECT_EQ(describeCell(level, 0, 1), "straight 90");
    EXPECT_EQ(describeCell(level, 0, 2), "corner 180");
    EXPECT_EQ(describeCell(level, 2, 2), "cross 0");
    EXPECT_EQ(describeCell(level, 2, 3), "end 270");
}

TEST_F(AutotilingTest, FallsBackWhenPatternIsUndefined) {
    EXPECT_EQ(describeCell(loadLevel(makeWallScene({"straight", "corner"}), {{"#", "#"}}), 0, 0), "straight 90")
        << "the fallback pattern must cover every connection";
}

TEST_F(AutotilingTest, UnknownPatternErrorSuggestsName) {
    EXPECT_THAT(captureError([&] { loadLevel(makeWallScene({"coner"}), {}); }), HasSubstr("did you mean \"corner\""));
}

TEST_F(AutotilingTest, HexPatternsRotateInSixtyDegreeSteps) {
    const LoadedScene level = loadLevel(
        patchJson(makeWallScene({"end", "straight", "corner"}), R"({"map": {"grid": "hex"}})"), {{"##", " #", "  #"}});
    EXPECT_EQ(describeCell(level, 0, 0), "end 180");
    EXPECT_EQ(describeCell(level, 1, 0), "corner 0");
    EXPECT_EQ(describeCell(level, 1, 1), "straight 120");
}

TEST_F(AutotilingTest, HexGridOffsetsOddRows) {
    EXPECT_EQ(
        computeSceneBounds(
            loadLevel(patchJson(makeWallScene({"alone"}), R"({"map": {"grid": "hex"}})"), {{"", "D"}}).renderScene)
            .center(),
        dvec3(0.5, 0, 1));
}

class TileVariantTest : public AutotilingTest {
protected:
    /// Compares `other` with `level`, except for cell (0, 0).
    int countChangedCells(const LoadedScene& other) const {
        int changedCount = 0;
        for (int i = 1; i < 3600; ++i) {
            changedCount +=
                static_cast<int>(describeCell(other, i % 60, i / 60) != describeCell(level, i % 60, i / 60));
        }
        return changedCount;
    }

    const Json scene = makeJson(
        R"({"tiles": {".": {"model": "builtin:cube", "random_turn": true, "variants": [{"weight": 3}, {"scale": 0.5}]}}})");
    StringList rows = StringList(60, std::string(60, '.'));
    const LoadedScene level = loadLevel(scene, {rows});
};

TEST_F(TileVariantTest, FrequenciesFollowWeights) {
    std::map<std::string, int> counts;
    for (int i = 1; i < 3600; ++i) {
        ++counts[describeCell(level, i % 60, i / 60)];
    }
    EXPECT_EQ(counts.size(), 8U);
    for (const auto& [name, count] : counts) EXPECT_NEAR(count, name[0] == '0' ? 675 : 225, 70) << name;
}

TEST_F(TileVariantTest, EditingOneCellKeepsOtherCells) {
    rows[0][0] = ' ';
    EXPECT_EQ(countChangedCells(loadLevel(scene, {rows})), 0);
}

TEST_F(TileVariantTest, SeedChangesSelection) {
    const LoadedScene reseededScene = loadLevel(patchJson(scene, R"({"map": {"seed": 1}})"), {rows});
    EXPECT_GT(countChangedCells(reseededScene), 2700);
}

TEST_F(TileVariantTest, ParameterEditReusesAutotileCache) {
    EXPECT_EQ(level.document.buildScene(makeJson(R"({"edge": {"tint": 1}})")).map, level.renderScene.scene().map)
        << "a parameter edit must reuse the autotile cache";
}

class KitPlacementTest : public AutotilingTest {
protected:
    Warnings collectKitWarnings(std::string_view scene, const std::vector<StringList>& layers) const {
        LoadedScene loaded = loadLevel(makeJson(scene), layers);
        return checkKitPlacement(loaded.renderScene);
    }

    const std::vector<StringList> floor{{"..", ".o"}};
};

TEST_F(KitPlacementTest, AcceptsAlignedPieces) {
    EXPECT_THAT(collectKitWarnings(R"({"tiles": {"A": {"model": "builtin:demo/pine.obj"}}})", {{"AA", "AA"}}),
                IsEmpty());
    EXPECT_THAT(collectKitWarnings(
                    R"({"tiles": {".": {"model": "builtin:plane"}, "o": {"model": "builtin:sphere", "scale": 3}}})",
                    {floor[0], {"o"}}),
                IsEmpty());
}

TEST_F(KitPlacementTest, ReportsCellSizeMismatch) {
    EXPECT_THAT(collectKitWarnings(R"({"tiles": {".": {"model": "builtin:plane", "scale": 4}, "o": []}})", floor),
                ElementsAre(AllOf(HasSubstr("column 0, row 0"), HasSubstr("repeats every 4"))));
}

TEST_F(KitPlacementTest, ReportsOffsetPivot) {
    EXPECT_THAT(
        collectKitWarnings(
            R"({"tiles": {".": {"model": "builtin:plane"}, "o": {"model": "builtin:plane", "position": [0.5, 0, 0]}}})",
            floor),
        ElementsAre(AllOf(HasSubstr("column 1, row 1"), HasSubstr("pivot"))));
}

TEST_F(KitPlacementTest, ReportsDuplicateTile) {
    EXPECT_THAT(collectKitWarnings(R"({"tiles": {".": {"model": "builtin:plane"}, "o": [{"model": "builtin:plane"}]}})",
                                   {{".."}, {" o"}}),
                ElementsAre(HasSubstr("layer 1, column 1, row 0: builtin:plane is placed twice")));
}

TEST_F(KitPlacementTest, ReportsDuplicateObject) {
    EXPECT_THAT(
        collectKitWarnings(
            R"({"objects": {"a": {"model": "builtin:cube"}, "b": {"model": "builtin:cube", "rotation": 360}}})", {}),
        ElementsAre(HasSubstr("twice")));
}

}  // namespace
}  // namespace celview::test
