#include "support/viewer_fixture.h"
#include "world/scene_statistics.h"

namespace celview::test {
namespace {

class StaleNameTest : public ViewerTest {
protected:
    void writeModel(const std::string& nodeName) const {
        createFile("m.obj",
                   "v 0 0 0\nv 1 0 0\nv 0 1 0\no body\nf 1 2 3\no sword\nf 1 2 3\no " + nodeName + "\nf 1 2 3\n");
    }

    const Json sceneJson = makeJson(R"({"objects": {"a": {"model": "m.obj", "hide": ["hat", "sword"]}}})");
};

TEST_F(StaleNameTest, ReloadsWithAWarningAfterAHiddenNodeIsRenamed) {
    writeModel("hat");
    openScene(sceneJson);
    writeModel("helmet");
    waitForReload();
    EXPECT_EQ(viewer->document->loadError, "");
    EXPECT_THAT(viewer->document->notification.text, HasSubstr("no node named \"hat\""));
    EXPECT_EQ(countSceneTriangles(viewer->session().renderScene()), 2U) << "the sword stays hidden";
}

TEST_F(StaleNameTest, ReloadWarnsOfEachUnresolvedName) {
    openScene(Json::object());
    createFile("scene.json", R"({"map": {"hide": ["roof"], "hide_tiles": ["#"]},
        "objects": {"a": {"model": "builtin:cube", "clip": "walk", "parts": {"skin": "default"}}}})");
    waitForReload();
    EXPECT_EQ(scene().objects.size(), 1U);
    EXPECT_THAT(viewer->session().loadedScene().collectWarnings(),
                ElementsAre(HasSubstr("roof"), HasSubstr("#"), HasSubstr("walk"), HasSubstr("skin")));
}

TEST_F(StaleNameTest, FailsInitialLoad) {
    writeModel("helmet");
    EXPECT_THAT(captureError([&] { openScene(sceneJson); }),
                HasSubstr("objects.a.hide: the model has no node named \"hat\""));
}

TEST_F(StaleNameTest, ReportsAllStaleEntriesInOnePass) {
    constexpr size_t kEntryCount = 50;
    Json withoutModels;
    Json withMissingModels;
    for (size_t i = 0; i < kEntryCount; ++i) {
        withoutModels["objects"][std::to_string(i)]["scale"] = 2;
        withMissingModels["objects"][std::to_string(i)]["model"] = fmt::format("missing{}.obj", i);
    }
    const auto countErrors = [](const std::function<void()>& action) -> size_t {
        try {
            action();
        } catch (const KeyError& error) {
            return error.listErrors().size();
        }
        return 0;
    };
    EXPECT_EQ(countErrors([&] { readScene(withoutModels, AutotileCache()); }), kEntryCount);
    createFile("scene.json.look.json", serializeJson(withMissingModels));
    EXPECT_EQ(countErrors([&] {
                  const RenderScene renderScene(Document({createFile("scene.json", "{}"), {}, {}}));
              }),
              kEntryCount);
}

}  // namespace
}  // namespace celview::test
