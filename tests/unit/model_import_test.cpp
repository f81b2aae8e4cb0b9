#include "assets/asset_cache.h"
#include "assets/imported_parameters.h"
#include "assets/obj/line_tokenizer.h"
#include "assets/vertex_normals.h"
#include "scene/material.h"
#include "scene/schema.h"
#include "support/gltf_file.h"

namespace celview::test {
namespace {

class ModelImportTest : public TempDirectoryTest {
protected:
    Model importModel(const std::string& name, std::string_view bytes) const {
        return *AssetCache().loadModel(createFile(name, bytes));
    }

    /// Returns the message of the LimitError that the import throws.
    std::string captureLimitError(const GltfFile& file) const {
        try {
            importModel("m.glb", file.encodeGlb());
        } catch (const LimitError& error) {
            return error.what();
        }
        return "(no error)";
    }

    static void expectValidParameters(const ModelMaterial& material) {
        EXPECT_FALSE(material.toon.empty());
        EXPECT_NO_THROW(validateDocument({{"materials", {{"imported", material.toon}}}}, "test")) << material.toon;
    }
};

TEST_F(ModelImportTest, EveryImportedParameterIsInTheMaterialTable) {
    std::vector<KeyPath> tableKeys;
    for (const auto& parameter : getMaterialTable()) tableKeys.push_back(parameter.key);
    for (int i = 0; i < static_cast<int>(ImportedParameter::Count); ++i)
        EXPECT_THAT(tableKeys, Contains(getImportedParameterKey(static_cast<ImportedParameter>(i))));
}

TEST_F(ModelImportTest, GltfMaterialValuesPassValidation) {
    for (const char* material : {
             R"({"alphaMode": "MASK", "doubleSided": true, "extensions": {"KHR_materials_unlit": {}}})",
             R"({"alphaMode": "BLEND", "emissiveFactor": [1, 0, 0]})",
             R"({"extensions": {"VRMC_materials_mtoon": {"outlineWidthMode": "worldCoordinates"}}})",
             R"({"extensions": {"VRMC_materials_mtoon": {"outlineWidthMode": "screenCoordinates"}}})",
         }) {
        GltfFile file;
        file.primitive()["material"] = 0;
        file.json["materials"] = Json::array({makeJson(material)});
        expectValidParameters(importModel("m.glb", file.encodeGlb()).materials.at(0));
    }
}

TEST_F(ModelImportTest, MtlMaterialValuesPassValidation) {
    expectValidParameters(
        importModel("m.obj", "newmtl a\nd 0.5\nKe 1 0 0\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n")
            .materials.at(0));
}

TEST_F(ModelImportTest, MtlAcceptsDecimalCommas) {
    writeImage("t.png", {1, 1}, {u8vec4(255)});
    const Model model = importModel(
        "m.obj", "newmtl a\nKd 0,5 +1 25e-2\nmap_Kd -s 2,5 t.png\nusemtl a\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    EXPECT_EQ(model.materials.at(0).color, vec4(0.5, 1, 0.25, 1));
    EXPECT_EQ(model.materials.at(0).textures[kBaseTexture].transform * vec3(1), vec3(2.5, 1, 1));
}

TEST_F(ModelImportTest, LimitErrorKeepsItsTypeWhenContextIsAdded) {
    GltfFile file;
    file.primitive()["attributes"]["NORMAL"] = 1;
    file.json["accessors"].push_back({{"type", "VEC3"}, {"componentType", 5126}, {"count", 300'000'000}});
    EXPECT_THAT(captureLimitError(file),
                HasSubstr("m.glb: mesh 0, primitive 0: accessor 1: count 300000000 exceeds the limit"));
}

TEST_F(ModelImportTest, EmbeddedImageErrorNamesTheFileOnce) {
    const std::vector<uint8_t> tgaHeader{0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0x01, 0x40, 1, 0, 32, 0};  // 16385x1.
    GltfFile file;
    file.primitive()["material"] = 0;
    file.json.update(makeJson(
        R"({"materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}], "textures": [{"source": 0}]})"));
    const size_t bufferViewIndex = file.addBufferView(tgaHeader);
    file.json["images"][0]["bufferView"] = bufferViewIndex;
    EXPECT_THAT(captureLimitError(file), ::testing::StartsWith((directory / "m.glb").string() + ": image 0: "));
}

TEST(LineTokenizerTest, AcceptsFiniteNumbers) {
    for (const char* token :
         {"0", "-1.", "+.5", "1,5", "1e-3", "1,5E+003", "3.4e38", "1.e5", "-9.9e37", "0.01e40", "1e-300", "1e0001"})
        EXPECT_TRUE(isFiniteNumber(token)) << token;
}

TEST(LineTokenizerTest, RejectsMalformedOrInfiniteNumbers) {
    for (const char* token :
         {"",     "-",  ".",   "--1", "1.2.3", "1,2.3", "1-",    "1e",     "1x",     "nan",    "inf",
          "1e39", "e5", ".e5", "1e+", "1e+-5", "1e5.0", "1e5e5", "3.5e38", "100e37", "1e-400", "1e99999999999"})
        EXPECT_FALSE(isFiniteNumber(token)) << token;
    EXPECT_FALSE(isFiniteNumber(std::string(39, '9')));
}

TEST(VertexNormalsTest, WeightsByInteriorAngle) {
    const std::array triangle{vec3(0, 0, 0), vec3(1, 0, 0), vec3(0, 1, 0)};
    std::array<float, 3> sums{};
    accumulateFaceAtVertices(triangle, 2.0F, VertexWeighting::Angle, [&](size_t i) { return &sums[i]; });
    EXPECT_NEAR(sums[0], glm::radians(180.0F), 1e-5);
    EXPECT_NEAR(sums[1], glm::radians(90.0F), 1e-5);
    EXPECT_NEAR(sums[2], glm::radians(90.0F), 1e-5);
}

}  // namespace
}  // namespace celview::test
