#include <random>

#include "core/json_editor.h"
#include "core/text.h"
#include "export/shot_file.h"
#include "support/viewer_fixture.h"
#include "viewer/file_open.h"

namespace celview::test {
namespace {

constexpr const char* kSidecar = "scene.json.look.json";

class SaveTest : public ViewerTest {
protected:
    const Json sceneJson = makeJson(
        R"({"edge": {"tint": 0.1}, "objects": {"a": {"model": "builtin:cube"}, "b": {"model": "builtin:cube"}}})");

    void openSource(const DocumentSource& source) {
        viewer = std::make_unique<ViewerState>(loadScene(source), kTestImageSize, preferences);
    }
    void reloadDocument() { viewer->session().reload(loadScene(viewer->session().document().source())); }
    std::string getQuestionText() const {
        return viewer->document->dialogs.confirmDialog.value_or(ConfirmDialog()).text;
    }

    /// Selects the default button of each confirmation dialog until none is open.
    void acceptDefaultAnswers() {
        while (viewer->document->dialogs.confirmDialog)
            answerDialog(
                std::string(viewer->document->dialogs.confirmDialog.value_or(ConfirmDialog()).buttons.at(0).first));
    }

    fs::path writeShotOfScene() {
        fs::path png = directory / "shot.png";
        Warnings warnings;
        writeShot(png, Image({1, 1}),
                  buildShotMetadata(viewer->session().loadedScene(), viewer->session().effectiveJson(), png, warnings),
                  {viewer->session().camera, {1, 1}});
        return png;
    }
};

TEST_F(SaveTest, KeepsKeysWrittenSinceTheLastLoad) {
    openScene(sceneJson);
    editValue("snow.level", 0.5);
    createFile(kSidecar, R"({"edge": {"color": "#f00"}, "cameras": {"other": {"position": [5, 5, 5]}}})");
    for (int i = 0; i < 2; ++i) runCommand("Save");
    EXPECT_EQ(
        readSidecar(),
        makeJson(
            R"({"edge": {"color": "#f00"}, "cameras": {"other": {"position": [5, 5, 5]}}, "snow": {"level": 0.5}})"));
}

TEST_F(SaveTest, ReloadsKeysThatTheSaveFoundOnDisk) {
    openScene(sceneJson);
    editValue("snow.level", 0.5);
    createFile(kSidecar, R"({"edge": {"wobble": 2}})");
    runCommand("Save");
    waitForReload();
    EXPECT_EQ(scene().settings.edgeWobble, 2);
    EXPECT_FALSE(viewer->session().hasUnsavedEdits());
}

TEST_F(SaveTest, KeepsSkippedEntries) {
    const Json staleSidecar = makeJson(
        R"({"objects": {"c": {"model": "missing.obj", "scale": 2}, "a": {"clip": "walk", "hide": ["hat"], "parts": {"old": "default"}}}})");
    createFile(kSidecar, serializeJson(staleSidecar));
    openScene(sceneJson);
    for (const int scale : {2, 3}) {
        editValue("objects.a.scale", scale);
        runCommand("Save");
    }
    while (viewer->session().history().canUndo()) runCommand("Undo");
    runCommand("Save");
    EXPECT_EQ(readSidecar(), staleSidecar);
}

TEST_F(SaveTest, PreservesSidecarFormatting) {
    createFile(
        kSidecar,
        "// approved\n{\n  \"quality\": {\"antialias\": \"Off\"},\n  \"edge\": {\n    \"wobble\": 1 // subtle\n  },\n"
        "  \"materials\": {\"default\": {\"ramp\": \".\\\\r.png\"}}\n}\n");
    std::string expected = readFile(directory / kSidecar);
    expected.replace(expected.find("1 //"), 1, "2");
    openScene(sceneJson);
    editValue("edge.wobble", 2);
    runCommand("Save");
    EXPECT_EQ(readFile(directory / kSidecar), expected);
}

TEST_F(SaveTest, RequestsAnotherPathForAReadOnlySidecar) {
    fs::permissions(createFile(kSidecar, "{}"), fs::perms::owner_read);
    openScene(sceneJson);
    editValue("snow.level", 0.5);
    runCommand("Save");
    EXPECT_THAT(viewer->document->dialogs.fileDialog.value_or(FileDialogRequest()).errorMessage,
                HasSubstr("read-only"));
    EXPECT_EQ(readFile(directory / kSidecar), "{}");
    EXPECT_TRUE(viewer->session().hasUnsavedEdits());
}

TEST_F(SaveTest, DoesNotReplaceASidecarWithConflictMarkers) {
    openScene(sceneJson);
    editValue("snow.level", 0.5);
    createFile(kSidecar, "<<<<<<< HEAD\n{}");
    runCommand("Save");
    EXPECT_THAT(viewer->document->dialogs.fileDialog.value_or(FileDialogRequest()).errorMessage,
                HasSubstr("merge conflict"));
    EXPECT_EQ(readFile(directory / kSidecar), "<<<<<<< HEAD\n{}");
}

TEST_F(SaveTest, ConfirmsBeforeWritingThroughALinkOutOfTheProject) {
    const fs::path target = createFile("../elsewhere/look.json", "{}");
    fs::create_symlink(target, directory / kSidecar);
    openScene(sceneJson);
    editValue("snow.level", 0.5);
    runCommand("Save");
    EXPECT_EQ(readFile(target), "{}");
    answerDialog("Write through the link");
    EXPECT_EQ(makeJson(readFile(target)), makeJson(R"({"snow": {"level": 0.5}})"));
}

class SaveConflictTest : public SaveTest {
protected:
    SaveConflictTest() {
        openScene(sceneJson);
        editValue("edge.wobble", 1);
        editValue("snow.level", 0.5);
        createFile(kSidecar, R"({"edge": {"wobble": 3}})");
    }
};

TEST_F(SaveConflictTest, ShowsBothValuesBeforeWriting) {
    runCommand("Save");
    EXPECT_THAT(getQuestionText(), HasSubstr("edge.wobble: the file has 3, and yours is 1"));
    EXPECT_EQ(readFile(directory / kSidecar), R"({"edge": {"wobble": 3}})");
}

TEST_F(SaveConflictTest, IsStillDetectedAfterAReload) {
    reloadDocument();
    reloadDocument();
    runCommand("Save");
    EXPECT_THAT(getQuestionText(), HasSubstr("edge.wobble"));
}

TEST_F(SaveConflictTest, KeepsTheFilesValueByDefault) {
    runCommand("Save");
    acceptDefaultAnswers();
    EXPECT_EQ(readSidecar(), makeJson(R"({"edge": {"wobble": 3}, "snow": {"level": 0.5}})"));
    reloadDocument();
    EXPECT_EQ(scene().settings.edgeWobble, 3);
    runCommand("Undo");
    EXPECT_EQ(scene().settings.edgeWobble, 1);
}

TEST_F(SaveConflictTest, OverwritesOnRequest) {
    runCommand("Save");
    answerDialog("Overwrite with mine");
    EXPECT_EQ(readSidecar(), makeJson(R"({"edge": {"wobble": 1}, "snow": {"level": 0.5}})"));
}

TEST_F(SaveConflictTest, ConfirmsAgainIfTheFileChangesWhileDialogIsOpen) {
    runCommand("Save");
    createFile(kSidecar, R"({"edge": {"wobble": 4}})");
    answerDialog("Overwrite with mine");
    EXPECT_THAT(getQuestionText(), HasSubstr("the file has 4"));
}

TEST_F(SaveTest, KeepsBothCamerasWithSameName) {
    openScene(sceneJson);
    runCommand("Keep this view as a camera");
    const Camera savedCamera = viewer->session().camera;
    createFile(kSidecar, R"({"cameras": {"view1": {"position": [5, 5, 5], "near": 1}}})");
    reloadDocument();
    runCommand("Save");
    answerDialog("Keep both");
    EXPECT_EQ(readSidecar()["cameras"]["view1"], makeJson(R"({"position": [5, 5, 5], "near": 1})"));
    EXPECT_EQ(loadScene({directory / "scene.json", {}, {}}).renderScene.scene().getCamera("view2"), savedCamera);
}

TEST_F(SaveTest, UndoingTheFirstCameraKeepsALaterOne) {
    openScene(sceneJson);
    runCommand("Keep this view as a camera");
    runCommand("Save");
    createFile(kSidecar, serializeJson(patchJson(readSidecar(), R"({"cameras": {"other": {"position": [5, 5, 5]}}})")));
    reloadDocument();
    runCommand("Undo");
    runCommand("Save");
    EXPECT_EQ(readSidecar(), makeJson(R"({"cameras": {"other": {"position": [5, 5, 5]}}})"));
}

TEST_F(SaveTest, KeepsNewerValuesWhenSavingFromAnOldShot) {
    openScene(sceneJson);
    const fs::path shot = writeShotOfScene();
    const Json newerSidecar =
        makeJson(R"({"edge": {"color": "#f00"}, "materials": {"gold": {}}, "objects": {"a": {"material": "gold"}}})");
    for (const char* firstAnswer : {"Only my edits", "Save them too"}) {
        createFile(kSidecar, serializeJson(newerSidecar));
        openSource({shot, {}, {}});
        editValue("snow.level", 0.5);
        runCommand("Save");
        EXPECT_EQ(viewer->document->dialogs.confirmDialog.value_or(ConfirmDialog()).buttons.at(0).first,
                  "Only my edits");
        answerDialog(firstAnswer);
        acceptDefaultAnswers();
        EXPECT_EQ(readSidecar(), patchJson(newerSidecar, R"({"snow": {"level": 0.5}})")) << firstAnswer;
    }
}

TEST_F(SaveTest, ConfirmsBeforeReplacingAValueOfASkippedSidecar) {
    createFile(kSidecar, R"({"edge": {"wobble": 3}})");
    openSource({createFile("scene.json", serializeJson(sceneJson)), {}, {}, /*useSidecar=*/false});
    editValue("edge.wobble", 1);
    runCommand("Save");
    EXPECT_THAT(getQuestionText(), HasSubstr("edge.wobble"));
}

TEST_F(SaveTest, OffersTheSidecarAgainOnceItIsValid) {
    openScene(sceneJson);
    editValue("snow.level", 0.5);
    createFile(kSidecar, "<<<<<<<");
    runCommand("Save");
    chooseFile(directory / "fallback.json");
    createFile(kSidecar, "{}");
    runCommand("Save");
    answerDialog("Save to the sidecar");
    EXPECT_EQ(readSidecar(), makeJson(R"({"snow": {"level": 0.5}})"));
}

TEST_F(SaveTest, SaveLookAsOverAnOpenedLookIncludesTheSidecarsSettings) {
    createFile(kSidecar, R"({"edge": {"color": "#f00"}, "objects": {"a": {"scale": 2}}})");
    const fs::path look = createFile("day.json", "{}");
    openSource({createFile("scene.json", serializeJson(sceneJson)), {look}, {}});
    runCommand("Save look as...");
    chooseFile(look);
    answerDialog("Write to it");
    EXPECT_EQ(makeJson(readFile(look)), makeJson(R"({"edge": {"color": "#f00"}})"));
}

TEST_F(SaveTest, LookWithAMovedObjectAppliesToOtherScenes) {
    const fs::path look = createFile("day.json", R"({"objects": {"a": {"position": [1, 0, 0]}}})");
    EXPECT_THAT(loadScene({createFile("other.json", "{}"), {look}, {}}).collectWarnings(),
                ElementsAre(HasSubstr("objects.a")));
}

TEST_F(SaveTest, SavesBackToAnOpenedLook) {
    for (const bool usesDialog : {false, true}) {
        const fs::path look = createFile("day.json", R"(/* day */ {"edge": {"wobble": 3, "tint": 1}})");
        openSource({createFile("scene.json", serializeJson(sceneJson)), {look}, {}});
        editValue("edge.tint", 0.1);
        runCommand(usesDialog ? "Save look as..." : "Save");
        if (usesDialog) chooseFile(look);
        answerDialog(usesDialog ? "Write to it" : "Save to day.json");
        EXPECT_EQ(readFile(look), R"(/* day */ {"edge": {"wobble": 3, "tint": 0.1}})");
        EXPECT_FALSE(viewer->session().hasUnsavedEdits());
        EXPECT_FALSE(fs::exists(directory / kSidecar));
    }
}

class SavedLookTest : public SaveTest {
protected:
    /// Assigns a separate material to the part of object "a", and saves the look.
    SavedLookTest() {
        createFile("m.obj", "mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl stone\nf 1 2 3\n");
        createFile("m.mtl", "newmtl stone\n");
        openScene(makeJson(R"({"objects": {"a": {"model": "m.obj"}, "b": {"model": "m.obj"}}})"));
        const Piece& piece = scene().objects.at("a").piece;
        viewer->document->selection.selectPart(piece,
                                               viewer->session().renderScene().loadModel(piece)->materials.at(0));
        viewer->document->selection.makeMaterialUnique(viewer->session());
        viewer->document->selection.editMaterial(viewer->session(), {"steps"}, 7);
        runCommand("Save look as...");
        chooseFile(directory / "mine.json");
    }

    const StringMap expectedParts{{"stone", "a stone"}};
};

TEST_F(SavedLookTest, KeepsPerPiecePartAssignment) {
    openSource({directory / "scene.json", {directory / "mine.json"}, {}});
    EXPECT_EQ(scene().objects.at("a").piece.parts, expectedParts);
    EXPECT_THAT(scene().objects.at("b").piece.parts, IsEmpty());
}

TEST_F(SavedLookTest, IsAppliedAsALookWhenDropped) {
    openSource({directory / "scene.json", {}, {}});
    openFile(*viewer, directory / "mine.json");
    EXPECT_EQ(scene().objects.at("a").piece.parts, expectedParts);
}

TEST_F(SavedLookTest, KeepsPartAssignmentWhenReadFromShot) {
    openSource({directory / "scene.json", {writeShotOfScene()}, {}});
    EXPECT_EQ(scene().objects.at("a").piece.parts, expectedParts);
}

TEST_F(SavedLookTest, AppliesWithAWarningToScenesWithoutThatPart) {
    for (const char* name : {"a", "other"}) {
        const fs::path file =
            createFile("other.json", serializeJson({{"objects", {{name, {{"model", "builtin:cube"}}}}}}));
        EXPECT_THAT(loadScene({file, {directory / "mine.json"}, {}}).collectWarnings(),
                    Contains(HasSubstr("objects.a")));
        openSource({file, {}, {}});
        applyLook(*viewer, directory / "mine.json");
        EXPECT_THAT(collectKeys(scene().objects), ElementsAre(name));
    }
}

/// Runs random edits, undos, external writes, reloads and saves against a reference model of the preserved values.
class SavePropertyTest : public SaveTest {
protected:
    void runSequence(unsigned seed) {
        random_.seed(seed);
        externalValues_.clear();
        commentCount_ = 0;
        createFile(kSidecar, R"({"objects": {"stale": {"scale": 2}, "a": {"clip": "missing"}}})");
        for (const KeyPath& key : collectLeafPaths(readSidecar()))
            externalValues_[key] = getValueOrNull(readSidecar(), key);
        openScene(sceneJson);
        for (int step = 0; step < 40 && !HasFailure(); ++step) {
            const auto action = random_() % 10;
            if (action < 5) changeAsUser(action);
            if (action == 5 || action == 6) writeExternally();
            if (action == 7) reloadUnlessBroken();
            if (action > 7) saveAndVerify();
        }
    }

private:
    /// Returns a random key and a unique value for it.
    std::pair<KeyPath, Json> generateAssignment() {
        const StringList keys{"edge.tint",
                              "edge.wobble",
                              "snow.level",
                              "materials.m.softness",
                              "materials.m.threshold",
                              "objects.a.scale",
                              "objects.b.scale",
                              "cameras.x",
                              "cameras.y"};
        const KeyPath key = parseKeyPath(keys[random_() % keys.size()]);
        const double value = ++valueCount_ / 65536.0;
        return {key, key[0] == "cameras" ? Json{{"position", {value, 1, 1}}} : Json(value)};
    }

    void changeAsUser(size_t action) {
        const Json previousJson = viewer->session().effectiveJson();
        const auto [key, value] = generateAssignment();
        if (action < 2) editValue(formatKeyPath(key), value);
        if (action == 2) editValue(formatKeyPath(key), getValueOrNull(sceneJson, key));
        if (action > 2) runCommand(action == 3 ? "Undo" : "Redo");
        // The user may replace a value only after it has been shown.
        std::erase_if(externalValues_, [&](const auto& entry) {
            return getValueOrNull(previousJson, entry.first) == entry.second &&
                   getValueOrNull(viewer->session().effectiveJson(), entry.first) != entry.second;
        });
    }

    void writeExternally() {
        const auto [key, value] = generateAssignment();
        Json target = readSidecar();
        getOrCreateValue(target, key) = externalValues_[key] = value;
        createFile(kSidecar,
                   updateJsonText(readFile(directory / kSidecar), target) + fmt::format("// <{}>\n", commentCount_++));
    }

    void reloadUnlessBroken() {
        const bool isBroken = random_() % 3 == 0;
        createFile("scene.json", isBroken ? "<<<<<<<" : serializeJson(sceneJson));
        EXPECT_EQ(captureError([&] { reloadDocument(); }) != "(no error)", isBroken);
    }

    void saveAndVerify() {
        const Json displayedJson = viewer->session().effectiveJson();
        std::vector<KeyPath> unsavedKeys = collectLeafPaths(viewer->session().edits());
        runCommand("Save");
        const std::string dialogText = getQuestionText();
        acceptDefaultAnswers();
        EXPECT_FALSE(viewer->session().hasUnsavedEdits());
        const Json storedJson = applyMergePatch(sceneJson, readSidecar());
        for (const auto& [key, value] : externalValues_)
            EXPECT_EQ(getValueOrNull(storedJson, key), value) << formatKeyPath(key);
        for (KeyPath& key : unsavedKeys) {
            if (key[0] == "cameras" && key.size() > 2) key.resize(2);
            const Json value = getValueOrNull(displayedJson, key);
            if (value.is_null() || value == Json::object() || containsIgnoringCase(dialogText, formatKeyPath(key)))
                continue;
            EXPECT_EQ(getValueOrNull(storedJson, key), value) << "the edit of " << formatKeyPath(key);
        }
        const std::string text = readFile(directory / kSidecar);
        for (int i = 0; i < commentCount_; ++i) EXPECT_THAT(text, HasSubstr(fmt::format("<{}>", i)));
    }

    std::mt19937 random_;
    /// The values that another writer has stored and that the user has not replaced.
    std::map<KeyPath, Json> externalValues_;
    int valueCount_ = 0;
    int commentCount_ = 0;
};

TEST_F(SavePropertyTest, NeverLosesAValueThatTheUserDidNotReplace) {
    for (unsigned seed = 0; seed < 150 && !HasFailure(); ++seed) {
        SCOPED_TRACE(fmt::format("seed {}", seed));
        runSequence(seed);
    }
}

}  // namespace
}  // namespace celview::test
