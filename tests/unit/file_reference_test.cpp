#include "app/kit_analysis/kit.h"
#include "app/model_gallery.h"
#include "app/scene_loader.h"
#include "core/text.h"
#include "support/gltf_file.h"

namespace celview::test {
namespace {

class FileReferenceTest : public TempDirectoryTest {
protected:
    /// Writes a triangle that equals the default one of `GltfFile` if `height` is 1.
    fs::path writeObj(const std::string& name, const std::string& mtlName = "", int height = 1) const {
        return createFile(name, fmt::format("mtllib {}\nv 0 0 0\nv 1 0 0\nv 0 {} 0\nvt 0 0\n{}\nf 1/1 2/1 3/1\n",
                                            mtlName, height, mtlName.empty() ? "" : "usemtl m"));
    }

    fs::path writeGltf(const std::string& name, const std::string& bufferUri, GltfFile gltf = {}) const {
        gltf.json["buffers"][0] = {{"uri", bufferUri}, {"byteLength", gltf.data.size()}};
        return createFile(name, serializeJson(gltf.json));
    }

    fs::path writeTexture(const std::string& name) const { return writeImage(name, {1, 1}, {u8vec4(255)}); }

    std::shared_ptr<const Image> loadBaseImage(const fs::path& model) {
        return assetCache.loadModel(model)->materials.at(0).textures[kBaseTexture].image;
    }

    static Warnings loadWarnings(const fs::path& file) { return loadScene({file, {}, {}}).collectWarnings(); }

    StringList listKitPieces() {
        StringList paths;
        for (const Kit::Entry& entry : Kit(directory, assetCache).entries)
            paths.push_back(makeRelativePath(directory, entry.file));
        return paths;
    }

    AssetCache assetCache;
};

TEST_F(FileReferenceTest, NeverSubstitutesGltfBuffer) {
    const fs::path model = writeGltf("tower/scene.gltf", "scene.bin");
    for (const char* name : {"tower/old/scene.bin", "scene.bin", "tower/SCENE.BIN"}) createFile(name, GltfFile().data);
    EXPECT_THAT(captureError([&] { assetCache.loadModel(model); }), HasSubstr("buffer \"scene.bin\" is missing"));
}

TEST_F(FileReferenceTest, RejectsOutsideBufferThatIsNotBin) {
    const fs::path notes = createFile("model-notes/notes.txt", GltfFile().data);
    fs::create_directory(directory / "model");
    fs::create_symlink(notes, directory / "model/link.bin");
    fs::create_directory_symlink(notes.parent_path(), directory / "model/linked");
    for (const std::string& uri :
         StringList{"../model-notes/notes.txt", "%2e%2e%2fmodel-notes%2fnotes.txt", notes.string(),
                    "..\\model-notes\\notes.txt", "../model-notes/notes.txt%00.bin", "link.bin", "linked/notes.txt"}) {
        EXPECT_THAT(captureError([&] { AssetCache().loadModel(writeGltf("model/m.gltf", uri)); }),
                    HasSubstr("must be a .bin"))
            << uri;
    }
}

TEST_F(FileReferenceTest, AcceptsBinBufferOutsideModelDirectory) {
    createFile("shared/data.BIN", GltfFile().data);
    EXPECT_EQ(assetCache.loadModel(writeGltf("model/m.gltf", "../shared/data.BIN"))->vertices.size(), 3U);
}

TEST_F(FileReferenceTest, AcceptsAnyBufferInsideModelDirectory) {
    createFile("model/buffers/data.raw", GltfFile().data);
    EXPECT_EQ(assetCache.loadModel(writeGltf("model/m.gltf", "buffers/data.raw"))->vertices.size(), 3U);
}

TEST_F(FileReferenceTest, WarningNamesSubstituteMtl) {
    const fs::path mtl = createFile("model.mtl", "newmtl m\n");
    EXPECT_THAT(loadWarnings(writeObj("chair/chair.obj", "model.mtl")),
                ElementsAre(HasSubstr("using " + mtl.string())));
    EXPECT_THAT(loadWarnings(writeObj("chair/model.obj", "old.mtl")),
                Contains(HasSubstr("\"old.mtl\" is missing; using " + mtl.string())));
}

TEST_F(FileReferenceTest, WarnsOfMissingMtlInList) {
    createFile("a.mtl", "newmtl m\n");
    EXPECT_THAT(loadWarnings(writeObj("m.obj", "a.mtl b.mtl")), ElementsAre(HasSubstr("\"b.mtl\" is missing")));
}

TEST_F(FileReferenceTest, WarningNamesEachSubstituteTiledFile) {
    const fs::path image = writeTexture("old/tiles.png");
    const fs::path objectTemplate = createFile("old/object.tx", "<template><object/></template>");
    const fs::path tileset = createFile("old/set.tsx", R"(<tileset name="s" tilewidth="1" tileheight="1" tilecount="1">
        <image source="art/tiles.png" width="1" height="1"/></tileset>)");
    const fs::path map =
        createFile("map.tmx", R"(<map orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1">
        <tileset firstgid="1" source="set.tsx"/><layer width="1" height="1"><data encoding="csv">1</data></layer>
        <objectgroup><object id="1" template="object.tx"/></objectgroup></map>)");
    EXPECT_THAT(loadWarnings(map), ElementsAre(HasSubstr(tileset.string() + " for the tileset"),
                                               HasSubstr(objectTemplate.string() + " for the template"),
                                               HasSubstr(image.string() + " for the texture")));
}

TEST_F(FileReferenceTest, WarningNamesEncodingAsCauseOfMissingFile) {
    // Shift-JIS with a backslash byte, Latin-1, and GBK that is also valid UTF-8.
    for (const std::string name : {"\x95\x5C\x96\xCA", "caf\xE9", "\xC4\xBE\xCD\xB7"}) {
        createFile("m.mtl", "newmtl m\nmap_Kd " + name + ".png\n");
        for (const std::string& mtlName : StringList{"m.mtl", name + ".mtl"}) {
            const Warnings warnings = loadWarnings(writeObj("model.obj", mtlName));
            ASSERT_THAT(warnings, ElementsAre(HasSubstr("name is not UTF-8")));
            EXPECT_TRUE(isValidUtf8(warnings[0]));
        }
    }
    EXPECT_THAT(loadWarnings(writeObj("model.obj", "ascii.mtl")), ElementsAre(Not(HasSubstr("UTF-8"))));
}

TEST_F(FileReferenceTest, CachesMaskedAtlasUntilMaskChanges) {
    writeTexture("atlas.png");
    writeImage("mask.png", {1, 1}, {u8vec4(7, 7, 7, 255)});
    for (const char* name : {"a.mtl", "b.mtl"}) createFile(name, "newmtl m\nmap_Kd atlas.png\nmap_d mask.png\n");
    const std::shared_ptr<const Image> atlas = loadBaseImage(writeObj("a.obj", "a.mtl"));
    EXPECT_EQ(atlas->at(0, 0).a, 7);
    EXPECT_EQ(loadBaseImage(writeObj("b.obj", "b.mtl")), atlas);
    assetCache = assetCache.copyForReload().copyForReload();
    EXPECT_EQ(loadBaseImage(writeObj("c.obj", "b.mtl")), atlas);
    writeImage("mask.png", {1, 1}, {u8vec4(9, 9, 9, 255)});
    assetCache = assetCache.copyForReload();
    EXPECT_EQ(loadBaseImage(directory / "c.obj")->at(0, 0).a, 9);
}

TEST_F(FileReferenceTest, ListsEachDirectoryOncePerLocator) {
    FileLocator locator;
    const fs::path referencingFile = writeObj("kit/a.obj");
    EXPECT_FALSE(locator.findFile(referencingFile, "C:/art/first.png", {}).resolvedPath);
    const fs::path texture = writeTexture("kit/textures/second.png");
    EXPECT_FALSE(locator.findFile(directory / "kit/b.obj", "C:/art/second.png", {}).resolvedPath);
    EXPECT_EQ(FileLocator().findFile(referencingFile, "C:/art/second.png", {}).resolvedPath, texture);
}

TEST_F(FileReferenceTest, ParsesSharedMtlOncePerLoad) {
    createFile("kit.mtl", "newmtl m\nKd 1 0 0\n");
    assetCache.loadModel(writeObj("a.obj", "kit.mtl"));
    createFile("kit.mtl", "newmtl m\nKd 0 0 1.0\n");
    const fs::path model = writeObj("b.obj", "kit.mtl");
    EXPECT_EQ(assetCache.loadModel(model)->materials[0].color.r, 1);
    EXPECT_EQ(assetCache.copyForReload().loadModel(model)->materials[0].color.r, 0);
}

TEST_F(FileReferenceTest, FindsTextureThatAppearsBeforeReload) {
    createFile("kit/kit.mtl", "newmtl m\nmap_Kd C:\\art\\wood.png\n");
    const fs::path model = writeObj("kit/a.obj", "kit.mtl");
    const std::shared_ptr<const Model> untexturedModel = assetCache.loadModel(model);
    assetCache = assetCache.copyForReload();
    EXPECT_EQ(assetCache.loadModel(model), untexturedModel);
    writeTexture("kit/new/WOOD.png");
    assetCache = assetCache.copyForReload();
    EXPECT_NE(loadBaseImage(model), nullptr);
}

TEST_F(FileReferenceTest, RefusesOutputThatIsReferencedButNotRead) {
    createFile("m.mtl", "newmtl m\nmap_Bump -bm 2 bump.png\nnewmtl unused\nmap_Kd C:\\art\\unused.png\n");
    writeObj("m.obj", "m.mtl");
    GltfFile gltf;
    gltf.json["images"][0]["uri"] = "normal%20map.png";
    createFile("m.glb", gltf.encodeGlb());
    createFile(
        "set.tsx",
        R"(<tileset name="s"><image source="atlas.png"/><tile id="0"><image source="tile.png"/></tile></tileset>)");
    createFile("map.tmx", R"(<map orientation="orthogonal" width="1" height="1" tilewidth="1" tileheight="1">
        <properties><property name="preview" type="file" value="property.png"/></properties>
        <tileset firstgid="1" source="set.tsx"/><group><imagelayer><image source="layer.png"/></imagelayer></group></map>)");
    const StringList referencedNames{"bump.png", "unused.png",   "normal map.png", "atlas.png",
                                     "tile.png", "property.png", "layer.png",      "spare.png"};
    for (const std::string& name : concatenateLists(referencedNames, {"other.png"})) writeTexture(name);
    const LoadedScene loadedScene = loadScene(
        {createFile("scene.json", R"({"map": {"tiled": "map.tmx"}, "materials": {"spare": {"texture": "spare.png"}},
        "objects": {"a": {"model": "m.obj"}, "b": {"model": "m.glb"}}})"),
         {},
         {}});
    for (const std::string& name : referencedNames)
        EXPECT_THAT(captureError([&] { loadedScene.checkOutputPath(directory / name); }),
                    HasSubstr("expected a different output path"))
            << name;
    EXPECT_NO_THROW(loadedScene.checkOutputPath(directory / "other.png"));
}

TEST_F(FileReferenceTest, KitKeepsDifferentPiecesWithSameName) {
    writeObj("castle/wall.obj");
    createFile("desert/wall.glb", GltfFile().encodeGlb());
    writeObj("door.obj", "", 2);
    createFile("door.glb", GltfFile().encodeGlb());
    EXPECT_THAT(listKitPieces(), ElementsAre("door.glb", "door.obj", "castle/wall.obj", "desert/wall.glb"));
}

TEST_F(FileReferenceTest, KitMergesFormatsOfOnePiece) {
    GltfFile gltf;
    gltf.json["nodes"][0]["translation"] = {0, -0.05, 0};
    for (const std::string theme : {"castle", "desert"}) {
        writeObj("OBJ format/" + theme + "/wall.obj");
        createFile("GLB format/" + theme + "/wall.gltf.glb", gltf.encodeGlb());
    }
    EXPECT_THAT(listKitPieces(), ElementsAre("GLB format/castle/wall.gltf.glb", "GLB format/desert/wall.gltf.glb"));
}

TEST_F(FileReferenceTest, ReadsEachLinkedDirectoryOnce) {
    writeObj("kit/real/a.obj");
    writeObj("shared/b.obj");
    fs::create_directory_symlink("real", directory / "kit/alias");
    fs::create_directory_symlink("../shared", directory / "kit/linked");
    fs::create_directory_symlink("../kit", directory / "shared/back");
    EXPECT_THAT(loadDirectoryModels(directory / "kit", assetCache),
                ElementsAre(directory / "kit/linked/b.obj", directory / "kit/real/a.obj"));
    EXPECT_THAT(assetCache.importContext().warnings(), IsEmpty());
}

TEST_F(FileReferenceTest, WarnsOfLinksThatAreNotFollowed) {
    writeObj("kit/a.obj");
    writeObj("outside.obj");
    fs::create_directory_symlink("missing", directory / "kit/broken");
    fs::create_directory_symlink("self", directory / "kit/self");
    fs::create_directory_symlink("..", directory / "kit/up");
    EXPECT_EQ(loadDirectoryModels(directory / "kit", assetCache).size(), 1U);
    EXPECT_THAT(assetCache.importContext().warnings(),
                ElementsAre(HasSubstr("broken: cannot read"), HasSubstr("self: cannot read"),
                            HasSubstr("up: symbolic link cycle")));
}

}  // namespace
}  // namespace celview::test
