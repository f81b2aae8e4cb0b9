#include "support/edge_scenes.h"
#include "support/tile_layers.h"

namespace celview::test {
namespace {

class EdgeTest : public TempDirectoryTest {
protected:
    /// A unit quad at distance 10 from the camera, `gap` in front of a plane that fills the image.
    static Json makeDepthStepScene(double gap, const char* projection) {
        Json scene = makeEdgeScene(R"({"objects": {"near": {"model": "builtin:plane", "rotation": [90, 0, 0]},
                                           "far": {"model": "builtin:plane", "rotation": [90, 0, 0], "scale": 50}}})");
        scene["objects"]["far"]["position"] = {0, 0, -gap};
        scene["cameras"]["main"]["projection"] = projection;
        return scene;
    }

    size_t countEdgePixels(const Json& scene, StringList options = {}, ivec2 size = kTestImageSize) {
        return countPixels(renderDocument(scene, size, std::move(options)), isDark);
    }
};

TEST_F(EdgeTest, CenteredLineWidthIsTwiceSampleDistance) {
    for (const char* mode : {"edge.depth=relative", "edge.depth=raw"}) {
        for (const double distance : {0.5, 1.0, 1.5, 2.0, 5.0, 10.0}) {
            const Image image =
                renderDocument(makeCubeScene(), kTestImageSize,
                               {"--set", mode, "--set", fmt::format("edge.sample_distance={}", distance)});
            const auto width = static_cast<int>(2 * distance);
            EXPECT_THAT(findRowRuns(image, 100), ElementsAre(width, width)) << mode;
            EXPECT_THAT(findColumnRuns(image, 100), ElementsAre(width, width)) << mode;
            EXPECT_NEAR(static_cast<double>(countPixels(cropImage(image, {0, 100}, {50, 1}), isDark)), distance, 0.5)
                << mode;
        }
    }
}

TEST_F(EdgeTest, LineWidthScalesWithReferenceHeight) {
    const Json scene = patchJson(makeCubeScene(), R"({"edge": {"reference_height": 200, "sample_distance": 2}})");
    EXPECT_THAT(findRowRuns(renderDocument(scene, {400, 400}), 200), ElementsAre(8, 8));
}

TEST_F(EdgeTest, MinimumLineWidthIsOnePixel) {
    const Json scene = patchJson(makeCubeScene(), R"({"edge": {"reference_height": 200, "sample_distance": 2}})");
    EXPECT_THAT(findRowRuns(renderDocument(scene, {20, 20}), 10), ElementsAre(1, 1));
}

TEST_F(EdgeTest, EdgeColorIsAlphaBlended) {
    for (const char* distance : {"edge.sample_distance=1", "edge.sample_distance=3"}) {
        EXPECT_TRUE(isNearColor(
            renderDocument(makeCubeScene(), kTestImageSize, {"--set", "edge.color=[1,0,0,0.25]", "--set", distance})
                .at(50, 100),
            {1, 0.75, 0.75}));
    }
}

TEST_F(EdgeTest, DisabledPassDrawsNoEdges) {
    EXPECT_EQ(countEdgePixels(makeCubeScene(), {"--set", "edge.enabled=false"}), 0U);
}

TEST_F(EdgeTest, RelativeDepthThresholdIsInverseToSensitivity) {
    EXPECT_EQ(countEdgePixels(makeDepthStepScene(0.097, "perspective")), 0U);
    EXPECT_GT(countEdgePixels(makeDepthStepScene(0.103, "perspective")), 150U);
    EXPECT_GT(countEdgePixels(makeDepthStepScene(0.0011, "perspective"), {"--set", "edge.sensitivity=1000"}), 150U);
    EXPECT_EQ(countEdgePixels(makeDepthStepScene(5, "perspective"), {"--set", "edge.sensitivity=0"}), 0U);
}

TEST_F(EdgeTest, OrthographicDepthThresholdIsRelativeToViewHeight) {
    EXPECT_EQ(countEdgePixels(makeDepthStepScene(0.019, "orthographic")), 0U);
    EXPECT_GT(countEdgePixels(makeDepthStepScene(0.021, "orthographic")), 700U);
}

TEST_F(EdgeTest, RawDepthThresholdUsesUnityClipPlanes) {
    const auto computeWindowDepth = [](double z) { return 1000 / (1000 - 0.3) * (1 - 0.3 / z); };
    const double thresholdSensitivity = 0.1 / (computeWindowDepth(12) - computeWindowDepth(10));
    const auto countAtSensitivity = [&](double sensitivity) {
        return countEdgePixels(makeDepthStepScene(2, "perspective"),
                               {"--set", "edge.depth=raw", "--set", fmt::format("edge.sensitivity={}", sensitivity)});
    };
    EXPECT_EQ(countAtSensitivity(thresholdSensitivity * 0.98), 0U);
    EXPECT_GT(countAtSensitivity(thresholdSensitivity * 1.02), 150U);
}

TEST_F(EdgeTest, CreaseThresholdIsFiftyDegreesOverSensitivity) {
    const auto countCreasePixels = [&](double degrees, double sensitivity) {
        createFile(
            "fold.obj",
            fmt::format("v -2 -2 {0}\nv 0 -2 0\nv 0 2 0\nv -2 2 {0}\nv 2 -2 {0}\nv 2 2 {0}\nf 1 2 3 4\nf 2 5 6 3\n",
                        -2 * std::tan(glm::radians(degrees / 2))));
        return countEdgePixels(makeEdgeScene(R"({"objects": {"it": {"model": "fold.obj"}}})"),
                               {"--set", fmt::format("edge.normal_sensitivity={}", sensitivity)});
    };
    EXPECT_EQ(countCreasePixels(48.5, 1), 0U);
    EXPECT_EQ(countCreasePixels(51.5, 1), 400U);
    EXPECT_EQ(countCreasePixels(9, 5), 0U);
    EXPECT_EQ(countCreasePixels(11, 5), 400U);
    EXPECT_EQ(countCreasePixels(90, 0), 0U);
}

TEST_F(EdgeTest, DistantSilhouetteIsEdgeAtLowSensitivity) {
    const Json scene = makeEdgeScene(R"({"edge": {"sensitivity": 0.001, "normal_sensitivity": 0},
        "objects": {"it": {"model": "builtin:cube", "position": [0, 0, -1e6], "scale": 2e5}}, "cameras": {"main": {"projection": "perspective"}}})");
    EXPECT_THAT(findRowRuns(renderDocument(scene, kTestImageSize), 100), ElementsAre(2, 2));
}

TEST_F(EdgeTest, FlatFloorHasNoEdges) {
    const Json scene =
        makeEdgeScene(R"({"edge": {"sensitivity": 1000}, "objects": {"it": {"model": "builtin:plane", "scale": 20000}},
        "cameras": {"main": {"projection": "perspective", "position": [0, 0.2, 10]}}})");
    const Image image = renderDocument(scene, {640, 360});
    for (int x = 0; x < 640; ++x)
        ASSERT_THAT(findColumnRuns(image, x), ElementsAre(2)) << "expected only the horizon edge in column " << x;
}

TEST_F(EdgeTest, CoplanarTilesHaveNoEdges) {
    std::mt19937 random(3);
    for (const double cell : {1.0, 0.37}) {
        Json scene = makeEdgeScene(
            R"({"background": "#000", "materials": {"default": {"shading": "cel", "threshold": 0.5}}, "light": {"direction": [0, -1, 0]},
            "tiles": {"#": {"model": "builtin:cube"}, "r": {"model": "builtin:cube", "rotation": 90}, "h": {"model": "builtin:cube"}},
            "cameras": {"main": {"projection": "perspective", "fov": 30}}})");
        scene["tiles"]["#"]["scale"] = scene["tiles"]["r"]["scale"] = cell;
        // Half the height with a coplanar top face, so it only partially occludes its neighbors' side faces.
        scene["tiles"]["h"].update({{"scale", {cell, cell / 2, cell}}, {"position", {0, cell / 4, 0}}});
        scene["map"] = {{"cell", {cell, cell, cell}},
                        {"origin", {50000, 0, 0}},
                        {"layers", {makeRandomLayer(0, 120, "###rh", random)}}};
        scene["cameras"]["main"].update(
            {{"position", {50000 + 21.3 * cell, 12 * cell, 18 * cell}}, {"target", {50000 + 40 * cell, 0, 35 * cell}}});
        EXPECT_EQ(countEdgePixels(scene, {}, {960, 540}), 0U);
        EXPECT_EQ(countEdgePixels(scene, {"--set", "quality.exact=true"}, {960, 540}), 0U);
    }
}

TEST_F(EdgeTest, EdgesAreScaleInvariant) {
    const auto renderAtScale = [&](double scale) {
        Json scene = makeEdgeScene(
            R"({"materials": {"default": {"shading": "steps"}}, "cameras": {"main": {"projection": "perspective"}},
            "tiles": {"#": {"model": "builtin:cube"}, "o": {"model": "builtin:sphere"}}, "objects": {"it": {"model": "builtin:wedge"}},
            "map": {"layers": [{"rows": ["###", "###", "###"]}, {"level": 1, "rows": ["#o", "", "o"]}]}})");
        scene["tiles"]["#"]["scale"] = scene["tiles"]["o"]["scale"] = scene["objects"]["it"]["scale"] = scale;
        scene["map"]["cell"] = {scale, scale, scale};
        scene["objects"]["it"]["position"] = {2 * scale, scale, 2 * scale};
        scene["cameras"]["main"].update(
            {{"position", {5.1 * scale, 4.2 * scale, 6.3 * scale}}, {"target", {scale, 0, scale}}});
        return renderDocument(scene, kTestImageSize);
    };
    const Image unscaledImage = renderAtScale(1);
    EXPECT_GT(countPixels(unscaledImage, matchColor(0)), 1000U);
    EXPECT_LE(countDifferentPixels(unscaledImage, renderAtScale(1000), 1), 4U);
    EXPECT_LE(countDifferentPixels(unscaledImage, renderAtScale(0.001), 1), 4U);
}

TEST_F(EdgeTest, ThinGeometryGetsOneSolidLine) {
    const Json scene = makeEdgeScene(
        R"({"edge": {"sample_distance": 7}, "objects": {"it": {"model": "builtin:cube", "scale": [0.02, 1, 0.02]}}})");
    const Image image = renderDocument(scene, kTestImageSize);
    EXPECT_THAT(findRowRuns(image, 100), ElementsAre(16));
}

TEST_F(EdgeTest, LineCapIsRound) {
    const Json scene = makeEdgeScene(
        R"({"edge": {"sample_distance": 7}, "objects": {"it": {"model": "builtin:cube", "scale": [0.02, 1, 0.02]}}})");
    const Image image = renderDocument(scene, kTestImageSize);
    EXPECT_LT(findRowRuns(image, 43).at(0), 11) << "the line cap must be round";
}

TEST_F(EdgeTest, NearerSurfaceControlsEdgeVisibility) {
    for (const int distance : {1, 4}) {
        Json scene = patchJson(makeCubeScene(), R"({"materials": {"plain": {"edge": false}},
            "objects": {"front": {"model": "builtin:cube", "material": "plain", "position": [0.5, 0, 2], "scale": 0.6}}})");
        scene["edge"]["sample_distance"] = distance;
        const Image image = renderDocument(scene, kTestImageSize);
        EXPECT_THAT(findRowRuns(image, 100), ElementsAre(2 * distance));
        EXPECT_EQ(countPixels(cropImage(image, {120, 70}, {60, 60}), isDark), 0U);
        scene["objects"]["front"]["position"] = {0.5, 0, -2};
        EXPECT_THAT(findRowRuns(renderDocument(scene, kTestImageSize), 100), ElementsAre(2 * distance, 2 * distance));
    }
}

TEST_F(EdgeTest, SupersampledRenderTilesHaveNoSeam) {
    // Compares a region that spans a render tile boundary with the same region translated by whole pixels into one
    // tile.
    const auto renderRegion = [&](double x, int column) {
        Json scene = makeTestScene(
            R"({"quality": null, "light": {"shadows": true, "direction": [1, -1, -1]}, "edge": {"enabled": true, "sample_distance": 2.3},
            "objects": {"ball": {"model": "builtin:sphere"}, "wall": {"model": "builtin:cube", "scale": [3, 1.5, 0.1], "position": [0, 0, -1]}}})");
        scene["cameras"]["main"].update({{"position", {x, 0, 10}}, {"target", {x, 0, 0}}});
        return cropImage(renderDocument(scene, {1600, 200}), {column, 0}, {400, 200});
    };
    EXPECT_LT(countDifferentPixels(renderRegion(0, 600), renderRegion(4, 200), 20), 10U);
}

TEST_F(EdgeTest, LinesContinueAcrossRenderTiles) {
    // The cube's right silhouette is two pixels before a render tile boundary.
    const Json scene = makeEdgeScene(
        R"({"edge": {"sample_distance": 5}, "objects": {"it": {"model": "builtin:cube", "scale": [116.8, 1, 1]}}})");
    const Image image = renderDocument(scene, {2780, 40});
    EXPECT_THAT(findRowRuns(image, 20), ElementsAre(10, 10));
    EXPECT_THAT(findRowRuns(image, 10), ElementsAre(2346));
}

TEST_F(EdgeTest, WideLinesDoNotDependOnEdgelessMaterial) {
    // A material with `edge: false` disables the packed 4x4 edge mask path.
    const Json scene = makeCubeScene(R"({"objects": {"it": {"rotation": [20, 30, 40], "scale": 1.4}}})");
    const Json withEdgelessMaterial = patchJson(scene, R"({"materials": {"none": {"edge": false}},
        "objects": {"unseen": {"model": "builtin:cube", "scale": 0.1, "material": "none"}}})");
    for (const char* width : {"edge.sample_distance=1.5", "edge.sample_distance=2", "edge.sample_distance=4.5"})
        EXPECT_EQ(countDifferentPixels(renderDocument(scene, {151, 130}, {"--set", width}),
                                       renderDocument(withEdgelessMaterial, {151, 130}, {"--set", width})),
                  0U)
            << width;
}

TEST_F(EdgeTest, BorderModeSelectsBoundaries) {
    const Json scene =
        makeCubeScene(R"({"materials": {"other": {}}, "objects": {"it": {"scale": 0.4, "position": [0.8, 0, 0]}},
        "tiles": {"a": {"model": "builtin:cube", "scale": 0.4}, "b": {"model": "builtin:cube", "scale": 0.4}, "c": {"model": "builtin:cube", "scale": 0.4, "material": "other"}},
        "map": {"cell": [0.4, 0.4, 0.4], "origin": [-0.8, 0, 0], "layers": [{"rows": ["aabc"]}]}})");
    for (const auto& [borders, expectedLineCount] :
         std::map<std::string, size_t>{{"none", 0}, {"object", 1}, {"material", 2}, {"kind", 3}, {"tile", 4}}) {
        EXPECT_EQ(findRowRuns(cropImage(renderDocument(scene, kTestImageSize, {"--set", "edge.borders=" + borders}),
                                        {5, 0}, {190, 200}),
                              100)
                      .size(),
                  expectedLineCount)
            << borders;
    }
}

TEST_F(EdgeTest, TintMixesSurfaceColorIntoEdges) {
    for (const char* distance : {"edge.sample_distance=1", "edge.sample_distance=3"}) {
        const Image tintedImage =
            renderDocument(makeCubeScene(R"({"edge": {"tint": 1}, "materials": {"default": {"color": "#f00"}}})"),
                           kTestImageSize, {"--set", distance});
        EXPECT_TRUE(isNearColor(tintedImage.at(49, 100), {0.45, 0, 0}));
    }
}

TEST_F(EdgeTest, FogAppliesToEdges) {
    for (const char* distance : {"edge.sample_distance=1", "edge.sample_distance=3"}) {
        const Image foggedImage = renderDocument(makeCubeScene(R"({"fog": {"start": 9, "end": 11, "color": "#00f"}})"),
                                                 kTestImageSize, {"--set", distance});
        EXPECT_TRUE(isNearColor(foggedImage.at(49, 100), {0, 0, 0.25}));
        EXPECT_TRUE(isNearColor(foggedImage.at(100, 100), {0.75, 0.75, 1}));
    }
}

TEST_F(EdgeTest, WobbleIsDeterministicForSeed) {
    const Json scene = makeCubeScene(R"({"edge": {"wobble": 3, "seed": 5}})");
    const Image image = renderDocument(scene, kTestImageSize);
    EXPECT_EQ(image, renderDocument(scene, kTestImageSize));
}

TEST_F(EdgeTest, WobbleDependsOnSeed) {
    const Json scene = makeCubeScene(R"({"edge": {"wobble": 3, "seed": 5}})");
    const Image image = renderDocument(scene, kTestImageSize);
    EXPECT_GT(countDifferentPixels(image, renderDocument(scene, kTestImageSize, {"--set", "edge.seed=6"})), 300U);
}

TEST_F(EdgeTest, WobbleAddsNoInteriorEdges) {
    const Json scene = makeCubeScene(R"({"edge": {"wobble": 3, "seed": 5}})");
    const Image image = renderDocument(scene, kTestImageSize);
    EXPECT_EQ(countPixels(cropImage(image, {55, 55}, {90, 90}), isDark), 0U);
}

class DebugViewTest : public EdgeTest {
protected:
    const Json scene = patchJson(makeDepthStepScene(1, "orthographic"),
                                 R"({"edge": {"color": "#ff0000"}, "materials": {"default": {"color": "#008000"}}})");
};

TEST_F(DebugViewTest, EdgesViewShowsEdgeMask) {
    const Image edges = renderDocument(scene, kTestImageSize, {"--view", "edges"});
    EXPECT_THAT(findRowRuns(edges, 100, matchColor(0xffffff)), ElementsAre(49, 98, 49));
    EXPECT_EQ(countPixels(edges, matchColor(0)),
              countPixels(renderDocument(scene, kTestImageSize), matchColor(0xff0000)));
}

TEST_F(DebugViewTest, NormalsViewEncodesNormalAsColor) {
    EXPECT_TRUE(isNearColor(renderDocument(scene, kTestImageSize, {"--view", "normals"}).at(100, 100), {0.5, 0.5, 1}));
}

TEST_F(DebugViewTest, DepthViewIsLinearBetweenClipPlanes) {
    const Image depth = renderDocument(
        scene, kTestImageSize, {"--view", "depth", "--set", "cameras.main.near=9", "--set", "cameras.main.far=13"});
    EXPECT_TRUE(isNearColor(depth.at(100, 100), vec3(0.75)));
    EXPECT_TRUE(isNearColor(depth.at(10, 10), vec3(0.5)));
}

}  // namespace
}  // namespace celview::test
