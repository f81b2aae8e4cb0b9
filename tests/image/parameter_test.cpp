// Edits each row of the parameter tables, and compares the frames before the edit, after it, and after a fresh load.

#include "gl/context.h"
#include "image/parameter_cases.h"
#include "support/gltf_file.h"
#include "support/image_assertions.h"
#include "viewer/viewport.h"

namespace celview::test {
namespace {

class ParameterTest : public TempDirectoryTest {
protected:
    ParameterTest() {
        writeImage("checker.png", {2, 2}, {u8vec4(255), {200, 0, 0, 255}, {0, 0, 200, 255}, {0, 200, 0, 255}});
        writeImage("cutout.png", {2, 2}, {u8vec4(255), {255, 0, 0, 0}, {0, 0, 255, 180}, {0, 255, 0, 255}});
        createFile("map.tmj", R"({"orientation": "orthogonal", "tilewidth": 8, "tileheight": 8, "width": 2, "height": 1,
            "tilesets": [{"tiles": [{"id": 0, "type": "."}]}], "layers": [{"type": "tilelayer", "data": [1, 1]}]})");
        GltfFile prop;
        prop.json["materials"][0] = {{"name", "surface"}, {"doubleSided", true}};
        prop.primitive()["material"] = 0;
        prop.setAnimation(0, "translation", "LINEAR", prop.addFloatAccessor("VEC3", {0, 0, 0, -1, 0, 0, 0, 0, 0}));
        createFile("prop.glb", prop.encodeGlb());
    }

    /// Runs `cases` on the parameters at `ownerKey`, and expects every visual row of `table` to have a case.
    template <class Owner>
    void checkTable(const ParamTable<Owner>& table, const KeyPath& ownerKey, const std::vector<ParameterCase>& cases) {
        for (const Param<Owner>& param : table) {
            const std::string documentKey = formatKeyPath(ownerKey + param.key);
            const bool hasCase = std::ranges::count(cases, formatKeyPath(param.key), &ParameterCase::key) > 0;
            EXPECT_NE(hasCase, kNonVisualParameters.contains(documentKey))
                << documentKey << ": expected either a test case or an entry in kNonVisualParameters";
        }
        for (const ParameterCase& testCase : cases) checkCase(ownerKey, testCase);
    }

private:
    void checkCase(const KeyPath& ownerKey, const ParameterCase& testCase) {
        const KeyPath key = ownerKey + parseKeyPath(testCase.key);
        SCOPED_TRACE(fmt::format("{} = {}, with {}", formatKeyPath(key), testCase.value, testCase.ownerPatch));
        Json document = patchJson(makeJson(kParameterScene), testCase.scenePatch);
        getOrCreateValue(document, ownerKey).merge_patch(makeJson(testCase.ownerPatch));

        EditSession editedSession = openSession(document);
        const Image originalImage = renderSession(editedSession);
        editedSession.applyEdit(key, makeJson(testCase.value));
        editedSession.endGesture();
        const Image editedImage = renderSession(editedSession);

        // A new session shares no mesh with the previous one, so it hits none of the viewport's caches.
        getOrCreateValue(document, key) = makeJson(testCase.value);
        EditSession loadedSession = openSession(document);
        const Image expectedImage = renderSession(loadedSession);

        EXPECT_GT(countDifferentPixels(originalImage, expectedImage), 0U) << "the parameter changes no pixel";
        if (kLoadTimeParameters.contains(formatKeyPath(key))) return;
        EXPECT_EQ(countDifferentPixels(editedImage, expectedImage), 0U) << "the image is stale after a live edit";
    }

    EditSession openSession(const Json& document) const {
        return EditSession(loadScene({createFile("scene.json", serializeJson(document)), {}, {}}));
    }

    Image renderSession(EditSession& session) {
        const FrameParams frame{{session.scene().getCamera("main"), {128, 96}, /*time=*/1}};
        viewport_.updateImage(session.renderScene(), session.revision(), frame, /*idle=*/false);
        Image image(frame.size, u8vec4(0));
        viewport_.image()->readPixels(ivec2(0), frame.size, image, ivec2(0));
        return image;
    }

    gl::HeadlessContext context_;
    Viewport viewport_;
};

TEST_F(ParameterTest, EverySettingUpdatesImage) {
    checkTable(getSettingsTable(), {}, kSettingsCases);
}

TEST_F(ParameterTest, EveryMaterialParameterUpdatesImage) {
    checkTable(getMaterialTable(), {"materials", "subject"}, kMaterialCases);
}

TEST_F(ParameterTest, EveryPieceParameterOfObjectUpdatesImage) {
    checkTable(getPieceTable(), {"objects", "prop"}, kPieceCases);
}

TEST_F(ParameterTest, EveryPieceParameterOfTileUpdatesImage) {
    checkTable(getPieceTable(), {"tiles", "#"}, kPieceCases);
}

TEST_F(ParameterTest, EveryObjectParameterUpdatesImage) {
    checkTable(getObjectTable(), {"objects", "prop"}, kObjectCases);
}

TEST_F(ParameterTest, EveryMapParameterUpdatesImage) {
    checkTable(getMapTable(), {"map"}, kMapCases);
}

TEST_F(ParameterTest, EveryCameraParameterUpdatesImage) {
    checkTable(getCameraTable(), {"cameras", "main"}, kCameraCases);
}

}  // namespace
}  // namespace celview::test
