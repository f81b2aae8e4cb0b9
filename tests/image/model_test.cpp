#include "support/gltf_file.h"
#include "support/image_assertions.h"

namespace celview::test {
namespace {

using ModelTest = TempDirectoryTest;

TEST_F(ModelTest, OutlinePassesFollowAnimatedMesh) {
    GltfFile file;
    file.setAnimation(0, "translation", "LINEAR", file.addFloatAccessor("VEC3", {0, 0, 0, -1, -0.5, 0, 0, 0, 0}));
    createFile("m.glb", file.encodeGlb());
    const Json scene = makeTestScene(
        R"({"edge": {"enabled": true}, "materials": {"it": {"color": "#f00", "hull": {"width": 0.004}, "xray": {"mode": "solid"}}},
        "objects": {"it": {"model": "m.glb", "material": "it"}, "wall": {"model": "builtin:cube", "position": [0.6, 0, 2]}}})");
    const Image animatedImage = renderDocument(scene, kTestImageSize, {"--set", "objects.it.clip=move", "--time", "1"});
    EXPECT_LT(
        countDifferentPixels(animatedImage,
                             renderDocument(scene, kTestImageSize, {"--set", "objects.it.position=[-0.5,-0.25,0]"}), 2),
        10U);
    EXPECT_GT(
        countDifferentPixels(animatedImage, renderDocument(scene, kTestImageSize, {"--set", "objects.it.clip=move"})),
        3000U);
}

TEST_F(ModelTest, TransparentSurfacesBlendBackToFront) {
    const Image blendedImage = renderDocument(
        makeTestScene(
            R"({"materials": {"default": {"shading": "unlit", "alpha": "blend"}, "r": {"color": [1, 0, 0, 0.5]}, "b": {"color": [0, 0, 1, 0.5]}},
        "objects": {"a": {"model": "builtin:cube", "material": "r", "position": [0, 0, 2]}, "b": {"model": "builtin:cube", "material": "b"}}})"),
        kTestImageSize);
    EXPECT_TRUE(isNearColor(getPixelAt(blendedImage, 0.1, 0), {0.75, 0.25, 0.5}));
}

TEST_F(ModelTest, EdgesFollowAlphaTestedShape) {
    writeImage("leaf.png", {2, 1}, {u8vec4(255), u8vec4(0)});
    const Image alphaTested = renderDocument(
        makeTestScene(R"({"edge": {"enabled": true}, "materials": {"default": {"texture": "leaf.png", "alpha": "mask"}},
        "objects": {"a": {"model": "builtin:cube"}}})"),
        kTestImageSize);
    EXPECT_THAT(findRowRuns(alphaTested, 100, matchColor(0xffffff)), ElementsAre(49, 48, 99));
}

TEST_F(ModelTest, AtlasDoesNotBleedWhenMinified) {
    std::vector<u8vec4> texels(size_t{256} * 256, {0, 0, 255, 255});
    for (size_t i = 0; i < texels.size(); i += 256) std::fill_n(&texels[i], 32, u8vec4(255, 0, 0, 255));
    writeImage("atlas.png", {256, 256}, texels);
    const Image image =
        renderDocument(makeTestScene(R"({"materials": {"default": {"texture": "atlas.png", "uv_scale": [0.125, 1]}},
        "objects": {"a": {"model": "builtin:cube", "scale": 0.02}}})"),
                       kTestImageSize);
    EXPECT_EQ(countPixels(image, matchColor(0xff0000)), 4U);
}

class ModelGalleryTest : public TempDirectoryTest {
protected:
    ModelGalleryTest() {
        createFile("kit/a.glb", GltfFile().encodeGlb());
        createFile("kit/more/b.OBJ", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
        createFile("kit/broken.glb", "glTF");
    }
};

TEST_F(ModelGalleryTest, SkipsUnreadableModelWithWarning) {
    const Json report = makeJson(runCelview({"check", "kit/", "--json"}).out);
    EXPECT_EQ(report["objects"], 2);
    EXPECT_THAT(report["warnings"].get<StringList>(), ElementsAre(HasSubstr("broken.glb")));
}

TEST_F(ModelGalleryTest, RendersEachModelWithLabel) {
    const StringList options{"--set", "edge.enabled=false",          "--set", "background=#fff",
                             "--set", "materials.default.color=#f00"};
    const Image image = renderFile("kit", {640, 360}, options);
    for (const int originX : {0, 320}) {
        EXPECT_GT(countPixels(cropImage(image, {originX, 0}, {320, 360}), matchColor(0xff0000)), 3000U);
        EXPECT_GT(countPixels(cropImage(image, {originX, 0}, {320, 360}), matchColor(0x464053)), 150U)
            << "label background pixels";
    }
}

}  // namespace
}  // namespace celview::test
