#include "viewer/async_loader.h"

#include <gmock/gmock.h>

#include "world/draw_list_builder.h"
#include "world/scene_bounds.h"
#include "world/scene_statistics.h"

namespace celview::test {
namespace {

/// The demo has OBJ and glTF models, a tile map and an animation, so loading it also uses the thread pool.
DocumentSource makeDemoSource() {
    DocumentSource source;
    source.file = "builtin:demo/demo.json";
    return source;
}

/// Does the CPU work of one viewer frame: skinning, chunk building and culling.
void prepareFrame(LoadedScene& scene, double seconds) {
    const ivec2 size(320, 180);
    scene.renderScene.setTime(seconds);
    const View view = View::fromCamera(scene.resolveCamera("", size), size, computeSceneBounds(scene.renderScene));
    buildDrawList(scene.renderScene, view, size.y);
}

TEST(AsyncLoaderTest, ReportsProgressWhileLoading) {
    AsyncLoader loader(makeDemoSource());
    while (!loader.isDone(0.001)) {
        EXPECT_THAT(loader.progress().second, ::testing::AllOf(::testing::Ge(0), ::testing::Le(1)));
    }
    EXPECT_EQ(loader.progress().second, 1);
    EXPECT_GT(countSceneTriangles(loader.takeResult().renderScene), 0U);
}

TEST(AsyncLoaderTest, ReloadsSharedModelsWhileFramesArePrepared) {
    LoadedScene currentScene = loadScene(makeDemoSource());
    AsyncLoader loader(makeDemoSource(), currentScene.renderScene.assetCache().copyForReload());
    for (int frame = 0; !loader.isDone(); ++frame) prepareFrame(currentScene, frame / 60.0);
    LoadedScene reloadedScene = loader.takeResult();
    Piece piece;
    piece.model = "builtin:demo/hero.glb";
    EXPECT_EQ(reloadedScene.renderScene.loadModel(piece), currentScene.renderScene.loadModel(piece));
}

TEST(AsyncLoaderTest, CanceledLoadDoesNotAffectConcurrentLoad) {
    AsyncLoader loader(makeDemoSource());
    { const AsyncLoader canceledLoader(makeDemoSource()); }
    EXPECT_GT(countSceneTriangles(loader.takeResult().renderScene), 0U);
}

TEST(AsyncLoaderTest, KeepsDependenciesOfAFailedLoad) {
    DocumentSource source;
    source.file = fs::absolute("missing-directory/scene.json");
    AsyncLoader loader(source);
    EXPECT_THROW(loader.takeResult(), Error);
    EXPECT_TRUE(loader.getDependencies().contains(source.file));
}

}  // namespace
}  // namespace celview::test
