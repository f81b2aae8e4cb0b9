#include <random>

#include "core/text.h"
#include "support/viewer_fixture.h"
#include "viewer/file_open.h"
#include "viewer/saving.h"

namespace celview::test {
namespace {

using EditSessionTest = ViewerTest;

TEST_F(EditSessionTest, GestureIsOneUndoStep) {
    openScene(makeJson(R"({"edge": {"tint": 0.1}})"));
    for (const double tint : {0.2, 0.3, 0.4}) viewer->session().applyEdit({"edge", "tint"}, tint);
    runCommand("Undo");
    EXPECT_EQ(scene().settings.edgeTint, 0.1);
    EXPECT_FALSE(viewer->session().history().canUndo());
    runCommand("Redo");
    EXPECT_EQ(scene().settings.edgeTint, 0.4);
}

TEST_F(EditSessionTest, TracksUnsavedStatePerKey) {
    openScene(makeJson(R"({"edge": {"tint": 0.1}})"));
    editValue("edge.tint", 0.4);
    EXPECT_TRUE(viewer->session().isUnsaved({"edge", "tint"}));
    EXPECT_FALSE(viewer->session().isUnsaved({"edge", "wobble"}));
}

TEST_F(EditSessionTest, RestoringSavedValueClearsUnsavedState) {
    openScene(makeJson(R"({"edge": {"tint": 0.1}})"));
    editValue("edge.tint", 0.4);
    ASSERT_TRUE(viewer->session().hasUnsavedEdits());
    editValue("edge.tint", 0.1);
    EXPECT_FALSE(viewer->session().hasUnsavedEdits());
}

TEST_F(EditSessionTest, UndoingRandomEditsRestoresBaseDocument) {
    const std::vector<std::pair<const char*, Json>> choices{{"edge.tint", {0, 0.5, 1}},
                                                            {"snow.level", {0.1, 0.2}},
                                                            {"materials.a.hull.width", {0.01, 0.02}},
                                                            {"materials.default.color", {"#f00", "#00f"}},
                                                            {"objects.it.scale", {2, 3}},
                                                            {"background", {"#111", "#222"}}};
    for (unsigned seed = 0; seed < 20; ++seed) {
        std::mt19937 random(seed);
        fs::remove(directory / "scene.json.look.json");
        openScene(makeJson(
            R"({"edge": {"tint": 0.5}, "materials": {"a": {}}, "objects": {"it": {"model": "builtin:cube", "material": "a"}}})"));
        const auto countDifferences = [&] {
            return computeJsonDifferences(viewer->session().effectiveJson(), viewer->session().document().basePatch())
                .size();
        };
        for (int step = 0; step < 12; ++step) {
            const auto& [key, values] = choices[random() % choices.size()];
            editValue(key, random() % 4 == 0 ? Json() : values[random() % values.size()]);
            if (random() % 4 != 0) continue;
            runCommand("Save");
            EXPECT_THAT(computeJsonDifferences(loadScene({directory / "scene.json", {}, {}}).document.json(),
                                               viewer->session().effectiveJson()),
                        IsEmpty())
                << "seed " << seed;
        }
        while (viewer->session().history().canUndo()) runCommand("Undo");
        EXPECT_EQ(countDifferences(), 0U) << "seed " << seed;
    }
}

TEST_F(EditSessionTest, SaveRemovesResetValueFromSidecar) {
    createFile("scene.json.look.json", R"({"edge": {"tint": 0.9, "wobble": 2}, "snow": {"level": 1}})");
    openScene(makeJson(R"({"edge": {"tint": 0.1}})"));
    for (const char* key : {"edge.tint", "snow.level"}) viewer->session().resetToBaseValue(parseKeyPath(key));
    EXPECT_EQ(scene().settings.edgeTint, 0.1);
    runCommand("Save");
    EXPECT_EQ(readSidecar(), makeJson(R"({"edge": {"wobble": 2}})"));
}

TEST_F(EditSessionTest, SavePreservesSectionResetBySidecar) {
    createFile("scene.json.look.json", R"({"snow": null})");
    openScene(makeJson(R"({"snow": {"color": "#f00", "level": 0.5}})"));
    editValue("snow.level", 0.1);
    runCommand("Save");
    EXPECT_EQ(readSidecar(), makeJson(R"({"snow": {"color": null, "level": 0.1}})"));
}

TEST_F(EditSessionTest, FailedSaveOnQuitRequestsAnotherPath) {
    openScene(Json::object());
    editValue("snow.level", 0.5);
    fs::create_directory(directory / "scene.json.look.json");
    runCommand("Quit");
    answerDialog("Save");
    EXPECT_THAT(viewer->document->dialogs.fileDialog.value_or(FileDialogRequest()).errorMessage,
                HasSubstr("cannot write"));
    chooseFile(directory / "scene.json");
    answerDialog("Write to it");
    EXPECT_THAT(viewer->document->dialogs.fileDialog.value_or(FileDialogRequest()).errorMessage,
                HasSubstr("is the input"));
    EXPECT_FALSE(viewer->quitRequested);
    chooseFile(directory / "mine");
    EXPECT_TRUE(viewer->quitRequested);
    EXPECT_EQ(makeJson(readFile(directory / "mine.json")), makeJson(R"({"snow": {"level": 0.5}})"));
}

TEST_F(EditSessionTest, OpeningFileDiscardsEditsAfterConfirmation) {
    openScene(Json::object());
    editValue("snow.level", 0.5);
    openFile(*viewer, createFile("other.json", R"({"objects": {"it": {"model": "builtin:cube"}}})"));
    answerDialog("Discard them");
    waitForReload();
    EXPECT_EQ(scene().objects.size(), 1U);
    EXPECT_FALSE(viewer->session().hasUnsavedEdits());
}

TEST_F(EditSessionTest, OpenedFileIsAddedToRecentFiles) {
    openScene(Json::object());
    openFile(*viewer, createFile("other.json", R"({"objects": {"it": {"model": "builtin:cube"}}})"));
    waitForReload();
    EXPECT_THAT(Preferences::read().recentFiles, ElementsAre(directory / "other.json", directory / "scene.json"));
}

TEST_F(EditSessionTest, FailedOpenKeepsCurrentScene) {
    openScene(makeJson(R"({"objects": {"it": {"model": "builtin:cube"}}})"));
    openFile(*viewer, createFile("bad.obj", "nothing"));
    waitForReload();
    EXPECT_THAT(viewer->document->notification.text, HasSubstr("bad.obj"));
    EXPECT_EQ(scene().objects.size(), 1U);
}

/// Uses an `EditSession` without a `ViewerState`.
class StandaloneEditSessionTest : public TempDirectoryTest {
protected:
    EditSession openSession(std::string_view text, StringList assignments = {}) {
        return EditSession(loadScene({createFile("scene.json", text), {}, std::move(assignments)}));
    }
    Json readSidecar() { return makeJson(readFile(directory / "scene.json.look.json")); }
};

TEST_F(StandaloneEditSessionTest, StaleSidecarEntriesArePreserved) {
    const char* staleSidecar =
        R"({"objects": {"gone": {"scale": 2}}, "materials": {"old": {"steps": 2}}, "parts": {"x": "lost"}, "camera": "none", "snow": {"level": 0.5}})";
    createFile("scene.json.look.json", staleSidecar);
    EditSession session = openSession("{}");
    EXPECT_EQ(session.document().warnings().size(), 4U);
    EXPECT_EQ(session.scene().settings.snowLevel, 0.5);
    session.applyEdit({"edge", "sensitivity"}, 3);
    EXPECT_THAT(session.save({session.document().sidecarPath()}), IsEmpty());
    EXPECT_EQ(readSidecar(), patchJson(makeJson(staleSidecar), R"({"edge": {"sensitivity": 3}})"));
}

TEST_F(StandaloneEditSessionTest, CameraMoveIsNotAnEdit) {
    EditSession session = openSession("{}");
    session.camera = session.camera.orbitAroundTarget(30);
    EXPECT_FALSE(session.hasUnsavedEdits());
}

TEST_F(StandaloneEditSessionTest, SaveWritesOnlyEdits) {
    writeImage("art/t.png", {1, 1}, {u8vec4(255)});
    EditSession session = openSession(
        R"({"tiles": {"#": {"model": "builtin:cube"}}, "map": {"layers": [{"rows": ["#"]}]}})", {"snow.level=0.25"});
    session.camera = session.camera.orbitAroundTarget(30);
    session.applyEdit({"materials", "default", "texture"}, "art/t.png");
    EXPECT_TRUE(session.hasUnsavedEdits());
    EXPECT_THAT(session.save({session.document().sidecarPath()}), IsEmpty());
    EXPECT_FALSE(session.hasUnsavedEdits());
    EXPECT_EQ(readSidecar(), makeJson(R"({"materials": {"default": {"texture": "art/t.png"}}})"));
}

TEST_F(StandaloneEditSessionTest, SaveIncludesOptionsOnRequest) {
    EditSession session = openSession(
        R"({"tiles": {"#": {"model": "builtin:cube"}}, "map": {"layers": [{"rows": ["#"]}]}})", {"snow.level=0.25"});
    EXPECT_THAT(session.save({session.document().sidecarPath(), true}), IsEmpty());
    EXPECT_EQ(readSidecar()["snow"]["level"], 0.25);
}

TEST_F(StandaloneEditSessionTest, InvalidEditChangesNothing) {
    EditSession session = openSession("{}");
    const Revision initialRevision = session.revision();
    EXPECT_THAT(captureError([&] { session.applyEdit({"objects", "a", "model"}, "gone.obj"); }), HasSubstr("gone.obj"));
    EXPECT_FALSE(session.hasUnsavedEdits());
    EXPECT_EQ(session.revision(), initialRevision);
}

TEST_F(StandaloneEditSessionTest, EdgeEditKeepsGeometryRevision) {
    EditSession session = openSession("{}");
    const Revision initialRevision = session.revision();
    session.applyEdit({"edge", "sample_distance"}, 3);
    EXPECT_EQ(session.revision(), (Revision{initialRevision.geometry, 1}));
}

TEST_F(StandaloneEditSessionTest, SnowEditChangesGeometryRevision) {
    EditSession session = openSession("{}");
    const Revision initialRevision = session.revision();
    session.applyEdit({"snow", "level"}, 0.5);
    EXPECT_NE(session.revision().geometry, initialRevision.geometry);
}

TEST(PlaybackTest, DoesNotAdvanceWhilePaused) {
    Playback playback;
    playback.advanceTime(1, 2);
    EXPECT_EQ(playback.time, 0);
}

TEST(PlaybackTest, AdvancesByTimeScale) {
    Playback playback;
    playback.playing = true;
    playback.advanceTime(1, 2);
    EXPECT_EQ(playback.time, 2);
}

TEST(PlaybackTest, EasesIntoSlowMotion) {
    Playback playback;
    playback.playing = true;
    playback.slowMotion = true;
    playback.advanceTime(0.02, 1);
    EXPECT_GT(playback.speedFactor, 0.9);
    playback.advanceTime(3, 1);
    EXPECT_NEAR(playback.speedFactor, 0.1, 0.001);
}

}  // namespace
}  // namespace celview::test
