#include "export/offscreen_render.h"
#include "gl/context.h"
#include "support/image_assertions.h"
#include "support/skinned_model.h"
#include "support/viewer_fixture.h"
#include "world/scene_bounds.h"

namespace celview::test {
namespace {

class ResidentInstanceTest : public ViewerTest {
protected:
    /// Opens `rowLength` x `rowLength` rotated copies of `object`, with shadows, which fill the view.
    void openObjectGrid(int rowLength, std::string_view object) {
        Json scene = makeTestScene(R"({"light": {"shadows": true}, "quality": {"exact": true},
            "materials": {"hero": {"hull": {"width": 0.01}, "xray": {"mode": "add"}}}})");
        for (int i = 0; i < rowLength * rowLength; ++i) {
            Json& copy = scene["objects"][std::to_string(i)] = makeJson(object);
            copy.update(
                {{"position", {0.05 * (i % rowLength) - 0.8, 0.05 * std::floor(i / (1.0 * rowLength)) - 0.8, 0}},
                 {"rotation", i},
                 {"scale", 0.02}});
        }
        openScene(scene);
    }

    FrameParams makeFrame(double time = 0) const { return {{viewer->session().camera, kTestImageSize, time}}; }
    RenderScene& renderScene() const { return viewer->session().renderScene(); }
    FrameStats renderFrameAt(double time) {
        renderScene().setTime(time);
        return renderer.renderFrame(renderScene(), makeFrame(time));
    }

    gl::HeadlessContext context;
    Renderer renderer;
};

TEST_F(ResidentInstanceTest, DrawCallsDoNotDependOnObjectCount) {
    createFile("m.glb", makeSkinnedTriangle().encodeGlb());
    for (const char* object : {R"({"model": "builtin:wedge"})", R"({"model": "builtin:wedge", "material": "hero"})",
                               R"({"model": "m.glb", "clip": "move", "material": "hero"})"}) {
        openObjectGrid(2, object);
        const size_t expected = renderFrameAt(0).drawCallCount;
        openObjectGrid(24, object);
        EXPECT_EQ(renderFrameAt(0).drawCallCount, expected) << object;
    }
}

TEST_F(ResidentInstanceTest, UnchangedFrameUploadsNothing) {
    openObjectGrid(24, R"({"model": "builtin:wedge"})");
    EXPECT_GT(renderFrameAt(0).uploadedByteCount, size_t{24} * 24 * sizeof(ObjectInstance));
    EXPECT_EQ(renderFrameAt(0).uploadedByteCount, 0U);
}

TEST_F(ResidentInstanceTest, PrecisionDoesNotDependOnDistanceFromOrigin) {
    const auto renderAtX = [&](double x) {
        Json scene =
            makeTestScene(R"({"background": "#000", "objects": {"it": {"model": "builtin:cube", "scale": 0.5}}})");
        scene["objects"]["it"]["position"] = {x + 0.3, 0, 0};
        scene["cameras"]["main"].update({{"position", {x, 0, 10}}, {"target", {x, 0, 0}}});
        openScene(scene);
        return renderImage(renderer, renderScene(), makeFrame());
    };
    const Image expected = renderAtX(0);
    EXPECT_EQ(countPixels(expected, matchColor(0xffffff)), 2500U);
    EXPECT_EQ(countDifferentPixels(renderAtX(12'345'678.9), expected), 0U);
}

TEST_F(ResidentInstanceTest, ShaderAppliesJointsAndMorphTargets) {
    createFile("m.glb", makeSkinnedTriangle().encodeGlb());
    createFile("posed.obj", "v -0.5 0 0\nv 1 1 0\nv 0 3 0\nf 1 2 3\n");
    const Json scene =
        makeTestScene(R"({"background": "#000", "quality": {"exact": true}, "cameras": {"main": {"height": 8}}})");
    openScene(patchJson(scene, R"({"objects": {"it": {"model": "posed.obj"}}})"));
    const Image expected = renderImage(renderer, renderScene(), makeFrame());
    openScene(patchJson(scene, R"({"objects": {"it": {"model": "m.glb", "clip": "move"}}})"));
    EXPECT_NEAR(static_cast<double>(countPixels(expected, matchColor(0xffffff))), 2 * 25 * 25, 20);
    EXPECT_EQ(countDifferentPixels(renderImage(renderer, renderScene(), makeFrame(2)), expected), 0U);
    const Box bounds = computeSceneBounds(renderScene());
    EXPECT_LE(bounds.min.x, -0.5);
    EXPECT_GE(bounds.max.y, 3);
}

TEST_F(ResidentInstanceTest, DoubleSidedTransparentCopiesBlendBackToFront) {
    createFile("pane.obj", "v -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3\n");
    // The near pane shows its back face and the far one its front face. Fog makes the far one black.
    openScene(makeTestScene(R"({"background": "#000", "fog": {"color": "#000", "start": 10, "end": 11},
        "materials": {"default": {"shading": "unlit", "alpha": "blend", "double_sided": true, "color": "#ffffff80"}},
        "objects": {"near": {"model": "pane.obj", "rotation": 180}, "far": {"model": "pane.obj", "position": [0, 0, -2]}}})"));
    EXPECT_TRUE(isNearColor(getPixelAt(renderImage(renderer, renderScene(), makeFrame()), 0, 0), vec3(0.5F)));
}

TEST_F(ResidentInstanceTest, CoplanarObjectsDoNotDependOnEarlierEdits) {
    const Json scene = makeTestScene(
        R"({"materials": {"red": {"color": "#f00"}, "green": {"color": "#0f0"}, "blue": {"color": "#00f"}},
        "objects": {"a": {"model": "builtin:cube", "material": "red"}, "b": {"model": "builtin:cube", "material": "green"}}})");
    openScene(patchJson(scene, R"({"objects": {"a": {"material": "blue"}}})"));
    const Image expected = renderImage(renderer, renderScene(), makeFrame());
    openScene(scene);
    editValue("objects.a.material", "blue");
    EXPECT_EQ(countDifferentPixels(renderImage(renderer, renderScene(), makeFrame()), expected), 0U);
}

TEST_F(ResidentInstanceTest, PendingImageEqualsRenderedImage) {
    openObjectGrid(8, R"({"model": "builtin:wedge"})");
    FrameParams frame = makeFrame();
    // `frame.size` is wider than one image tile.
    frame.size = {2600, 400};
    frame.transparent = true;
    const Image expected = renderImage(renderer, renderScene(), frame);
    PendingImage pendingImage(renderer, renderScene(), frame);
    renderFrameAt(0);
    EXPECT_GT(countPixels(expected, [](u8vec4 pixel) { return pixel.a > 0; }), 0U);
    EXPECT_EQ(countDifferentPixels(pendingImage.takeImage(), expected), 0U);
}

}  // namespace
}  // namespace celview::test
