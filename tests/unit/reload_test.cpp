#include "support/viewer_fixture.h"

namespace celview::test {
namespace {

class ReloadTest : public ViewerTest {
protected:
    ReloadTest() {
        createFile("a.obj", "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl skin\nf 1/1 2/1 3/1\n");
        createFile("b.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
        createFile("a.mtl", "newmtl skin\nmap_Kd t.png\n");
        writeImage("t.png", {1, 1}, {u8vec4(255)});
        openScene(initialScene);
    }

    std::shared_ptr<const Model> getModel(size_t instanceIndex) {
        return viewer->session().renderScene().instances().at(instanceIndex).posedMesh->mesh()->pieces()[0].model;
    }
    u8vec4 getFirstTexel() { return getModel(0)->materials[0].textures[kBaseTexture].image->pixels[0]; }

    const Json initialScene =
        makeJson(R"({"edge": {"tint": 0.1}, "objects": {"a": {"model": "a.obj"}, "b": {"model": "b.obj"}}})");
};

TEST_F(ReloadTest, ReloadsChangedTexture) {
    writeImage("t.png", {1, 1}, {u8vec4(9, 9, 9, 255)});
    waitForReload();
    EXPECT_EQ(getFirstTexel().r, 9);
}

TEST_F(ReloadTest, ReloadsChangedMtlFile) {
    createFile("a.mtl", "newmtl skin\nKd 1 0 0\n");
    waitForReload();
    EXPECT_EQ(getModel(0)->materials[0].color, vec4(1, 0, 0, 1));
}

TEST_F(ReloadTest, ReusesUnchangedModel) {
    const auto unchangedModel = getModel(1);
    writeImage("t.png", {1, 1}, {u8vec4(9, 9, 9, 255)});
    waitForReload();
    createFile("a.mtl", "newmtl skin\nKd 1 0 0\n");
    waitForReload();
    ASSERT_EQ(getModel(0)->materials[0].color, vec4(1, 0, 0, 1));
    EXPECT_EQ(getModel(1), unchangedModel);
}

TEST_F(ReloadTest, KeepsCamera) {
    const Camera camera = viewer->session().camera = viewer->session().camera.orbitAroundTarget(40);
    writeImage("t.png", {1, 1}, {u8vec4(9, 9, 9, 255)});
    waitForReload();
    ASSERT_EQ(getFirstTexel().r, 9);
    EXPECT_EQ(viewer->session().camera, camera);
}

TEST_F(ReloadTest, KeepsUndoableEdits) {
    editValue("snow.level", 0.5);
    writeImage("t.png", {1, 1}, {u8vec4(9, 9, 9, 255)});
    waitForReload();
    ASSERT_EQ(getFirstTexel().r, 9);
    EXPECT_EQ(scene().settings.snowLevel, 0.5);
    runCommand("Undo");
    EXPECT_EQ(scene().settings.snowLevel, 0);
}

TEST_F(ReloadTest, InvalidFileKeepsLastValidScene) {
    for (const auto& [name, invalidContents] :
         StringMap{{"scene.json", "{\"edge\": "}, {"t.png", "\x89PNG"}, {"a.mtl", ""}, {"b.obj", "v 0"}}) {
        const std::string validContents = readFile(directory / name);
        createFile(name, invalidContents);
        waitForReload();
        EXPECT_THAT(viewer->document->loadError, HasSubstr(name));
        EXPECT_EQ(getFirstTexel(), u8vec4(255));
        createFile(name, validContents);
        waitForReload();
        EXPECT_EQ(viewer->document->loadError, "");
    }
}

TEST_F(ReloadTest, WatchesMissingModel) {
    createFile("scene.json", serializeJson(patchJson(initialScene, R"({"objects": {"c": {"model": "c.obj"}}})")));
    waitForReload();
    EXPECT_THAT(viewer->document->loadError, HasSubstr("c.obj"));
    createFile("c.obj", readFile(directory / "b.obj"));
    waitForReload();
    EXPECT_EQ(scene().objects.size(), 3U);
}

TEST_F(ReloadTest, WatchesMissingSidecar) {
    createFile("scene.json.look.json", R"({"snow": {"level": 1}})");
    waitForReload();
    EXPECT_EQ(scene().settings.snowLevel, 1);
}

TEST_F(ReloadTest, ReportsChangeOverriddenBySidecar) {
    editValue("edge.tint", 0.5);
    runCommand("Save");
    createFile("scene.json", serializeJson(patchJson(initialScene, R"({"edge": {"tint": 0.9, "wobble": 1}})")));
    waitForReload();
    ASSERT_THAT(viewer->document->overriddenKeys, ElementsAre(KeyPath{"edge", "tint"}));
    viewer->session().resetToBaseValue(viewer->document->overriddenKeys[0]);
    EXPECT_EQ(scene().settings.edgeTint, 0.9);
}

TEST_F(ReloadTest, EditOfRemovedObjectIsInactiveUntilObjectReturns) {
    editValue("objects.b.scale", 2);
    createFile("scene.json", serializeJson(patchJson(initialScene, R"({"objects": {"b": null}})")));
    waitForReload();
    EXPECT_THAT(viewer->document->notification.text, HasSubstr("objects.b"));
    createFile("scene.json", serializeJson(initialScene));
    waitForReload();
    EXPECT_EQ(scene().objects.at("b").piece.scale.factors.x, 2);
}

}  // namespace
}  // namespace celview::test
