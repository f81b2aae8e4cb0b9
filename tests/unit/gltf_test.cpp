#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

#include "app/scene_loader.h"
#include "support/gltf_file.h"
#include "support/model_metrics.h"
#include "world/render_scene.h"
#include "world/scene_bounds.h"
#include "world/scene_statistics.h"

namespace celview::test {
namespace {

class GltfTest : public TempDirectoryTest {
protected:
    Model loadGltfModel() { return *AssetCache().loadModel(createFile("m.glb", file.encodeGlb())); }
    void patchGltf(std::string_view text) { file.json = patchJson(file.json, text); }
    vec3 computePosedPosition(double seconds, size_t vertexIndex = 1) {
        const Model model = loadGltfModel();
        return glm::round(
                   model.rig->computePosedVertices(model.rig->samplePose(model.rig->clips.data(), seconds))[vertexIndex]
                       .position *
                   1000.0F) /
               1000.0F;
    }
    Json importToonMaterial(std::string_view material) {
        file.primitive()["material"] = 0;
        file.json["materials"] = Json::array({makeJson(material)});
        return loadGltfModel().materials[0].toon;
    }
    /// Node 1 translates a mirrored child, and is the root of the default scene.
    void addMirroredHierarchy() {
        patchGltf(R"({"scene": 1, "scenes": [{"nodes": [0]}, {"nodes": [1]}],
              "nodes": [{"mesh": 0}, {"translation": [5, 0, 0], "children": [2]}, {"mesh": 0, "scale": [-2, 1, 1]}]})");
    }

    GltfFile file;
    const std::array<vec3, 3> trianglePositions{vec3(0), vec3(4, 0, 0), vec3(0, 3, 0)};
};

TEST_F(GltfTest, DefaultSceneAppliesNodeHierarchy) {
    addMirroredHierarchy();
    const Model model = loadGltfModel();
    EXPECT_EQ(measureModel(model).bounds.min, dvec3(3, 0, 0));
}

TEST_F(GltfTest, MirroredNodeKeepsFrontFace) {
    addMirroredHierarchy();
    const Model model = loadGltfModel();
    const auto getPosition = [&](size_t i) { return model.vertices[model.parts.at(0).indices[i]].position; };
    EXPECT_GT(glm::cross(getPosition(1) - getPosition(0), getPosition(2) - getPosition(0)).z, 0);
    EXPECT_EQ(model.vertices[0].normal, vec3(0, 0, 1));
}

TEST_F(GltfTest, StripOrFanKeepsWinding) {
    file.primitive()["attributes"]["POSITION"] = file.addFloatAccessor("VEC3", {0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0});
    for (const auto& [mode, indices] : std::map<int, std::vector<uint8_t>>{{5, {0, 1, 3, 2}}, {6, {0, 1, 2, 3}}}) {
        file.primitive().update({{"mode", mode}, {"indices", file.addAccessor("SCALAR", 5121, indices)}});
        const Model model = loadGltfModel();
        EXPECT_EQ(measureModel(model).area, 1);
        for (const Vertex& vertex : model.vertices) EXPECT_EQ(vertex.normal.z, 1);
    }
}

TEST_F(GltfTest, ReadsQuantizedInterleavedSparseAccessor) {
    const size_t index = file.addAccessor<int16_t>("VEC3", 5122, {0, 0, 0, 9, 32767, 0, 0, 9, 0, 0, 0, 9});
    file.json["bufferViews"].back()["byteStride"] = 8;
    const Json sparse{{"count", 1},
                      {"indices", {{"bufferView", file.addBufferView<uint8_t>({2})}, {"componentType", 5121}}},
                      {"values", {{"bufferView", file.addBufferView<int16_t>({0, -32768, 0})}}}};
    file.json["accessors"][index].update({{"count", 3}, {"normalized", true}, {"sparse", sparse}});
    file.primitive()["attributes"]["POSITION"] = index;
    EXPECT_EQ(loadGltfModel().vertices[1].position, vec3(1, 0, 0));
    EXPECT_EQ(loadGltfModel().vertices[2].position, vec3(0, -1, 0));
}

TEST_F(GltfTest, DecodesMeshoptCompression) {
    std::vector<unsigned char> compressedBytes(meshopt_encodeVertexBufferBound(3, 12));
    compressedBytes.resize(
        meshopt_encodeVertexBuffer(compressedBytes.data(), compressedBytes.size(), trianglePositions.data(), 3, 12));
    Json extension = file.json["bufferViews"][file.addBufferView(compressedBytes)];
    extension.update({{"byteStride", 12}, {"count", 3}, {"mode", "ATTRIBUTES"}});
    file.json["bufferViews"][0].update({{"buffer", 1}, {"extensions", {{"EXT_meshopt_compression", extension}}}});
    patchGltf(
        R"({"buffers": [{}, {"byteLength": 36, "extensions": {"EXT_meshopt_compression": {"fallback": true}}}]})");
    EXPECT_EQ(measureModel(loadGltfModel()).area, 6);
}

TEST_F(GltfTest, DecodesDracoCompression) {
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(1);
    const int positionAttribute = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    builder.SetAttributeValuesForFace(positionAttribute, draco::FaceIndex(0), trianglePositions.data(),
                                      &trianglePositions[1], &trianglePositions[2]);
    draco::EncoderBuffer encoderBuffer;
    ASSERT_TRUE(draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &encoderBuffer).ok());
    file.json["accessors"][0].erase("bufferView");
    const size_t bufferViewIndex = file.addBufferView(*encoderBuffer.buffer());
    file.primitive()["extensions"]["KHR_draco_mesh_compression"] = {{"bufferView", bufferViewIndex},
                                                                    {"attributes", {{"POSITION", 0}}}};
    EXPECT_EQ(measureModel(loadGltfModel()).area, 6);
}

TEST_F(GltfTest, ReadsGpuInstances) {
    file.json["nodes"][0]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"] =
        file.addFloatAccessor("VEC3", {0, 0, 0, 0, 0, -7});
    EXPECT_EQ(measureModel(loadGltfModel()).bounds.min.z, -7);
}

TEST_F(GltfTest, ReadsCamera) {
    file.json["nodes"].push_back(makeJson(R"({"camera": 0, "translation": [0, 0, 3]})"));
    patchGltf(
        R"({"scenes": [{"nodes": [0, 1]}], "cameras": [{"name": "eye", "type": "orthographic", "orthographic": {"xmag": 1, "ymag": 2, "znear": 0, "zfar": 9}}]})");
    const Scene scene = loadScene({createFile("m.glb", file.encodeGlb()), {}, {}}).renderScene.scene();
    EXPECT_EQ(scene.getCamera(scene.camera).computeViewHeight(), 4);
    EXPECT_EQ(scene.getCamera("eye").computeBasis(), dmat3(1));
}

TEST_F(GltfTest, StepInterpolationHoldsKeyframe) {
    const size_t keyframes = file.addFloatAccessor("VEC3", {0, 0, 0, 0, 4, 0, 0, 0, 0});
    file.setAnimation(0, "translation", "STEP", keyframes);
    EXPECT_EQ(computePosedPosition(1.9).y, 0);
    EXPECT_EQ(computePosedPosition(2).y, 4);
}

TEST_F(GltfTest, LinearInterpolationLoops) {
    const size_t keyframes = file.addFloatAccessor("VEC3", {0, 0, 0, 0, 4, 0, 0, 0, 0});
    file.setAnimation(0, "translation", "LINEAR", keyframes);
    EXPECT_EQ(computePosedPosition(8.5).y, 1);
}

TEST_F(GltfTest, CubicSplineInterpolationMatchesFormula) {
    // At t = 1/4 of 2 s, the weights are 9/64 * 2 of the out-tangent, 10/64 of the next value, -3/64 * 2 of its
    // in-tangent.
    std::vector<float> spline(27);
    spline[7] = 32;
    spline[10] = 64;
    spline[13] = 128;
    file.setAnimation(0, "translation", "CUBICSPLINE", file.addFloatAccessor("VEC3", spline));
    EXPECT_EQ(computePosedPosition(0.5).y, 9 - 6 + 20);
}

TEST_F(GltfTest, RotationInterpolationTakesShortestPath) {
    // A 90 degree rotation about Z as the negated quaternion: slerp must take the shortest path.
    file.setAnimation(0, "rotation", "LINEAR",
                      file.addFloatAccessor("VEC4", {0, 0, 0, 1, 0, 0, -0.7071068F, -0.7071068F, 0, 0, 0, 1}));
    EXPECT_EQ(computePosedPosition(2.0 / 3), vec3(0.866F, 0.5, 0));
}

TEST_F(GltfTest, ImportsMtoonOfVrm1) {
    const Json vrm1 = importToonMaterial(
        R"({"extensions": {"KHR_materials_unlit": {}, "VRMC_materials_mtoon": {"shadingShiftFactor": -0.25, "shadingToonyFactor": 1,
        "outlineWidthMode": "worldCoordinates", "outlineWidthFactor": 0.5}}})");
    EXPECT_EQ(std::tuple(vrm1["shading"], vrm1["shade_mode"], vrm1["threshold"], vrm1["softness"]),
              std::tuple("cel", "replace", 0.25, 0));
    EXPECT_EQ(vrm1["hull"], makeJson(R"({"space": "view", "width": 0.5, "tint": 1, "color": [0, 0, 0]})"));
}

TEST_F(GltfTest, ImportsMtoonOfVrm0) {
    patchGltf(
        R"({"extensions": {"VRM": {"materialProperties": [{"shader": "VRM/MToon", "vectorProperties": {"_ShadeColor": [0.5, 0, 1, 1]},
        "floatProperties": {"_ShadeShift": 0, "_ShadeToony": 0.9, "_OutlineWidthMode": 2, "_OutlineWidth": 1, "_CullMode": 0}}]}}})");
    const Json vrm0 = importToonMaterial("{}");
    EXPECT_NEAR(vrm0["threshold"], 0.05, 1e-6);
    EXPECT_NEAR(vrm0["softness"], 0.05, 1e-6);
    EXPECT_NEAR(vrm0["shade_color"][0], 0.5, 0.001);
    EXPECT_EQ(std::tuple(vrm0["hull"]["space"], vrm0["hull"]["width"], vrm0["double_sided"]),
              std::tuple("clip", 0.005, true));
}

TEST_F(GltfTest, RotatesVrm0ToFacePositiveZ) {
    patchGltf(
        R"({"extensions": {"VRM": {"materialProperties": [{"shader": "VRM/MToon", "vectorProperties": {"_ShadeColor": [0.5, 0, 1, 1]},
        "floatProperties": {"_ShadeShift": 0, "_ShadeToony": 0.9, "_OutlineWidthMode": 2, "_OutlineWidth": 1, "_CullMode": 0}}]}}})");
    importToonMaterial("{}");
    EXPECT_EQ(loadGltfModel().vertices[0].normal.z, -1);
}

TEST_F(GltfTest, InvalidPropertyErrorNamesCause) {
    const std::vector<std::array<std::string, 3>> cases{
        {"/accessors/0/count", "30", "accessor 0: 30 elements at byteOffset 0 with stride 12 exceed"},
        {"/bufferViews/0/byteOffset", "8", "bytes of buffer 0"},
        {"/nodes/0/mesh", "3", "mesh index 3 is out of range"},
        {"/nodes/0/children", "[0]", "own ancestor"},
        {"/meshes/0/primitives/0/mode", "1", "only points or lines"},
        {"/extensionsRequired", R"(["KHR_texture_basisu"])", "KHR_texture_basisu"},
        {"/asset/version", R"("1.0")", "glTF 2.0"},
        {"/meshes/0/primitives/0/mode", R"("fan")", "mode: type must be number"},
        {"/accessors/0/count", "300000000", "50 million"},
        {"/meshes/0/primitives/0/attributes/POSITION", R"("x")", "not valid glTF"}};
    for (const auto& [pointer, value, message] : cases) {
        file = {};
        file.json[Json::json_pointer(pointer)] = makeJson(value);
        EXPECT_THAT(captureError([&] { loadGltfModel(); }), AllOf(HasSubstr("m.glb: "), HasSubstr(message)));
    }
}

TEST_F(GltfTest, RejectsUnknownCameraType) {
    file.json.update(makeJson(R"({"skins": [{"joints": [0]}], "cameras": [{"type": "fisheye"}]})"));
    EXPECT_THAT(captureError([&] { loadGltfModel(); }), HasSubstr("fisheye"));
}

TEST_F(GltfTest, RejectsOutOfRangeVertexIndex) {
    file.primitive()["indices"] = file.addAccessor<uint16_t>("SCALAR", 5123, {0, 1, 3});
    EXPECT_THAT(captureError([&] { loadGltfModel(); }), HasSubstr("vertex index 3 is out of range"));
}

TEST_F(GltfTest, RejectsTruncatedGlb) {
    const std::string glb = GltfFile().encodeGlb();
    for (size_t length = 4; length < glb.size(); length += 7) {
        ASSERT_THAT(captureError([&] { AssetCache().loadModel(createFile("m.glb", glb.substr(0, length))); }),
                    HasSubstr("truncated"));
    }
}

/// A .gltf file with a byte order mark, external files, and one image in an unsupported format.
class GltfMaterialTest : public GltfTest {
protected:
    GltfMaterialTest() {
        createFile("a+b c.bin", file.data + "more");
        writeImage("g+1 é.png", {1, 1}, {u8vec4(255)});
        file.primitive()["material"] = 0;
        patchGltf(
            R"({"buffers": [{"uri": "a+b%20c.bin", "byteLength": 36}], "textures": [{"source": 0, "sampler": 0}, {"source": 1}],
        "samplers": [{"wrapS": 33648, "magFilter": 9728}], "images": [{"uri": "g+1 %C3%A9.png"}, {"uri": "data:image/webp;base64,AAAA"}],
        "materials": [{"emissiveFactor": [1, 1, 1], "emissiveTexture": {"index": 1}, "pbrMetallicRoughness": {"baseColorFactor": [0.214, 1, 0, 0.5],
            "baseColorTexture": {"index": 0, "extensions": {"KHR_texture_transform": {"offset": [0.25, 0.5], "scale": [2, 2]}}}}}]})");
        material = assetCache.loadModel(createFile("m.gltf", "\xEF\xBB\xBF" + serializeJson(file.json)))->materials[0];
    }

    AssetCache assetCache;
    ModelMaterial material;
};

TEST_F(GltfMaterialTest, DecodesPercentEncodedUris) {
    EXPECT_NE(material.textures[kBaseTexture].image, nullptr);
}

TEST_F(GltfMaterialTest, ReadsSampler) {
    const TextureBinding& binding = material.textures[kBaseTexture];
    EXPECT_EQ(binding.nearest, true);
    EXPECT_EQ(binding.wrap[0], Wrap::Mirror);
}

TEST_F(GltfMaterialTest, ReadsTextureTransform) {
    const TextureBinding& binding = material.textures[kBaseTexture];
    EXPECT_EQ(binding.transform * vec3(0, 1, 1), vec3(0.25, 0.5, 1)) << "the image's top left corner";
}

TEST_F(GltfMaterialTest, ConvertsBaseColorToSrgb) {
    EXPECT_NEAR(material.color.r, 0.5, 0.001);
}

TEST_F(GltfMaterialTest, WarnsOfUnsupportedImage) {
    EXPECT_THAT(assetCache.importContext().warnings(), ElementsAre(HasSubstr("image 1")));
}

/// Vertex 1 has a morph target, and is skinned to two joints with weights 0.25 and 0.75.
class GltfDeformationTest : public GltfTest {
protected:
    GltfDeformationTest() {
        patchGltf(
            R"({"scenes": [{"nodes": [0, 1, 2]}], "nodes": [{"mesh": 0, "skin": 0, "translation": [9, 9, 9], "weights": [0.5]}, {}, {"translation": [0, 0, 1]}]})");
        const size_t inverseBindMatrices = file.addFloatAccessor(
            "MAT4", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -1, 1});
        file.json["skins"][0] = {{"joints", {1, 2}}, {"inverseBindMatrices", inverseBindMatrices}};
        file.primitive()["attributes"]["JOINTS_0"] =
            file.addAccessor<uint8_t>("VEC4", 5121, {0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0});
        file.primitive()["attributes"]["WEIGHTS_0"] =
            file.addFloatAccessor("VEC4", {1, 0, 0, 0, 0.25, 0.75, 0, 0, 1, 0, 0, 0});
        file.primitive()["targets"][0]["POSITION"] = file.addFloatAccessor("VEC3", {0, 0, 0, 2, 0, 0, 0, 0, 0});
    }
};

TEST_F(GltfDeformationTest, RestPoseAppliesDefaultMorphWeights) {
    file.setAnimation(2, "translation", "LINEAR", file.addFloatAccessor("VEC3", {0, 0, 1, 0, 0, 5, 0, 0, 1}));
    EXPECT_EQ(loadGltfModel().vertices[1].position, vec3(2, 0, 0));
}

TEST_F(GltfDeformationTest, SkinningBlendsJoints) {
    file.setAnimation(2, "translation", "LINEAR", file.addFloatAccessor("VEC3", {0, 0, 1, 0, 0, 5, 0, 0, 1}));
    EXPECT_EQ(computePosedPosition(2), vec3(2, 0, 3));
}

TEST_F(GltfDeformationTest, AnimationSetsMorphWeights) {
    file.setAnimation(0, "weights", "LINEAR", file.addFloatAccessor("SCALAR", {0, 2, 0}));
    EXPECT_EQ(computePosedPosition(2), vec3(5, 0, 0));
}

class GltfObjectTest : public GltfTest {
protected:
    Document makeAnimatedDocument() {
        patchGltf(R"({"nodes": [{"mesh": 0, "children": [1]}, {"name": "arm", "children": [2]}, {"mesh": 0}]})");
        file.setAnimation(0, "translation", "LINEAR", file.addFloatAccessor("VEC3", {0, 0, 0, 0, 4, 0, 0, 0, 0}));
        loadGltfModel();
        return Document(
            {createFile("s.json", R"({"objects": {"a": {"model": "m.glb", "hide": ["arm"], "clip": "move", "spin": 18,
        "path": {"points": [[0, 0, 0], [4, 0, 0], [4, 0, 3]], "speed": 1}}}})"),
             {},
             {}});
    }

    const Document document = makeAnimatedDocument();
    RenderScene renderScene{document};
};

TEST_F(GltfObjectTest, HideRemovesNodeSubtree) {
    EXPECT_EQ(countSceneTriangles(renderScene), 1U);
}

TEST_F(GltfObjectTest, MotionPropertiesCompose) {
    renderScene.setTime(5);
    EXPECT_EQ(computeExactSceneBounds(renderScene).min, dvec3(4, 2, 0));
    EXPECT_EQ(computeExactSceneBounds(renderScene).max, dvec3(4, 3, 1));
}

TEST_F(GltfObjectTest, UnknownClipErrorSuggestsName) {
    EXPECT_THAT(
        captureError([&] { renderScene.applyEdits(document, makeJson(R"({"objects": {"a": {"clip": "Move"}}})")); }),
        HasSubstr(R"(did you mean "move"?)"));
}

TEST_F(GltfObjectTest, UnknownNodeErrorSuggestsName) {
    EXPECT_THAT(
        captureError([&] { renderScene.applyEdits(document, makeJson(R"({"objects": {"a": {"hide": ["arn"]}}})")); }),
        HasSubstr(R"(did you mean "arm"?)"));
}

}  // namespace
}  // namespace celview::test
