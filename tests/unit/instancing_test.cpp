#include "support/instanced_model.h"
#include "support/model_metrics.h"
#include "world/ray_cast.h"
#include "world/scene_bounds.h"
#include "world/scene_framing.h"
#include "world/scene_statistics.h"

namespace celview::test {
namespace {

constexpr int kNodesPerRow = 12;
constexpr size_t kNodeCount = size_t{kNodesPerRow} * kNodesPerRow;

class InstancingTest : public TempDirectoryTest {
protected:
    Model loadModel(const GltfFile& file) { return *AssetCache().loadModel(createFile("m.glb", file.encodeGlb())); }

    RenderScene loadRenderScene(const GltfFile& file,
                                std::string_view scene = R"({"objects": {"it": {"model": "m.glb"}}})") {
        createFile("m.glb", file.encodeGlb());
        return RenderScene(Document({createFile("scene.json", scene), {}, {}}));
    }

    static std::optional<RayHit> pickAt(const RenderScene& renderScene, double x, double y) {
        Camera camera;
        camera.position = {x, y, 20};
        camera.target = {x, y, 0};
        return castRay(renderScene, View::fromCamera(camera, {101, 101}, computeSceneBounds(renderScene)), dvec2(50.5));
    }

    static void expectEqualBounds(const Box& actual, const Box& expected) {
        EXPECT_LT(glm::distance(actual.min, expected.min), 1e-4);
        EXPECT_LT(glm::distance(actual.max, expected.max), 1e-4);
    }

    const Model sphere = makeBuiltinShape("builtin:sphere");
    const size_t sphereTriangleCount = measureModel(sphere).triangleCount;
};

TEST_F(InstancingTest, StoresAReusedMeshOnce) {
    const RenderScene renderScene = loadRenderScene(makeSphereGrid(100));
    const Mesh& renderMesh = *renderScene.instances()[0].posedMesh->mesh();
    EXPECT_EQ(renderMesh.pieces()[0].model->vertices.size(), sphere.vertices.size());
    EXPECT_EQ(renderMesh.vertices()->size(), sphere.vertices.size());
    EXPECT_EQ(countSceneTriangles(renderScene), 10'000 * sphereTriangleCount);
}

TEST_F(InstancingTest, StoresReusedTileMeshOnce) {
    const RenderScene renderScene = loadRenderScene(
        makeSphereGrid(kNodesPerRow), R"({"tiles": {"#": {"model": "m.glb"}}, "map": {"layers": [{"rows": ["##"]}]}})");
    EXPECT_EQ(renderScene.tiles().meshes[1]->vertices()->size(), sphere.vertices.size());
    EXPECT_EQ(countSceneTriangles(renderScene), 2 * kNodeCount * sphereTriangleCount);
}

TEST_F(InstancingTest, SharesMeshesWithEqualPrimitives) {
    GltfFile file = makeSphereGrid(kNodesPerRow, /*shared=*/false);
    EXPECT_THAT(loadModel(file).instances, IsEmpty());
    for (Json& mesh : file.json["meshes"]) mesh["primitives"][0].erase("extras");
    EXPECT_EQ(loadModel(file).vertices.size(), sphere.vertices.size());
}

TEST_F(InstancingTest, StoresAGpuInstancedMeshOnce) {
    GltfFile file = makeSphereGrid(1);
    file.json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"] =
        file.addFloatAccessor("VEC3", std::vector<float>(3000, 7));
    const Model model = loadModel(file);
    EXPECT_EQ(model.vertices.size(), sphere.vertices.size());
    EXPECT_EQ(model.instances.size(), 1000U);
    EXPECT_NEAR(model.computeBounds().center().y, 7, 1e-5);
}

TEST_F(InstancingTest, SharesOnlyNodesWithEqualMorphWeights) {
    GltfFile file = makeSphereGrid(kNodesPerRow);
    file.primitive()["targets"][0]["POSITION"] =
        file.addFloatAccessor("VEC3", std::vector<float>(3 * sphere.vertices.size(), 1));
    for (size_t i = 0; i < kNodeCount; i += 2) file.json["nodes"][i]["weights"] = {10};
    const Model model = loadModel(file);
    EXPECT_EQ(model.vertices.size(), 2 * sphere.vertices.size());
    EXPECT_NEAR(model.computeBounds().size().z, 11, 0.01);
}

TEST_F(InstancingTest, SkinnedInstancesIgnoreTheirNodeTransform) {
    GltfFile file = makeSphereGrid(kNodesPerRow);
    file.json["skins"][0]["joints"] = {1};
    file.primitive()["attributes"]["JOINTS_0"] =
        file.addAccessor("VEC4", 5121, std::vector<uint8_t>(4 * sphere.vertices.size()));
    for (Json& node : file.json["nodes"]) node["skin"] = 0;
    const Model model = loadModel(file);
    EXPECT_EQ(model.vertices.size(), sphere.vertices.size());
    expectEqualBounds(model.computeBounds(), sphere.computeBounds().translateBy({3.25, 0, 0}));
}

TEST_F(InstancingTest, BoundsEqualThoseOfCopies) {
    GltfFile instancedFile = makeSphereGrid(kNodesPerRow);
    GltfFile copiedFile = makeSphereGrid(kNodesPerRow, /*shared=*/false);
    varyNodeTransforms(instancedFile);
    varyNodeTransforms(copiedFile);
    const char* scene = R"({"objects": {"it": {"model": "m.glb", "rotation": [10, 30, 0]}}})";
    const RenderScene expected = loadRenderScene(copiedFile, scene);
    const RenderScene actual = loadRenderScene(instancedFile, scene);
    expectEqualBounds(computeSceneBounds(actual), computeSceneBounds(expected));
    expectEqualBounds(computeExactSceneBounds(actual), computeExactSceneBounds(expected));
    EXPECT_EQ(collectFramingPoints(actual).size(), collectFramingPoints(expected).size());
    expectEqualBounds(loadModel(instancedFile).computeBounds(), loadModel(copiedFile).computeBounds());
}

TEST_F(InstancingTest, MarksOnlyTouchingInstancesAsJoined) {
    const auto isJoined = [&](const GltfFile& file) {
        return (loadRenderScene(file).instances()[0].posedMesh->vertices()->front().flags &
                DrawVertex::kJoinsNeighbors) != 0;
    };
    GltfFile file = makeSphereGrid(kNodesPerRow);
    EXPECT_FALSE(isJoined(file));
    for (size_t i = 0; i < kNodeCount; ++i) file.json["nodes"][i]["translation"] = {0, i, 0};
    EXPECT_TRUE(isJoined(file)) << "each sphere's top pole is the next one's bottom pole";
}

TEST_F(InstancingTest, HideRemovesOnlyTheNamedInstance) {
    RenderScene renderScene =
        loadRenderScene(makeSphereGrid(kNodesPerRow), R"({"objects": {"it": {"model": "m.glb", "hide": ["n1"]}}})");
    EXPECT_EQ(countSceneTriangles(renderScene), (kNodeCount - 1) * sphereTriangleCount);
    EXPECT_FALSE(pickAt(renderScene, 3.25, 0));
    EXPECT_TRUE(pickAt(renderScene, 6.25, 0));
}

TEST_F(InstancingTest, PicksTheFrontOfAMirroredInstance) {
    GltfFile file = makeSphereGrid(kNodesPerRow);
    file.json["nodes"][1]["scale"] = {-1, 1, 4};
    for (const char* scene :
         {R"({"objects": {"it": {"model": "m.glb"}}})",
          R"({"tiles": {"#": {"model": "m.glb"}}, "map": {"cell": [2, 3, 4], "layers": [{"rows": ["#"]}]}})"}) {
        RenderScene renderScene = loadRenderScene(file, scene);
        const std::optional<RayHit> hit = pickAt(renderScene, 2.76, 0.01);
        ASSERT_TRUE(hit) << scene;
        EXPECT_NEAR(hit->point.z, 2, 0.05) << scene;
    }
}

TEST_F(InstancingTest, ClipMovesOnlyTheAnimatedInstance) {
    GltfFile file = makeSphereGrid(kNodesPerRow);
    file.setAnimation(0, "translation", "LINEAR", file.addFloatAccessor("VEC3", {0, 0, 0, -8, 0, 0, 0, 0, 0}));
    RenderScene renderScene = loadRenderScene(file, R"({"objects": {"it": {"model": "m.glb", "clip": "move"}}})");
    renderScene.setTime(1);
    EXPECT_EQ(renderScene.instances()[0].posedMesh->vertices()->size(), sphere.vertices.size());
    EXPECT_NEAR(computeSceneBounds(renderScene).min.x, -4.25, 0.01);
    EXPECT_FALSE(pickAt(renderScene, 0.25, 0));
    EXPECT_TRUE(pickAt(renderScene, -3.75, 0));
    EXPECT_TRUE(pickAt(renderScene, 3.25, 0));
}

TEST_F(InstancingTest, TriangleLimitCountsEveryInstance) {
    GltfFile file = makeSphereGrid(1);
    file.json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"] =
        file.addFloatAccessor("VEC3", std::vector<float>(3 * (50'000'000 / sphereTriangleCount + 1)));
    EXPECT_THAT(captureError([&] { loadModel(file); }), HasSubstr("50 million"));
}

}  // namespace
}  // namespace celview::test
