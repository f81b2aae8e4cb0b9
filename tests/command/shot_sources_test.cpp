#include "core/text.h"
#include "document/shot_metadata.h"
#include "io/file_dependencies.h"
#include "io/png.h"
#include "support/temp_directory.h"

namespace celview::test {
namespace {

const u8vec4 kRed(255, 0, 0, 255);
const u8vec4 kBlue(0, 0, 255, 255);

/// A project in home/clients/secret whose two textures share a base name.
class ShotSourcesTest : public TempDirectoryTest {
protected:
    ShotSourcesTest() {
        writeImage(projectDirectory + "left/t.png", {1, 1}, {kRed});
        writeImage(projectDirectory + "right/t.png", {1, 1}, {kBlue});
        createFile(projectDirectory + "scene.json",
                   R"({"materials": {"a": {"texture": "left/t.png"}, "b": {"texture": "right/t.png"}},
            "objects": {"a": {"model": "builtin:cube", "material": "a"},
                        "b": {"model": "builtin:cube", "material": "b", "position": [2, 0, 0]}}})");
        fs::create_directories(directory / "home/Desktop");
    }

    /// Runs in `workingDirectory`, with the state directory of `user`.
    ProcessResult runAs(const std::string& user, const StringList& arguments,
                        const std::string& workingDirectory = "home") const {
        return Process(concatenateLists({"HOME=" + (directory / "home").string(),
                                         "XDG_STATE_HOME=" + (directory / user).string(), CELVIEW_BINARY},
                                        arguments),
                       directory / workingDirectory)
            .wait();
    }

    ShotMetadata renderShot(const std::string& png, const StringList& options = {},
                            const std::string& workingDirectory = "home") const {
        const ProcessResult result =
            runAs("author",
                  concatenateLists({"render", directory / projectDirectory / "scene.json", "-o", directory / png,
                                    "--size", "64x36", "--set", "quality.antialias=off"},
                                   options),
                  workingDirectory);
        EXPECT_EQ(result.err, "");
        return readShotMetadata(directory / png, {});
    }

    /// Renders `png` again as `user`, and returns stderr.
    std::string reopenShot(const std::string& user, const std::string& png, const StringList& options = {}) const {
        fs::remove(directory / "reopened.png");
        return runAs(user, concatenateLists({"render", directory / png, "-o", directory / "reopened.png"}, options))
            .err;
    }

    const std::string projectDirectory = "home/clients/secret/";
    const std::string desktopShot = "home/Desktop/shot.png";
    const std::string projectShot = projectDirectory + "shot.png";
};

TEST_F(ShotSourcesTest, StoresOnlyBaseNamesOutsideTheProject) {
    const ShotMetadata metadata = renderShot(desktopShot);
    EXPECT_EQ(metadata.source, "scene.json");
    EXPECT_THAT(serializeJson(metadata.toJson()), Not(::testing::ContainsRegex("clients|secret|left/|right/")));
}

TEST_F(ShotSourcesTest, StoresRelativePathsUnderTheSourceDirectory) {
    EXPECT_THAT(collectKeys(renderShot(projectShot).fileHashes),
                ElementsAre("left/t.png", "right/t.png", "scene.json"));
}

TEST_F(ShotSourcesTest, StoresRelativePathsUnderTheWorkingDirectory) {
    EXPECT_EQ(renderShot("home/clients/shot.png", {}, "home/clients").source, "secret/scene.json");
}

TEST_F(ShotSourcesTest, StoresRelativePathsUnderARepository) {
    fs::create_directory(directory / "home/clients/.git");
    EXPECT_EQ(renderShot("home/clients/shot.png").source, "secret/scene.json");
}

TEST_F(ShotSourcesTest, DoesNotTreatARepositoryAtHomeAsAProject) {
    fs::create_directory(directory / "home/.git");
    EXPECT_EQ(renderShot(desktopShot).source, "scene.json");
}

TEST_F(ShotSourcesTest, OmitsTheDirectoryOfAnAssetOutsideTheProject) {
    writeImage("home/private/p.png", {1, 1}, {kRed});
    EXPECT_EQ(
        renderShot(projectShot, {"--set", "materials.a.texture=private/p.png"}).settings["materials"]["a"]["texture"],
        "p.png");
}

TEST_F(ShotSourcesTest, ReopensThroughTheIndexAfterThePngIsMoved) {
    renderShot(desktopShot);
    fs::rename(directory / desktopShot, directory / "moved.png");
    EXPECT_EQ(reopenShot("author", "moved.png"), "");
    EXPECT_EQ(readImage("reopened.png"), readImage("moved.png"));
}

TEST_F(ShotSourcesTest, ReopensOnAnotherMachineGivenTheSource) {
    writeImage(projectDirectory + "extra/t.png", {1, 1}, {u8vec4(255)});
    renderShot(desktopShot, {"--set", "materials.a.texture=clients/secret/extra/t.png"});
    EXPECT_THAT(reopenShot("colleague", desktopShot), HasSubstr("--source"));
    fs::rename(directory / projectDirectory, directory / "copy");
    EXPECT_EQ(reopenShot("colleague", desktopShot, {"--source", directory / "copy/scene.json"}), "");
    EXPECT_EQ(readImage("reopened.png"), readImage(desktopShot));
}

TEST_F(ShotSourcesTest, DiffIgnoresOmittedDirectories) {
    renderShot(desktopShot);
    renderShot(projectShot);
    EXPECT_EQ(runCelview({"diff", desktopShot, projectShot}).out, "0% of pixels changed (0)\n");
}

TEST_F(ShotSourcesTest, WarnsWhenAFileIsReplacedBySameBaseName) {
    renderShot(desktopShot);
    renderShot(projectShot);
    writeImage(projectDirectory + "left/t.png", {1, 1}, {kBlue});
    const auto mentionsOnlyLeftTexture = AllOf(HasSubstr("left/t.png has changed"), Not(HasSubstr("right/")));
    EXPECT_THAT(reopenShot("author", projectShot), mentionsOnlyLeftTexture);
    EXPECT_THAT(reopenShot("author", desktopShot), mentionsOnlyLeftTexture);
    EXPECT_THAT(reopenShot("colleague", desktopShot, {"--source", directory / projectDirectory / "scene.json"}),
                HasSubstr("changed"));
}

TEST_F(ShotSourcesTest, FailsWhenFileWithDuplicateBaseNameIsMissing) {
    renderShot(projectShot);
    fs::remove(directory / projectDirectory / "left/t.png");
    EXPECT_THAT(reopenShot("author", projectShot), HasSubstr("left/t.png, which is missing"));
}

TEST_F(ShotSourcesTest, WarnsWhenAMissingTextureHasAppeared) {
    createFile("m.obj", "mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nusemtl m\nf 1/1 2/1 3/1\n");
    createFile("m.mtl", "newmtl m\nmap_Kd late.png\n");
    renderFile("m.obj", {8, 8});
    writeImage("late.png", {1, 1}, {kRed});
    EXPECT_THAT(reopenShot("author", "out.png"), HasSubstr("late.png was missing or unused"));
}

TEST_F(ShotSourcesTest, ReadsAChangedModelThatAnOptionReferences) {
    const std::string triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
    createFile("home/models/m.obj", triangle);
    const StringList option{"--set", "objects.a.model=models/m.obj"};
    renderShot(projectShot, option);
    createFile("home/models/m.obj", triangle + "f 3 2 1\n");
    EXPECT_THAT(reopenShot("author", projectShot), HasSubstr("--set objects.a.model=FILE"));
    EXPECT_THAT(reopenShot("author", projectShot, option),
                AllOf(HasSubstr("m.obj has changed"), Not(HasSubstr("is not read"))));
    EXPECT_EQ(reopenShot("author", projectShot, {"--set", "objects.a.model=builtin:cube"}), "");
}

/// A gallery of two models with one base name, one of which is in a linked directory outside the project.
class GalleryShotTest : public ShotSourcesTest {
protected:
    GalleryShotTest() {
        createFile(projectDirectory + "kit/castle/wall.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
        createFile("home/library/wall.obj", "v 0 0 0\nv 1 0 0\nv 1 2 0\nf 1 2 3\n");
        fs::create_directory_symlink(directory / "home/library", directory / projectDirectory / "kit/linked");
    }

    void renderGallery(const std::string& png) const {
        EXPECT_EQ(runAs("author", {"render", "kit", "-o", directory / png, "--size", "64x36"}, projectDirectory).status,
                  0);
    }
};

TEST_F(GalleryShotTest, ReopensWithNoWarning) {
    for (const std::string& png : {projectShot, desktopShot}) {
        renderGallery(png);
        EXPECT_EQ(reopenShot("author", png), "") << png;
        EXPECT_EQ(readImage("reopened.png"), readImage(png)) << png;
    }
}

TEST_F(GalleryShotTest, StoresNoSubdirectoryOutsideTheProject) {
    renderGallery(desktopShot);
    EXPECT_THAT(serializeJson(readShotMetadata(directory / desktopShot, {}).toJson()),
                Not(::testing::ContainsRegex("castle|linked|library")));
}

TEST_F(ShotSourcesTest, DoesNotReportFilesOfAnOptionAsNew) {
    renderShot(projectShot);
    createFile("home/m.obj", "mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl m\nf 1 2 3\n");
    createFile("home/m.mtl", "newmtl m\n");
    createFile("home/look.json", "{}");
    EXPECT_EQ(reopenShot("author", projectShot, {"--set", "objects.a.model=m.obj", "--look", "look.json"}), "");
}

/// A shot whose metadata is the only reference to an image in another directory.
class ReceivedShotTest : public ShotSourcesTest {
protected:
    ReceivedShotTest() { writeImage("home/Pictures/private.png", {1, 1}, {u8vec4(0, 255, 0, 255)}); }

    void writeReceivedShot(const std::string& storedHash) {
        ShotMetadata metadata = renderShot(projectShot);
        metadata.settings["materials"]["a"]["texture"] = "../../Pictures/private.png";
        metadata.fileHashes.erase("left/t.png");
        if (!storedHash.empty()) metadata.fileHashes["../../Pictures/private.png"] = storedHash;
        createFile(projectShot, encodePng(readImage(projectShot), serializeJson(metadata.toJson())));
    }

    bool showsPrivateImage() const {
        return std::ranges::any_of(readImage("reopened.png").pixels,
                                   [](u8vec4 pixel) { return pixel.g > 100 && pixel.r + pixel.b == 0; });
    }

    std::string getPrivateHash() const { return computeContentHash(readFile(directory / "home/Pictures/private.png")); }
};

TEST_F(ReceivedShotTest, DoesNotReadAFileWithoutAMatchingHash) {
    for (const char* storedHash : {"", "0123456789abcdef"}) {
        writeReceivedShot(storedHash);
        EXPECT_THAT(reopenShot("colleague", projectShot), HasSubstr("private.png is not read"));
        EXPECT_FALSE(showsPrivateImage());
        EXPECT_THAT(readFile(directory / "reopened.png"),
                    AllOf(Not(HasSubstr("private")), Not(HasSubstr(getPrivateHash()))));
    }
}

TEST_F(ReceivedShotTest, DoesNotReadUnverifiedFileForLookOption) {
    writeReceivedShot("");
    EXPECT_THAT(reopenShot("colleague", projectDirectory + "scene.json",
                           {"--look", directory / projectShot, "--size", "64x36"}),
                HasSubstr("private.png is not read"));
    EXPECT_FALSE(showsPrivateImage());
}

TEST_F(ReceivedShotTest, ReadsFileWithMatchingHashWithNotice) {
    writeReceivedShot(getPrivateHash());
    EXPECT_THAT(reopenShot("colleague", projectShot), HasSubstr("private.png, which only this shot references"));
    EXPECT_TRUE(showsPrivateImage());
}

TEST_F(ReceivedShotTest, ReadsAChangedFileThatTheSidecarAlsoReferences) {
    writeReceivedShot("0123456789abcdef");
    createFile(projectDirectory + "scene.json.look.json",
               R"({"materials": {"a": {"texture": "../../Pictures/private.png"}}})");
    EXPECT_THAT(reopenShot("colleague", projectShot), HasSubstr("private.png has changed"));
    EXPECT_TRUE(showsPrivateImage());
}

}  // namespace
}  // namespace celview::test
