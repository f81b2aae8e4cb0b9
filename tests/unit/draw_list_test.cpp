#include "support/temp_directory.h"
#include "support/tile_layers.h"
#include "world/draw_list_builder.h"
#include "world/render_scene.h"
#include "world/scene_bounds.h"
#include "world/scene_statistics.h"

namespace celview::test {
namespace {

class DrawListTest : public TempDirectoryTest {
protected:
    Document makeDocument(const Json& scene) {
        return Document({createFile("scene.json", serializeJson(scene)), {}, {}});
    }

    static DrawList buildDrawListFrom(const RenderScene& renderScene, const dvec3& eye, const dvec3& target) {
        Camera camera;
        camera.position = eye;
        camera.target = target;
        return buildDrawList(renderScene, View::fromCamera(camera, {1920, 1080}, computeSceneBounds(renderScene)),
                             1080);
    }

    static size_t countTriangles(const DrawList& drawList) {
        size_t count = 0;
        for (const DrawCommand& draw : drawList.mainQueue.surfaces) count += draw.triangleCount();
        return count;
    }

    /// Returns the number of triangles that hidden face removal culls from two adjacent tiles.
    size_t countOccludedTriangles(std::string_view left, std::string_view right) {
        Json scene = makeJson(
            R"({"materials": {"net": {"alpha": "mask"}, "both": {"double_sided": true}}, "map": {"layers": [{"rows": ["ab"]}]}})");
        scene["tiles"] = {{"a", makeJson(left)}, {"b", makeJson(right)}};
        RenderScene renderScene(makeDocument(scene));
        return countSceneTriangles(renderScene) - countTriangles(buildDrawListFrom(renderScene, {3, 4, 5}, dvec3(0)));
    }
};

TEST_F(DrawListTest, OnlyFullCoverageByWatertightMeshOccludesFace) {
    const char* cube = R"({"model": "builtin:cube"})";
    createFile("wall.obj", "v -.5 -.5 -.5\nv -.5 -.5 .5\nv -.5 .5 .5\nv -.5 .5 -.5\nf 1 2 3 4\n");
    createFile("card.obj", "v -.5 -.5 -.5\nv -.5 -.5 .5\nv -.5 .5 .5\nv -.5 .5 -.5\nf 1 2 3 4\nf 4 3 2 1\n");
    EXPECT_EQ(countOccludedTriangles(cube, cube), 4U);
    EXPECT_EQ(countOccludedTriangles(cube, R"({"model": "builtin:cube", "scale": [-1, 1, 1], "rotation": 270})"), 4U);
    EXPECT_EQ(countOccludedTriangles(cube, R"({"model": "builtin:wedge"})"), 1U)
        << "only the wedge's side face is occluded";
    EXPECT_EQ(countOccludedTriangles(cube, R"({"model": "builtin:cube", "scale": 0.999})"), 0U);
    EXPECT_EQ(countOccludedTriangles(cube, R"({"model": "builtin:cube", "material": "net"})"), 2U)
        << "only the alpha-tested cube's face is occluded";
    EXPECT_EQ(countOccludedTriangles(cube, R"({"model": "wall.obj"})"), 2U) << "only the open mesh is occluded";
    EXPECT_EQ(countOccludedTriangles(cube, R"({"model": "wall.obj", "material": "both"})"), 0U);
    EXPECT_EQ(countOccludedTriangles(cube, R"({"model": "card.obj"})"), 0U);
}

class LargeMapDrawListTest : public DrawListTest {
protected:
    static Json makeLargeScene() {
        Json scene = makeJson(R"({"tiles": {"#": {"model": "builtin:cube"}, "w": {"model": "builtin:cylinder"}}})");
        scene["map"]["layers"] = {makeFilledLayer(0, 64, '#'), makeFilledLayer(1, 64, '#'),
                                  makeFilledLayer(2, 64, 'w')};
        return scene;
    }

    const Document document = makeDocument(makeLargeScene());
    RenderScene renderScene{document};
};

TEST_F(LargeMapDrawListTest, DrawCountIsIndependentOfTileCount) {
    EXPECT_LT(buildDrawListFrom(renderScene, {32, 90, 110}, {32, 0, 32}).mainQueue.surfaces.size(), 40U);
}

TEST_F(LargeMapDrawListTest, CullsHiddenFaces) {
    const DrawList drawList = buildDrawListFrom(renderScene, {32, 90, 110}, {32, 0, 32});
    EXPECT_LT(countTriangles(drawList), countSceneTriangles(renderScene) * 3 / 4);
}

TEST_F(LargeMapDrawListTest, CullsChunksOutsideFrustum) {
    EXPECT_LT(countTriangles(buildDrawListFrom(renderScene, {5, 6, 5}, {5, 0, 4})),
              countSceneTriangles(renderScene) / 50);
}

TEST_F(LargeMapDrawListTest, ExactQualityDrawsEveryTriangle) {
    renderScene.applyEdits(document, makeJson(R"({"quality": {"exact": true}})"));
    EXPECT_EQ(countTriangles(buildDrawListFrom(renderScene, {32, 90, 110}, {32, 0, 32})),
              countSceneTriangles(renderScene));
}

TEST_F(DrawListTest, ParameterEditRebuildsNoGeometry) {
    const Document document = makeDocument(makeJson(
        R"({"tiles": {"#": {"model": "builtin:cube"}}, "map": {"layers": [{"rows": ["##"]}]}, "objects": {"a": {"model": "builtin:sphere"}}})"));
    RenderScene renderScene(document);
    const auto collectVertexArrays = [&] {
        std::vector<SharedArray<DrawVertex>> arrays;
        for (const DrawCommand& draw : buildDrawListFrom(renderScene, {3, 4, 5}, dvec3(0)).mainQueue.surfaces)
            arrays.push_back(*draw.vertices);
        return arrays;
    };
    const std::vector<SharedArray<DrawVertex>> initialArrays = collectVertexArrays();
    renderScene.applyEdits(
        document,
        makeJson(
            R"({"materials": {"default": {"color": "#f00", "shading": "cel", "hull": {"width": 0.01}}}, "snow": {"level": 1}})"));
    ASSERT_FALSE(initialArrays.empty());
    EXPECT_EQ(collectVertexArrays(), initialArrays);
}

TEST_F(DrawListTest, InteractiveUvEditDefersRebuild) {
    writeImage("t.png", {2, 2}, std::vector(4, u8vec4(200)));
    const Document document =
        makeDocument(makeJson(R"({"materials": {"default": {"texture": "t.png", "uv_scale": [0.1, 0.1]}},
        "tiles": {"#": {"model": "builtin:sphere"}}, "map": {"layers": [{"rows": ["#"]}]}})"));
    RenderScene renderScene(document);
    const auto buildDrawWithOffset = [&](double offset, EditPhase editPhase) {
        renderScene.applyEdits(document, {{"materials", {{"default", {{"uv_offset", {offset, 0}}}}}}}, editPhase);
        const DrawCommand draw = buildDrawListFrom(renderScene, {3, 4, 5}, dvec3(0)).mainQueue.surfaces.at(0);
        return std::pair(*draw.vertices, draw.materialKey());
    };
    const auto [firstVertices, firstKey] = buildDrawWithOffset(0.1, EditPhase::Interactive);
    EXPECT_TRUE(firstKey.textured);
    EXPECT_EQ(buildDrawWithOffset(0.2, EditPhase::Interactive).first, firstVertices);
    EXPECT_FALSE(buildDrawWithOffset(0.2, EditPhase::Committed).second.textured);
}

}  // namespace
}  // namespace celview::test
