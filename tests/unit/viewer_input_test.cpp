#include <GLFW/glfw3.h>

#include "export/shot_file.h"
#include "support/tile_layers.h"
#include "support/viewer_fixture.h"
#include "viewer/file_open.h"
#include "viewer/shots.h"
#include "viewer/view_geometry.h"
#include "world/scene_statistics.h"

namespace celview::test {
namespace {

class ViewerInputTest : public ViewerTest {
protected:
    /// Two adjacent tiles, the left with two materials, and an object in front of the right tile's top edge.
    ViewerInputTest() {
        createFile(
            "m.obj",
            "mtllib m.mtl\nv -.5 -.5 0\nv .5 -.5 0\nv .5 0 0\nv -.5 0 0\nv 0 .5 0\nusemtl stone\nf 1 2 3 4\nusemtl "
            "roof\nf 4 3 5\n");
        createFile("m.mtl", "newmtl stone\nKd 1 0 0\nnewmtl roof\nKd 0 1 0\n");
        openScene(makeTestScene(
            R"({"materials": {"roof": {}}, "tiles": {"#": [{"model": "m.obj"}], "o": {"model": "builtin:cube"}},
            "map": {"origin": [-0.5, 0, 0], "layers": [{"rows": ["#o"]}, {"level": 5, "name": "attic", "rows": ["o"]}]},
            "objects": {"it": {"model": "builtin:sphere", "scale": 0.4, "position": [0.5, 0.5, 2]}}})"));
    }

    void dragMouse(int button, int modifiers, const dvec2& from, const dvec2& to) {
        mouse.handleEvent(*viewer, MouseMoveEvent{from});
        mouse.handleEvent(*viewer, MouseButtonEvent{button, modifiers, true}, true);
        mouse.handleEvent(*viewer, MouseMoveEvent{to});
        mouse.handleEvent(*viewer, MouseButtonEvent{button, modifiers, false}, true);
    }

    dvec2 projectToScreen(const dvec3& point) const {
        const dvec4 clip = makeViewportView(*viewer).clipFromWorld() * dvec4(point, 1);
        return (dvec2(clip.x, -clip.y) / clip.w + 1.0) * 100.0;
    }

    std::string pickMaterialName(const dvec2& cursorPosition) {
        clickAt(cursorPosition);
        return viewer->document->selection.getMaterialName(scene());
    }
};

TEST_F(ViewerInputTest, ClickSelectsPartMaterial) {
    EXPECT_EQ(pickMaterialName({5, 5}), "default");
    EXPECT_EQ(pickMaterialName({150, 55}), "it");
    EXPECT_EQ(pickMaterialName({50, 80}), "roof 2") << "the scene material named roof is not assigned to this part";
    EXPECT_EQ(pickMaterialName({50, 120}), "stone");
    EXPECT_FALSE(viewer->session().hasUnsavedEdits());
}

TEST_F(ViewerInputTest, FirstEditOfSelectedPartCreatesMaterial) {
    clickAt({50, 120});
    viewer->document->selection.editMaterial(viewer->session(), {"steps"}, 7);
    EXPECT_EQ(viewer->session().edits(),
              makeJson(R"({"materials": {"stone": {"steps": 7}}, "parts": {"stone": "stone"}})"));
    EXPECT_EQ(viewer->document->selection.getEffectiveMaterial(scene()).steps, 7);
}

TEST_F(ViewerInputTest, DroppedImageWithoutSelectionBecomesComparison) {
    const fs::path squareImagePath = writeImage("q.png", {1, 1}, {u8vec4(255)});
    openFile(*viewer, squareImagePath);
    EXPECT_NE(viewer->document->comparison.image(), nullptr);
}

TEST_F(ViewerInputTest, DroppedStripImageBecomesRamp) {
    const fs::path stripImagePath = writeImage("s.png", {16, 1}, std::vector(16, u8vec4(255)));
    clickAt({150, 55});
    openFile(*viewer, stripImagePath);
    EXPECT_EQ(viewer->document->selection.getEffectiveMaterial(scene()).ramp.image, stripImagePath);
}

TEST_F(ViewerInputTest, DroppedSquareImageBecomesTexture) {
    const fs::path squareImagePath = writeImage("q.png", {1, 1}, {u8vec4(255)});
    clickAt({150, 55});
    openFile(*viewer, squareImagePath);
    EXPECT_EQ(viewer->document->selection.getEffectiveMaterial(scene()).texture, squareImagePath);
}

TEST_F(ViewerInputTest, VisibilityCommandsAreNotEdits) {
    const auto countTrianglesAndInstances = [&] {
        return std::pair(countSceneTriangles(viewer->session().renderScene()),
                         viewer->session().renderScene().instances().size());
    };
    const auto initialCounts = countTrianglesAndInstances();
    runCommand("Hide the top level");
    EXPECT_EQ(countTrianglesAndInstances().first, initialCounts.first - 12);
    clickAt({50, 120});
    runCommand("Solo the selection");
    EXPECT_EQ(countTrianglesAndInstances(), std::pair(size_t{3}, size_t{0}));
    runCommand("Show everything");
    runCommand("Hide the selection");
    EXPECT_EQ(countTrianglesAndInstances().first, initialCounts.first - 3);
    EXPECT_FALSE(viewer->session().hasUnsavedEdits());
}

TEST_F(ViewerInputTest, ArrowKeyMovesObjectRelativeToView) {
    clickAt({150, 55});
    runCommand("Right");
    dispatchKeyEvent(*viewer, {GLFW_KEY_UP, 0, true});
    EXPECT_EQ(scene().objects.at("it").piece.position, dvec3(0, 0.5, 2));
}

TEST_F(ViewerInputTest, TileCanDetachFromSharedMaterial) {
    openScene(makeTestScene(
        R"({"tiles": {"a": {"model": "m.obj"}, "b": {"model": "m.obj"}}, "map": {"origin": [-0.5, 0, 0], "layers": [{"rows": ["ab"]}]}})"));
    clickAt({50, 120});
    viewer->document->selection.editMaterial(viewer->session(), {"steps"}, 7);
    ASSERT_TRUE(viewer->document->selection.canMakeMaterialUnique(scene()));
    viewer->document->selection.makeMaterialUnique(viewer->session());
    viewer->document->selection.editMaterial(viewer->session(), {"softness"}, 0.5);
    EXPECT_FALSE(viewer->document->selection.canMakeMaterialUnique(scene()));
    EXPECT_EQ(viewer->document->selection.getEffectiveMaterial(scene()).steps, 7);
    EXPECT_EQ(viewer->document->selection.getEffectiveMaterial(scene()).softness, 0.5);
    clickAt({150, 120});
    EXPECT_EQ(viewer->document->selection.getEffectiveMaterial(scene()).steps, 7);
    EXPECT_EQ(viewer->document->selection.getEffectiveMaterial(scene()).softness, Material().softness);
}

TEST_F(ViewerInputTest, NavigationKeepsPointUnderCursor) {
    for (int projection = 0; projection < 2; ++projection) {
        runCommand("Orthographic");
        const dvec2 cursorPosition = projectToScreen({0.4, -0.3, 0.5});
        const dvec3 point = pickSurface(*viewer, cursorPosition).value_or(RayHit()).point;
        const Camera initialCamera = viewer->session().camera;
        dragMouse(GLFW_MOUSE_BUTTON_MIDDLE, 0, cursorPosition, cursorPosition + 20.0);
        EXPECT_LT(glm::distance(projectToScreen(point), cursorPosition), 1e-6);
        EXPECT_NE(viewer->session().camera.computeBasis(), initialCamera.computeBasis());
        mouse.handleEvent(*viewer, MouseMoveEvent{cursorPosition});
        mouse.handleEvent(*viewer, ScrollEvent{{0, 3}, 0});
        EXPECT_LT(glm::distance(projectToScreen(point), cursorPosition), 1e-6);
        EXPECT_LT(viewer->session().camera.computeViewHeight(), 0.7 * initialCamera.computeViewHeight());
        dragMouse(GLFW_MOUSE_BUTTON_MIDDLE, GLFW_MOD_ALT, cursorPosition, cursorPosition - 30.0);
        EXPECT_LT(glm::distance(projectToScreen(point), cursorPosition - 30.0), 1e-6);
        viewer->session().camera = initialCamera;
    }
}

TEST_F(ViewerInputTest, FlyModeSuppressesSnowShortcut) {
    applyHeldKeys(*viewer, {GLFW_KEY_A, GLFW_KEY_W}, true, 0.5);
    EXPECT_EQ(viewer->session().camera.position, dvec3(-2, 0, 8));
    EXPECT_EQ(scene().settings.snowLevel, 0);
}

TEST_F(ViewerInputTest, SavedCameraIsRestoredOnLoad) {
    applyHeldKeys(*viewer, {GLFW_KEY_A, GLFW_KEY_W}, true, 0.5);
    runCommand("Top");
    saveCamera(*viewer, "above");
    runCommand("Save");
    const Scene reopenedScene = loadScene({directory / "scene.json", {}, {}}).renderScene.scene();
    EXPECT_EQ(reopenedScene.getCamera("above"), viewer->session().camera);
    EXPECT_EQ(reopenedScene.camera, "main");
}

TEST_F(ViewerInputTest, WideShotFitsViewport) {
    viewer->document->shotOptions.size = {2000, 1000};
    EXPECT_EQ(computeShotViewportSize(*viewer), dvec2(200, 100));
    EXPECT_EQ(makeViewportView(*viewer).windowMax, dvec2(2));
}

TEST_F(ViewerInputTest, ShotPathFollowsHighestExistingIndex) {
    EXPECT_EQ(allocateShotPath(*viewer), directory / "shots/scene-0001.png");
    createFile("shots/scene-0007.png", "");
    EXPECT_EQ(allocateShotPath(*viewer), directory / "shots/scene-0008.png");
}

/// Reopens a shot that was taken with a tile, an object and the top level hidden.
class ReopenedShotTest : public ViewerInputTest {
protected:
    ReopenedShotTest() {
        editValue("objects.high", makeJson(R"({"model": "builtin:cube", "position": [0, 5, 0]})"));
        viewer->session().setVisibility({{{OutlinerItem::Kind::Tile, "#"}, {OutlinerItem::Kind::Object, "it"}}, {}, 0});
        visibility = viewer->session().visibility();
        const fs::path png = directory / "shot.png";
        Warnings warnings;
        writeShot(png, Image({1, 1}),
                  buildShotMetadata(viewer->session().loadedScene(), viewer->session().effectiveJson(), png, warnings),
                  {viewer->session().camera, {1, 1}});
        createFile("scene.json.look.json", R"({"map": {"hide": ["attic"]}})");
        openFile(*viewer, png);
        answerDialog("Discard them");
        waitForReload();
    }

    const size_t initialTriangleCount = countSceneTriangles(viewer->session().renderScene());
    Visibility visibility;
};

TEST_F(ReopenedShotTest, RestoresVisibility) {
    EXPECT_EQ(viewer->session().visibility(), visibility);
    editValue("edge.wobble", 1);
    EXPECT_EQ(countSceneTriangles(viewer->session().renderScene()), 12U);
}

TEST_F(ReopenedShotTest, SaveOmitsVisibilityOverrides) {
    editValue("edge.wobble", 1);
    runCommand("Save");
    answerDialog("Save them too");
    answerDialog("Overwrite with mine");
    EXPECT_EQ(readSidecar()["edge"], makeJson(R"({"wobble": 1})"));
    EXPECT_EQ(readSidecar()["objects"], makeJson(R"({"high": {"model": "builtin:cube", "position": [0, 5, 0]}})"));
    EXPECT_THAT(serializeJson(readSidecar()), Not(AnyOf(HasSubstr("attic"), HasSubstr("#"), HasSubstr("top_level"))));
}

TEST_F(ReopenedShotTest, ShowEverythingClearsRestoredVisibility) {
    editValue("edge.wobble", 1);
    runCommand("Save");
    answerDialog("Save them too");
    answerDialog("Overwrite with mine");
    runCommand("Show everything");
    EXPECT_EQ(countSceneTriangles(viewer->session().renderScene()), initialTriangleCount + 12);
}

TEST(CommandTableTest, KeyBindingsAreUnique) {
    std::set<std::pair<int, int>> boundKeys;
    for (const Command& command : getCommands()) {
        for (const auto [key, modifiers] : command.shortcuts)
            EXPECT_TRUE(boundKeys.insert({key, modifiers}).second) << command.label;
    }
}

}  // namespace
}  // namespace celview::test
