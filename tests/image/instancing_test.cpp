#include "support/image_assertions.h"
#include "support/instanced_model.h"

namespace celview::test {
namespace {

class InstancedImageTest : public TempDirectoryTest {
protected:
    /// Renders `scene` with m.glb as instances, and then as copies.
    std::array<Image, 2> renderInstancesAndCopies(const Json& scene, const StringList& options = {}) const {
        std::array<Image, 2> images;
        for (const bool sharesMesh : {true, false}) {
            GltfFile file = makeSphereGrid(10, sharesMesh);
            varyNodeTransforms(file);
            file.setAnimation(1, "translation", "LINEAR", file.addFloatAccessor("VEC3", {3, 0, 0, 9, 9, 4, 3, 0, 0}));
            createFile("m.glb", file.encodeGlb());
            images[sharesMesh ? 0 : 1] =
                renderDocument(patchJson(scene, R"({"quality": {"antialias": "off"}})"), {400, 400}, options);
        }
        const u8vec4 background = images[1].at(0, 0);
        EXPECT_GT(countPixels(images[1], [&](u8vec4 pixel) { return pixel != background; }), 4000U);
        return images;
    }

    /// `scene` must not use levels of detail, which only the instances would have.
    void expectSameAsCopies(const Json& scene, const StringList& options = {}) const {
        const auto [instances, copies] = renderInstancesAndCopies(scene, options);
        EXPECT_LT(countDifferentPixels(instances, copies, 8), 80U) << serializeJson(scene);
    }

    /// Compares exact images for equality, and the instances' levels of detail within their bound.
    void expectSameAsCopiesAtAnyDetail(const Json& scene) const {
        expectSameAsCopies(patchJson(scene, R"({"quality": {"exact": true}})"));
        const auto [instances, copies] = renderInstancesAndCopies(scene);
        EXPECT_LE(computeUnmatchedFraction(instances, copies), 0.005) << serializeJson(scene);
    }

    const Json objectScene =
        makeJson(R"({"objects": {"it": {"model": "m.glb", "rotation": [0, 20, 0], "scale": [-1, 1.2, 1]}}})");
    const Json tileScene =
        makeJson(R"({"tiles": {"#": {"model": "m.glb", "rotation": [0, 20, 0], "scale": [-1, 1.2, 1]}},
                               "map": {"cell": [32, 2, 8], "layers": [{"rows": ["##", " #"]}]}})");
};

TEST_F(InstancedImageTest, OpaqueInstancesMatchCopies) {
    for (const Json& scene : {objectScene, tileScene}) expectSameAsCopiesAtAnyDetail(scene);
}

TEST_F(InstancedImageTest, HullsMatchCopies) {
    for (const Json& scene : {objectScene, tileScene})
        expectSameAsCopiesAtAnyDetail(
            patchJson(scene, R"({"materials": {"default": {"hull": {"width": 0.2, "space": "object"}}}})"));
}

TEST_F(InstancedImageTest, BlendedInstancesMatchCopies) {
    for (const Json& scene : {objectScene, tileScene})
        expectSameAsCopies(patchJson(scene, R"({"materials": {"default": {"alpha": "blend", "color": "#ff000080"}}})"));
}

TEST_F(InstancedImageTest, AnimatedInstancesMatchCopies) {
    expectSameAsCopies(patchJson(objectScene, R"({"objects": {"it": {"clip": "move"}}})"), {"--time", "1.5"});
}

}  // namespace
}  // namespace celview::test
