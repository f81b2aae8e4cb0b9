#include "support/viewer_fixture.h"
#include "viewer/file_open.h"

namespace celview::test {
namespace {

/// Both scenes have an object of the same name, so that a leaked selection or edit would still resolve.
class OpenDocumentTest : public ViewerTest {
protected:
    OpenDocumentTest() {
        createFile("other.json", serializeJson(cubeScene));
        openScene(cubeScene);
    }

    void startOpeningOtherScene() { openDocument(*viewer, {directory / "other.json", {}, {}}); }

    void openOtherScene() {
        viewer->document->discardUnsavedEdits();
        startOpeningOtherScene();
        waitForReload();
        ASSERT_EQ(viewer->session().document().source().file, directory / "other.json");
    }

    const Json cubeScene = makeTestScene(R"({"objects": {"cube": {"model": "builtin:cube"}}})");
};

TEST_F(OpenDocumentTest, ResetsEditingState) {
    clickAt({100, 100});
    ASSERT_FALSE(viewer->document->selection.isEmpty());
    applyLook(*viewer, "ink");
    for (const char* label : {"Save", "Pin this look as B", "Depth", "Hide the selection", "Play or pause"})
        runCommand(label);
    editValue("snow.level", 0.5);
    viewer->document->shotOptions = {{64, 32}, true};
    viewer->document->outlinerSearch = viewer->document->newCameraName = "cube";
    openOtherScene();

    const DocumentState& document = *viewer->document;
    EXPECT_EQ(document.session.edits(), Json::object());
    EXPECT_FALSE(document.session.history().canUndo());
    EXPECT_EQ(document.session.visibility(), Visibility());
    EXPECT_FALSE(document.session.playback.playing);
    EXPECT_TRUE(document.selection.isEmpty());
    EXPECT_FALSE(document.comparison.isPinned());
    EXPECT_EQ(document.shotOptions.size, ivec2(0));
    EXPECT_FALSE(document.shotOptions.transparent);
    EXPECT_EQ(document.channel, Channel::Color);
    EXPECT_TRUE(document.appliedLookChanges.empty());
    EXPECT_EQ(document.appliedLookName, "");
    EXPECT_EQ(document.saveTarget, fs::path());
    EXPECT_THAT(document.revealedKey, IsEmpty());
    EXPECT_EQ(document.outlinerSearch, "");
    EXPECT_EQ(document.newCameraName, "");
    EXPECT_EQ(document.notification.text, "");
}

TEST_F(OpenDocumentTest, DropsPendingUserInteractions) {
    editValue("snow.level", 0.5);
    for (const char* label : {"Copy a color", "Take a shot", "Save look as...", "Quit"}) runCommand(label);
    ASSERT_TRUE(viewer->document->dialogs.confirmDialog && viewer->document->dialogs.fileDialog);
    viewer->document->colorPickPosition = dvec2(1);
    viewer->enqueueAction([&] { editValue("snow.level", 1); });
    openOtherScene();
    viewer->runQueuedActions();

    const DocumentState& document = *viewer->document;
    EXPECT_FALSE(document.dialogs.isAnyOpen());
    EXPECT_EQ(document.tool, Tool::Select);
    EXPECT_FALSE(document.onColorPicked);
    EXPECT_FALSE(document.colorPickPosition);
    EXPECT_EQ(document.shotRequest, ShotRequest::None);
    EXPECT_EQ(scene().settings.snowLevel, 0);
}

TEST_F(OpenDocumentTest, ResetsReloadState) {
    editValue("snow.level", 0.5);
    createFile("scene.json", serializeJson(patchJson(cubeScene, R"({"snow": {"level": 1}})")));
    waitForReload();
    createFile("scene.json", "{");
    waitForReload();
    ASSERT_THAT(viewer->document->overriddenKeys, Not(IsEmpty()));
    ASSERT_NE(viewer->document->loadError, "");
    openOtherScene();
    EXPECT_THAT(viewer->document->overriddenKeys, IsEmpty());
    EXPECT_EQ(viewer->document->loadError, "");

    const Revision revision = viewer->session().revision();
    createFile("scene.json", serializeJson(cubeScene));
    waitForReload();
    EXPECT_EQ(viewer->session().revision(), revision) << "the previous file must not trigger a reload";
}

TEST_F(OpenDocumentTest, AutosavesEditsThatEqualThoseDiscardedInPreviousDocument) {
    const fs::path autosaveDirectory = getStateDirectory() / "unsaved";
    editValue("snow.level", 0.5);
    updateDocument(*viewer);
    ASSERT_FALSE(fs::is_empty(autosaveDirectory));
    openOtherScene();
    EXPECT_TRUE(fs::is_empty(autosaveDirectory));
    editValue("snow.level", 0.5);
    updateDocument(*viewer);
    EXPECT_FALSE(fs::is_empty(autosaveDirectory));
}

TEST_F(OpenDocumentTest, KeepsWindowState) {
    for (const char* label : {"Keys and mouse", "Hide or show the panel"}) runCommand(label);
    openOtherScene();
    EXPECT_TRUE(viewer->helpVisible);
    EXPECT_FALSE(viewer->preferences.panelVisible);
    EXPECT_EQ(viewer->viewportSize, dvec2(kTestImageSize));
}

TEST_F(OpenDocumentTest, KeepsDocumentEditedDuringLoad) {
    startOpeningOtherScene();
    editValue("snow.level", 0.5);
    waitForReload();
    EXPECT_THAT(viewer->document->notification.text,
                AllOf(HasSubstr("other.json: not opened"), HasSubstr("scene.json")));
    EXPECT_EQ(scene().settings.snowLevel, 0.5);
}

}  // namespace
}  // namespace celview::test
