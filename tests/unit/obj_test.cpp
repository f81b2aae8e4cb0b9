#include "assets/asset_cache.h"
#include "assets/image_file.h"
#include "support/model_metrics.h"

namespace celview::test {
namespace {

const std::string kTriangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";

class ObjTest : public TempDirectoryTest {
protected:
    Model loadObjText(std::string_view text) {
        assetCache = {};
        return *assetCache.loadModel(createFile("m.obj", text));
    }
    ModelMaterial loadMaterial(std::string_view mtl) {
        createFile("m.mtl", "newmtl a\n" + std::string(mtl));
        return loadObjText("mtllib m.mtl\n" + kTriangle + "usemtl a\nf 1 2 3\n").materials.at(0);
    }
    void writeSolidImage(const std::string& name, u8vec4 color = u8vec4(255)) { writeImage(name, {1, 1}, {color}); }

    AssetCache assetCache;
};

TEST_F(ObjTest, AcceptsExporterSyntaxVariants) {
    for (const char* text :
         {"\xEF\xBB\xBFv 0 0 0\r\nv 1 0 0\r\nv 0 1 0\r\nf 1 2 3\r\n", "v 0 0 0\rv 1 0 0\rv 0 1 0\rf 1 2 3",
          "v 0 0 0 # a\n\tv\t+1.  0 0 \nv 0 1e0 .0\nf 1 2 3 # b\n", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 \\\r\n 2 \\\n3\n",
          "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1// 2// 3//\nl 1 2\n",
          "v 9 9 9\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf -3 -2 -1\nv 9 9 9\n", "v 0 0 0\nv 0,5 0 0\nv 0 2,0 0\nf 1 2 3\n",
          "# C:\\models\\\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvn nan -1.#IND nan\nf 1//1 2//1 3//1\n"}) {
        const Model model = loadObjText(text);
        EXPECT_DOUBLE_EQ(measureModel(model).area, 0.5) << text;
        EXPECT_EQ(model.vertices[0].normal, vec3(0, 0, 1)) << text;
    }
}

TEST_F(ObjTest, ConcaveQuadKeepsArea) {
    EXPECT_NEAR(measureModel(loadObjText("v 0 0 0\nv 1 0.4 0\nv 2 0 0\nv 1 1 0\nf 1 2 3 4\n")).area, 0.6, 1e-6);
}

TEST_F(ObjTest, ConcaveFaceFarFromOriginKeepsArea) {
    EXPECT_NEAR(measureModel(
                    loadObjText("v 9000 0 0\nv 9000 0 3\nv 9003 0 3\nv 9003 0 2\nv 9001 0 2\nv 9001 0 1\nv 9003 0 1\nv "
                                "9003 0 0\nf 1 2 3 4 5 6 7 8\n"))
                    .area,
                7, 1e-6);
}

TEST_F(ObjTest, FaceWithHoleKeepsArea) {
    EXPECT_NEAR(
        measureModel(
            loadObjText(
                "v 0 0 0\nv 3 0 0\nv 3 3 0\nv 0 3 0\nv 1 1 0\nv 1 2 0\nv 2 2 0\nv 2 1 0\nf 1 2 3 4 1 5 6 7 8 5\n"))
            .area,
        8, 1e-6);
}

TEST_F(ObjTest, LargeStarPolygonKeepsArea) {
    std::string star;
    std::string face = "f";
    for (int i = 0; i < 300; ++i) {
        const dvec3 point = makeAxisRotation(2, i * 1.2) * dvec3(1 + i % 2, 0, 0);
        star += fmt::format("v {} {} 0\n", point.x, point.y);
        face += fmt::format(" {}", i + 1);
    }
    const ModelMetrics metrics = measureModel(loadObjText(star + face));
    EXPECT_EQ(metrics.triangleCount, 298U);
    EXPECT_NEAR(metrics.area, 300 * std::sin(glm::radians(1.2)), 1e-4);
}

TEST_F(ObjTest, SmoothingGroupsDetermineMissingNormals) {
    const auto loadFirstNormal = [&](const char* firstGroup, const char* secondGroup) {
        return loadObjText(fmt::format("v 0 0 0\nv 0 1 0\nv 1 0 -1\nv -1 0 -1\ns {}\nf 1 3 2\ns {}\nf 1 2 4\n",
                                       firstGroup, secondGroup))
            .vertices[0]
            .normal;
    };
    EXPECT_NEAR(loadFirstNormal("1", "1").z, 1, 1e-6);
    EXPECT_NEAR(loadFirstNormal("1", "2").z, std::sqrt(0.5), 1e-6);
    EXPECT_NEAR(loadFirstNormal("off", "0").z, std::sqrt(0.5), 1e-6);
}

TEST_F(ObjTest, ReadsEachVertexColorFormat) {
    EXPECT_EQ(loadObjText("v 0 0 0 1 0.2 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n").vertices[0].color, u8vec4(255, 51, 0, 255));
    EXPECT_EQ(loadObjText("v 0 0 0 255 51 0\nv 1 0 0 1 1 1\nv 0 1 0 0 0 0\nf 1 2 3\n").vertices[0].color,
              u8vec4(255, 51, 0, 255));
    EXPECT_EQ(loadObjText(kTriangle + "#MRGB 00ff3300ff000000ff000000\nf 1 2 3\n").vertices[0].color,
              u8vec4(255, 51, 0, 255));
}

TEST_F(ObjTest, DiffuseColorFollowsExporterConventions) {
    writeSolidImage("t.png");
    EXPECT_EQ(loadMaterial("map_Kd t.png").color, vec4(1));
    EXPECT_EQ(loadMaterial("Kd 0 0 0\nmap_Kd t.png").color, vec4(1));
    EXPECT_EQ(loadMaterial("kd 0.5").color, vec4(0.5, 0.5, 0.5, 1));
}

TEST_F(ObjTest, DissolveOverridesTransparency) {
    EXPECT_EQ(loadMaterial("d 0.25\nTr 1").color.a, 0.25F);
}

TEST_F(ObjTest, FullTransparencyIsIgnoredWithWarning) {
    EXPECT_EQ(loadMaterial("Tr 1").color.a, 1);
    EXPECT_THAT(assetCache.importContext().warnings(), ElementsAre(HasSubstr("invisible")));
}

TEST_F(ObjTest, TextureAlphaEnablesAlphaTest) {
    writeSolidImage("transparent.png", u8vec4(0));
    EXPECT_EQ(loadMaterial("map_Kd transparent.png").toon["alpha"], "mask");
}

TEST_F(ObjTest, DissolveMapBecomesTextureAlpha) {
    writeSolidImage("t.png");
    writeSolidImage("gray.png", {90, 90, 90, 255});
    EXPECT_EQ(loadMaterial("map_Kd t.png\nmap_d gray.png").textures[kBaseTexture].image->at(0, 0),
              u8vec4(255, 255, 255, 90));
}

TEST_F(ObjTest, ReadsTextureOptions) {
    writeSolidImage("t.png");
    const TextureBinding binding =
        loadMaterial("map_Kd -s 2 3 -o 0.5 -clamp on \"t.png\" # note").textures[kBaseTexture];
    EXPECT_TRUE(binding.image);
    EXPECT_EQ(binding.transform * vec3(1), vec3(2.5, 3, 1));
    EXPECT_EQ(binding.wrap[0], Wrap::Clamp);
}

TEST_F(ObjTest, FindsTextureNearModel) {
    writeSolidImage("Maps Here/My  Skin.PNG");
    writeSolidImage("../textures/beside.png");
    for (const char* name : {"Maps Here\\My  Skin.PNG", "maps here/my  skin.png", "C:\\\\Users\\\\a b\\\\my  skin.png",
                             "/home/a/beside.png"}) {
        EXPECT_TRUE(loadMaterial(std::string("map_Kd ") + name).textures[kBaseTexture].image) << name;
    }
    EXPECT_THAT(assetCache.importContext().warnings(), ElementsAre(HasSubstr("using ")));
}

TEST_F(ObjTest, IgnoresTextureInSiblingKit) {
    writeSolidImage("../other kit/theirs.png");
    EXPECT_FALSE(loadMaterial("map_Kd theirs.png").textures[kBaseTexture].image);
    EXPECT_THAT(assetCache.importContext().warnings(), ElementsAre(HasSubstr("\"theirs.png\" is missing")));
}

TEST_F(ObjTest, TgaDecodingFollowsDescriptorByte) {
    const std::string header("\0\0\2\0\0\0\0\0\0\0\0\0\2\0\1\0\x20\x10", 18);
    const Image image = decodeImage(header + std::string("\0\0\xff\0\xff\0\0\0", 8), "t.tga");
    EXPECT_THAT(image.pixels, ElementsAre(u8vec4(0, 0, 255, 255), u8vec4(255, 0, 0, 255)));
}

TEST_F(ObjTest, InvalidFileErrorNamesCause) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {kTriangle + "f 1 2 4\n", "line 4: face vertex index is out of range"},
        {kTriangle + "f 1 2 -9\n", "line 4"},
        {kTriangle + "f 1 2 4294967299\n", "line 4"},
        {kTriangle + "f 1 2", "truncated"},
        {"v 0 0", "line 1: \"v\" has 2 numbers; expected at least 3"},
        {"v 0 nan 0\n", "\"nan\" is not a number"},
        {kTriangle + "l 1 2\n", "no faces"},
        {"<html>", "no OBJ geometry"},
        {"version https://git-lfs.github.com/spec/v1\n", "Git LFS"}};
    for (const auto& testCase : cases)
        EXPECT_THAT(captureError([&] { loadObjText(testCase.first); }),
                    AllOf(HasSubstr("m.obj: "), HasSubstr(testCase.second)));
}

TEST_F(ObjTest, UnsupportedFormatErrorSuggestsExport) {
    EXPECT_THAT(captureError([&] { assetCache.loadModel(createFile("a.FBX", "x")); }), HasSubstr("export"));
}

TEST_F(ObjTest, CachesModel) {
    loadObjText(kTriangle + "f 1 2 3\n");
    EXPECT_EQ(assetCache.loadModel(directory / "m.obj"), assetCache.loadModel(directory / "m.obj"));
}

TEST_F(ObjTest, CachesTexture) {
    writeSolidImage("t.png");
    const ModelMaterial material = loadMaterial("map_Kd t.png");
    ASSERT_NE(material.textures[kBaseTexture].image, nullptr);
    EXPECT_EQ(assetCache.importContext().loadImage(directory / "t.png"), material.textures[kBaseTexture].image);
}

TEST_F(ObjTest, RejectsOversizedFileBeforeParsing) {
    std::string face = "f";
    for (int vertexIndex = 0; vertexIndex < 1002; ++vertexIndex) face += " 1";
    std::string text = "v not numbers\n";
    for (int i = 0; i <= 50'000; ++i) text.append(face).append("\n");
    EXPECT_THAT(captureError([&] { AssetCache().loadModel(createFile("m.obj", text)); }),
                HasSubstr("limit of 50 million"));
}

class MtlLookupTest : public ObjTest {
protected:
    MtlLookupTest() {
        createFile("my lib.mtl", "newmtl Material #2 b\nKd 1 0 0\n");
        createFile("other.mtl", "newmtl c\nKd 0 1 0\n");
        createFile("m.mtl", "newmtl c\nKd 0 0 1\n");
    }

    /// `trailer` is appended after the face that uses `materialName`.
    vec4 loadMaterialColor(const char* materialName, const char* trailer) {
        return loadObjText(fmt::format("{}usemtl {}\nf 1 2 3\n{}\n", kTriangle, materialName, trailer))
            .materials[0]
            .color;
    }
};

TEST_F(MtlLookupTest, AcceptsSpacesInNames) {
    EXPECT_EQ(loadMaterialColor("Material #2 b", "mtllib MY LIB.mtl"), vec4(1, 0, 0, 1));
}

TEST_F(MtlLookupTest, SkipsMissingLibraryInList) {
    EXPECT_EQ(loadMaterialColor("c", "mtllib gone.mtl other.mtl"), vec4(0, 1, 0, 1));
}

TEST_F(MtlLookupTest, FallsBackToLibraryWithModelStem) {
    EXPECT_EQ(loadMaterialColor("c", "mtllib old.mtl"), vec4(0, 0, 1, 1));
}

TEST_F(MtlLookupTest, ReadsInlineMaterial) {
    EXPECT_EQ(loadMaterialColor("c", "newmtl c\nKd 1 1 0"), vec4(1, 1, 0, 1));
}

}  // namespace
}  // namespace celview::test
