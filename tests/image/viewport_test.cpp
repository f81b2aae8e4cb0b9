#include "viewer/viewport.h"
#include "export/offscreen_render.h"
#include "gl/context.h"
#include "render/pixel_inspector.h"
#include "support/viewer_fixture.h"

namespace celview::test {
namespace {

class ViewportTest : public ViewerTest {
protected:
    FrameParams makeFrameParams() const { return {{viewer->session().camera, kTestImageSize}}; }
    EdgeDiagnostics diagnosePixel(ivec2 pixel) {
        return inspectPixel(renderer.frameRenderer(), viewer->session().renderScene(), makeFrameParams(), pixel);
    }

    gl::HeadlessContext context;
    Renderer renderer;
};

TEST_F(ViewportTest, ReloadLeaksNoGlObjects) {
    createFile("m.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3\n");
    const auto writeTexture = [&](int red) { writeImage("t.png", {2, 1}, {u8vec4(red, 0, 0, 255), u8vec4(255)}); };
    writeTexture(0);
    openScene(makeTestScene(R"({"materials": {"default": {"texture": "t.png"}}, "tiles": {"#": {"model": "m.obj"}},
        "map": {"layers": [{"rows": ["##"]}]}, "objects": {"it": {"model": "m.obj"}}})"));
    std::vector<size_t> liveObjectCounts;
    for (int iteration = 1; iteration <= 200; ++iteration) {
        writeTexture(iteration);
        viewer->session().reload(loadScene(viewer->session().document().source(),
                                           viewer->session().renderScene().assetCache().copyForReload()));
        renderer.renderFrame(viewer->session().renderScene(), makeFrameParams());
        liveObjectCounts.push_back(gl::liveObjectCount);
    }

    ASSERT_GT(liveObjectCounts[5], 0U);
    EXPECT_EQ(liveObjectCounts.back(), liveObjectCounts[5]);
}

TEST_F(ViewportTest, ShaderDirectoryOverridesBuiltinShader) {
    openScene(makeTestScene(R"({"background": ["#000", "#fff"]})"));
    createFile("glsl/passes/background.frag", "out vec4 color; void main() { color = vec4(0, 1, 0, 1); }");
    renderer.shaders().reload(directory / "glsl");
    EXPECT_EQ(
        countPixels(renderImage(renderer, viewer->session().renderScene(), makeFrameParams()), matchColor(0x00ff00)),
        40000U);
}

class EdgeDiagnosticsTest : public ViewportTest {
protected:
    EdgeDiagnosticsTest() {
        // One cube's face is 0.1 in front of the wall, in a view of height 2. The rotated cube has a 90 degree crease.
        openScene(makeTestScene(
            R"({"edge": {"enabled": true, "normal_sensitivity": 1}, "materials": {"hulled": {"hull": {"width": 0.03}}},
        "objects": {"wall": {"model": "builtin:cube", "scale": [1, 1.8, 1], "position": [-0.4, 0, -0.5]},
                    "step": {"model": "builtin:cube", "scale": 0.4, "position": [-0.4, 0, -0.1]},
                    "rotated": {"model": "builtin:cube", "scale": 0.4, "rotation": 45, "position": [0.6, 0.5, 0]},
                    "ball": {"model": "builtin:sphere", "scale": 0.4, "material": "hulled", "position": [0.6, -0.5, 0]}}})"));
    }
};

TEST_F(EdgeDiagnosticsTest, ReportsDepthDiscontinuity) {
    const EdgeDiagnostics depthEdge = diagnosePixel({81, 100});
    EXPECT_EQ(depthEdge.parameter, (KeyPath{"edge", "sensitivity"}));
    EXPECT_EQ(depthEdge.detectors.at(0).measurement, "5.00% of the view's height, against 1.00%");
}

TEST_F(EdgeDiagnosticsTest, ReportsCreaseAngle) {
    const EdgeDiagnostics crease = diagnosePixel({160, 150});
    EXPECT_EQ(crease.parameter, (KeyPath{"edge", "normal_sensitivity"}));
    EXPECT_THAT(crease.detectors.at(1).measurement, ::testing::MatchesRegex("(89|90|91).*, against 50.*"));
}

TEST_F(EdgeDiagnosticsTest, ReportsSilhouette) {
    EXPECT_THAT(diagnosePixel({110, 100}).summary, HasSubstr("Silhouette"));
}

TEST_F(EdgeDiagnosticsTest, ReportsHull) {
    EXPECT_THAT(diagnosePixel({183, 50}).summary, HasSubstr("hull"));
}

TEST_F(EdgeDiagnosticsTest, ReportsPixelWithoutEdge) {
    EXPECT_THAT(diagnosePixel({60, 160}).summary, HasSubstr("no detector fired"));
}

TEST_F(EdgeDiagnosticsTest, ReportsMaterialWithEdgesDisabled) {
    editValue("materials.default.edge", false);
    EXPECT_THAT(diagnosePixel({110, 100}).summary, HasSubstr("has no edges"));
}

}  // namespace
}  // namespace celview::test
