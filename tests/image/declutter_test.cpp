#include "support/edge_scenes.h"

namespace celview::test {
namespace {

using DeclutterTest = TempDirectoryTest;

TEST_F(DeclutterTest, FadesOnlySmallComponents) {
    const Image image = renderDocument(
        makeCubeScene(
            R"({"edge": {"declutter": null}, "objects": {"small_cube": {"model": "builtin:cube", "scale": 0.04, "position": [0, 0.8, 0]}}})"),
        kTestImageSize);
    EXPECT_EQ(sumRowCoverage(image, 100), 4);
    EXPECT_EQ(sumRowCoverage(image, 20), 0);
}

TEST_F(DeclutterTest, KeepsLongThinComponent) {
    const Image image =
        renderDocument(makeCubeScene(R"({"edge": {"declutter": null}, "objects": {"it": {"scale": [0.02, 1, 0.02]}}})"),
                       kTestImageSize);
    EXPECT_EQ(sumRowCoverage(image, 100), 4) << "component size is its longest extent";
}

TEST_F(DeclutterTest, RemovesSpeckleAtShallowApex) {
    // The normals of adjacent faces differ by 39 degrees, and those of opposite faces by 56.
    createFile(
        "peak.obj",
        "v 0 0 0.26\nv -.5 -.5 0\nv .5 -.5 0\nv .5 .5 0\nv -.5 .5 0\ns off\nf 1 2 3\nf 1 3 4\nf 1 4 5\nf 1 5 2\n");
    Json scene = makeCubeScene(R"({"objects": {"it": {"model": "peak.obj", "rotation": [0, 0, 45]}}})");
    for (const char* pipelineOption : {"edge.tint=0", "edge.wobble=0.01", "edge.sample_distance=3"}) {
        const auto countApexEdgePixels = [&](const char* declutter) {
            return countPixels(
                cropImage(renderDocument(scene, kTestImageSize, {"--set", pipelineOption, "--set", declutter}),
                          {90, 90}, {20, 20}),
                isDark);
        };
        EXPECT_GT(countApexEdgePixels("edge.declutter=0"), 0U) << pipelineOption;
        EXPECT_EQ(countApexEdgePixels("edge.declutter=0.1"), 0U) << pipelineOption;
    }
}

TEST_F(DeclutterTest, RemovesCreaseOnlyInNarrowGroove) {
    const auto measureCenterCoverage = [&](double width, const char* declutter) {
        createFile("it.obj",
                   fmt::format("v -.9 -.9 0\nv -.9 .9 0\nv -{0} -.9 0\nv -{0} .9 0\nv 0 -.9 -{0}\nv 0 .9 -{0}\nv "
                               "{0} -.9 0\nv {0} .9 0\n"
                               "v .9 -.9 0\nv .9 .9 0\ns off\nf 1 3 4 2\nf 3 5 6 4\nf 5 7 8 6\nf 7 9 10 8\n",
                               width));
        const Image image = renderDocument(makeCubeScene(R"({"objects": {"it": {"model": "it.obj"}}})"), kTestImageSize,
                                           {"--set", declutter});
        return sumRowCoverage(cropImage(image, {80, 0}, {40, 200}), 100);
    };
    EXPECT_EQ(measureCenterCoverage(0.04, "edge.declutter=0"), 2);
    EXPECT_EQ(measureCenterCoverage(0.04, "edge.declutter=null"), 0);
    EXPECT_EQ(measureCenterCoverage(0.4, "edge.declutter=null"), 2);
}

TEST_F(DeclutterTest, KeepsCreasesOfHullMaterialOnlyOnFlatFaces) {
    const auto countEdgePixels = [&](const char* model, double declutter) {
        Json scene = makeTestScene(R"({"edge": {"enabled": true, "sensitivity": 0, "normal_sensitivity": 10},
            "materials": {"default": {"shading": "unlit", "hull": {"width": 0.02, "color": "#f00"}}}})");
        scene["edge"]["declutter"] = declutter;
        scene["objects"]["it"] = {{"model", model}, {"rotation", 40}};
        return countPixels(renderDocument(scene, kTestImageSize), isDark);
    };
    EXPECT_GT(countEdgePixels("builtin:sphere", 0), 500U);
    EXPECT_EQ(countEdgePixels("builtin:sphere", 0.5), 0U);
    EXPECT_GT(countEdgePixels("builtin:cube", 0.5), 150U);
}

}  // namespace
}  // namespace celview::test
