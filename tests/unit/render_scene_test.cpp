#include "world/render_scene.h"

#include "support/temp_directory.h"
#include "world/draw_list_builder.h"
#include "world/scene_bounds.h"

namespace celview::test {
namespace {

class RenderSceneTest : public TempDirectoryTest {
protected:
    /// A box of 4 x 1 x 2 units that rotates by 90 degrees per second.
    Document makeSpinningBoxDocument() {
        constexpr const char* kScene =
            R"({"objects": {"box": {"model": "builtin:cube", "scale": [4, 1, 2], "spin": 90}}})";
        return Document({createFile("scene.json", kScene), {}, {}});
    }
};

TEST_F(RenderSceneTest, DrawListUsesCurrentTime) {
    RenderScene renderScene(makeSpinningBoxDocument());
    Camera camera;
    camera.position = {0, 0, 10};
    camera.target = dvec3(0);
    const View view = View::fromCamera(camera, {64, 64}, computeAnimatedSceneBounds(renderScene));
    for (const auto& [seconds, expectedX] : {std::pair(1.0, 0.0), std::pair(2.0, -4.0), std::pair(0.0, 4.0)}) {
        renderScene.setTime(seconds);
        const DrawList drawList = buildDrawList(renderScene, view, 64);
        EXPECT_NEAR(drawList.mainQueue.surfaces.at(0).instances->objects->at(0).rows[0].x, expectedX, 1e-9);
    }
}

TEST_F(RenderSceneTest, EditedObjectIsPosedAtCurrentTime) {
    const Document document = makeSpinningBoxDocument();
    RenderScene renderScene(document);
    renderScene.setTime(1);
    renderScene.applyEdits(document, makeJson(R"({"objects": {"box": {"scale": [6, 1, 2]}}})"));
    EXPECT_NEAR(computeSceneBounds(renderScene).size().z, 6, 1e-9);
}

TEST_F(RenderSceneTest, TransformEditReusesPosedMesh) {
    const Document document = makeSpinningBoxDocument();
    RenderScene renderScene(document);
    const std::shared_ptr<const PosedMesh> expected = renderScene.instances().at(0).posedMesh;
    renderScene.applyEdits(document, makeJson(R"({"objects": {"box": {"position": [1, 2, 3]}}})"));
    EXPECT_EQ(renderScene.instances().at(0).posedMesh, expected);
}

}  // namespace
}  // namespace celview::test
