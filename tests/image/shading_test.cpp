#include <set>

#include "support/image_assertions.h"

namespace celview::test {
namespace {

const vec3 kAlbedo(0.8, 0.6, 0.4);
const vec3 kShadeColor(0.2, 0.3, 0.5);
const vec3 kLightColor(1, 0.9, 0.8);
const vec3 kAmbient(0.05, 0.02, 0.1);
const vec3 kToLight = glm::normalize(vec3(2, 1, 1));

class ShadingTest : public TempDirectoryTest {
protected:
    Image renderSphere(std::string_view material, std::string_view scenePatch = "{}") {
        Json scene = patchJson(makeTestScene(R"({
            "light": {"direction": [-2, -1, -1], "color": [1, 0.9, 0.8], "ambient": [0.05, 0.02, 0.1]},
            "materials": {"default": {"color": [0.8, 0.6, 0.4], "shade_color": [0.2, 0.3, 0.5]}},
            "objects": {"ball": {"model": "builtin:sphere", "scale": 2, "material": "it"}}})"),
                               scenePatch);
        scene["materials"]["it"] = makeJson(material);
        return renderDocument(scene, kTestImageSize);
    }

    /// Compares a grid of pixels on the sphere with `formula(normal)`, skipping those next to a discontinuity.
    static void expectSphereShading(const Image& image, const std::function<vec3(vec3)>& formula) {
        const auto computeNormal = [](vec2 point) { return vec3(point, std::sqrt(1 - glm::dot(point, point))); };
        int comparedCount = 0;
        for (int i = 0; i < 400; ++i) {
            const vec2 point = vec2(ivec2(i % 20, i / 20)) / 10.0F - 0.995F;
            if (glm::length(point) > 0.93F) continue;
            const vec3 expected = formula(computeNormal(point));
            const auto isDiscontinuous = [&](vec2 offset) {
                return glm::distance(formula(computeNormal(point + offset)), expected) > 0.03F;
            };
            if (isDiscontinuous({0.005, 0.005}) || isDiscontinuous({-0.005, -0.005})) continue;
            ASSERT_TRUE(isNearColor(getPixelAt(image, point.x, point.y), expected, 2.5F))
                << "at " << point.x << ", " << point.y;
            ++comparedCount;
        }
        EXPECT_GT(comparedCount, 200);
    }

    static float computeHalfLambert(vec3 normal) { return 0.5F * glm::dot(normal, kToLight) + 0.5F; }
    static vec3 computeLitColor(vec3 diffuseRamp, vec3 albedo = kAlbedo) {
        return kAmbient + kLightColor * albedo * glm::mix(kShadeColor, vec3(1), diffuseRamp);
    }
    static vec3 computeSteppedColor(vec3 normal, float stepCount, float toonEffect) {
        const float smoothLambert = glm::smoothstep(0.0F, 1.0F, computeHalfLambert(normal));
        return computeLitColor(
            vec3(glm::mix(smoothLambert, std::floor(smoothLambert * stepCount) / stepCount, toonEffect)));
    }
};

TEST_F(ShadingTest, SmoothIsHalfLambert) {
    expectSphereShading(renderSphere(R"({"shading": "smooth"})"),
                        [](vec3 normal) { return computeLitColor(vec3(computeHalfLambert(normal))); });
}

TEST_F(ShadingTest, StepsMatchFormula) {
    expectSphereShading(renderSphere(R"({"shading": "steps", "steps": 5})"),
                        [](vec3 normal) { return computeSteppedColor(normal, 5, 1); });
    expectSphereShading(renderSphere(R"({"shading": "steps", "steps": 3, "toon_effect": 0.4})"),
                        [](vec3 normal) { return computeSteppedColor(normal, 3, 0.4F); });
}

TEST_F(ShadingTest, StepCountEqualsBandCount) {
    const Image image = renderSphere(R"({"shading": "steps", "steps": 6})", R"({"light": {"direction": [-1, 0, 0]}})");
    std::set<int> redValues;
    for (int x = 3; x < 197; ++x) redValues.insert(image.at(x, 100).r);
    EXPECT_EQ(redValues.size(), 6U);
}

TEST_F(ShadingTest, RampIsPiecewiseConstant) {
    expectSphereShading(renderSphere(R"({"ramp": [[0.8, "#ffffff"], [0.3, "#ff0000"], [0.6, "#00ff00"]]})"),
                        [](vec3 normal) {
                            const float rampCoordinate = computeHalfLambert(normal);
                            if (rampCoordinate >= 0.8F) return computeLitColor(vec3(1));
                            return computeLitColor(rampCoordinate >= 0.6F ? vec3(0, 1, 0) : vec3(1, 0, 0));
                        });
}

TEST_F(ShadingTest, SmoothRampInterpolatesStops) {
    expectSphereShading(
        renderSphere(R"({"ramp": [[0.4, "#0000ff"], [0.9, "#ffff00"]], "ramp_smooth": true})"), [](vec3 normal) {
            return computeLitColor(glm::mix(vec3(0, 0, 1), vec3(1, 1, 0),
                                            glm::clamp((computeHalfLambert(normal) - 0.4F) / 0.5F, 0.0F, 1.0F)));
        });
}

TEST_F(ShadingTest, RampImageIsSampledDiagonally) {
    // Red increases with u, and green with v.
    writeImage("ramp.png", {2, 2}, {{0, 255, 0, 255}, {255, 255, 0, 255}, {0, 0, 0, 255}, {255, 0, 0, 255}});
    expectSphereShading(renderSphere(R"({"ramp": "ramp.png"})"), [](vec3 normal) {
        const float texelWeight = glm::clamp(2 * computeHalfLambert(normal) - 0.5F, 0.0F, 1.0F);
        return computeLitColor({texelWeight, texelWeight, 0});
    });
}

TEST_F(ShadingTest, CelStepsAtThreshold) {
    expectSphereShading(renderSphere(R"({"shading": "cel", "threshold": 0.3})"),
                        [](vec3 normal) { return computeLitColor(vec3(glm::dot(normal, kToLight) > 0.3F ? 1 : 0)); });
}

TEST_F(ShadingTest, CelSoftnessGivesLinearTransition) {
    expectSphereShading(renderSphere(R"({"shading": "cel", "threshold": 0.2, "softness": 0.4})"), [](vec3 normal) {
        return computeLitColor(vec3(glm::clamp((glm::dot(normal, kToLight) - 0.2F) / 0.8F + 0.5F, 0.0F, 1.0F)));
    });
}

TEST_F(ShadingTest, ReplaceModeUsesShadeColorDirectly) {
    expectSphereShading(renderSphere(R"({"shading": "smooth", "shade_mode": "replace"})"), [](vec3 normal) {
        return kAmbient + kLightColor * glm::mix(kShadeColor, kAlbedo, computeHalfLambert(normal));
    });
}

TEST_F(ShadingTest, UnlitOutputsAlbedo) {
    expectSphereShading(renderSphere(R"({"shading": "unlit"})"), [](vec3 /*normal*/) { return kAlbedo; });
}

TEST_F(ShadingTest, RimIsAddedToSurfaceColor) {
    expectSphereShading(renderSphere(R"({"shading": "unlit", "rim": {"color": [0.1, 0.4, 0.6], "power": 0.7}})"),
                        [](vec3 normal) { return kAlbedo + vec3(0.1, 0.4, 0.6) * std::pow(1 - normal.z, 1 / 0.7F); });
}

TEST_F(ShadingTest, RimUsesPerspectiveViewDirection) {
    const Image image = renderDocument(
        makeTestScene(
            R"({"materials": {"default": {"shading": "unlit", "color": "#000", "rim": {"color": "#fff", "power": 1}}},
        "objects": {"wall": {"model": "builtin:plane", "rotation": [90, 0, 0], "scale": 4}},
        "cameras": {"main": {"position": [0, 0, 1], "projection": "perspective", "fov": 90}}})"),
        kTestImageSize);
    EXPECT_TRUE(isNearColor(getPixelAt(image, 0.755, 0.005), vec3(1 - 1 / std::hypot(1, 0.755))));
}

TEST_F(ShadingTest, SnowCoversNormalsWithinThreshold) {
    const Image image = renderSphere(R"({"shading": "smooth"})",
                                     R"({"snow": {"level": 0.3, "color": [0.9, 1, 1], "direction": [0, 4, 3]}})");
    expectSphereShading(image, [](vec3 normal) {
        return computeLitColor(vec3(computeHalfLambert(normal)),
                               glm::dot(normal, vec3(0, 0.8, 0.6)) > 0.4F ? vec3(0.9, 1, 1) : kAlbedo);
    });
}

TEST_F(ShadingTest, SnowIsAbsentAtLevelZero) {
    const auto getAlbedo = [](vec3 /*normal*/) { return kAlbedo; };
    expectSphereShading(renderSphere(R"({"shading": "unlit"})", R"({"snow": {"direction": [0, 0, 1]}})"), getAlbedo);
}

TEST_F(ShadingTest, MaterialCanDisableSnow) {
    const auto getAlbedo = [](vec3 /*normal*/) { return kAlbedo; };
    expectSphereShading(renderSphere(R"({"shading": "unlit", "snow": false})", R"({"snow": {"level": 1}})"), getAlbedo);
}

TEST_F(ShadingTest, FlatFacesMatchFormula) {
    const Image image = renderSphere(R"({"shading": "steps", "steps": 7, "toon_effect": 0.5})",
                                     R"({"objects": {"ball": {"model": "builtin:cube", "scale": 1, "rotation": 45}}})");
    EXPECT_TRUE(isNearColor(getPixelAt(image, 0.3, 0), computeSteppedColor(glm::normalize(vec3(1, 0, 1)), 7, 0.5F)));
    EXPECT_TRUE(isNearColor(getPixelAt(image, -0.3, 0), computeSteppedColor(glm::normalize(vec3(-1, 0, 1)), 7, 0.5F)));
}

TEST_F(ShadingTest, NormalsAreCorrectUnderNonUniformMirroredScale) {
    // With a Y scale of 2, the normal of the wedge's slope is parallel to (0, 1, 2).
    for (
        const char* scenePatch :
        {R"({"objects": {"it": {"model": "builtin:wedge", "scale": [-1, 2, 1]}}})",
         R"({"tiles": {"w": {"model": "builtin:wedge", "scale": [-1, 2, 1]}}, "map": {"cell": [3, 1, 2], "layers": [{"rows": ["w"]}]}})"}) {
        const Image image =
            renderDocument(patchJson(makeTestScene(R"({"materials": {"default": {"shading": "smooth"}}})"), scenePatch),
                           kTestImageSize);
        EXPECT_TRUE(isNearColor(getPixelAt(image, 0, 0), vec3(0.5 + 1 / std::sqrt(5.0))));
    }
}

TEST_F(ShadingTest, DefaultLightingPreservesAlbedo) {
    const Image image = renderDocument(
        makeJson(R"({"materials": {"default": {"color": "#c86432"}}, "objects": {"it": {"model": "builtin:cube"}}})"),
        kTestImageSize);
    EXPECT_GT(countPixels(image, matchColor(0xc86432)), 5000U);
}

TEST_F(ShadingTest, BackgroundGradientIsVertical) {
    const Json scene =
        makeTestScene(R"({"background": ["#ff0000", "#0000ff"], "objects": {"it": {"model": "builtin:cube"}}})");
    EXPECT_TRUE(isNearColor(getPixelAt(renderDocument(scene, kTestImageSize), 0.9, 0.505), {0.7525, 0, 0.2475}));
}

TEST_F(ShadingTest, TransparentOptionOmitsBackground) {
    const Json scene =
        makeTestScene(R"({"background": ["#ff0000", "#0000ff"], "objects": {"it": {"model": "builtin:cube"}}})");
    const Image transparentImage = renderDocument(scene, kTestImageSize, {"--transparent"});
    EXPECT_EQ(getPixelAt(transparentImage, 0.9, 0).a, 0);
    EXPECT_EQ(getPixelAt(transparentImage, 0, 0), u8vec4(255));
}

class TextureMappingTest : public TempDirectoryTest {
protected:
    TextureMappingTest() {
        writeImage("t.png", {2, 2}, {{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {255, 255, 255, 255}});
    }

    const Json scene =
        makeTestScene(R"({"materials": {"default": {"shading": "unlit", "texture": "t.png", "color": [1, 1, 0.5]}},
        "objects": {"it": {"model": "builtin:cube", "scale": 2}}})");
};

TEST_F(TextureMappingTest, TextureIsUpright) {
    const Image untransformedImage = renderDocument(scene, kTestImageSize);
    EXPECT_TRUE(isNearColor(getPixelAt(untransformedImage, -0.02, 0.02), {1, 0, 0}));
    EXPECT_TRUE(isNearColor(getPixelAt(untransformedImage, -0.02, -0.02), {0, 0, 0.5}));
}

TEST_F(TextureMappingTest, AppliesUvTransform) {
    const Image transformedImage = renderDocument(
        patchJson(scene, R"({"materials": {"default": {"uv_scale": [2, 1], "uv_offset": [0.5, 0]}}})"), kTestImageSize);
    EXPECT_THAT(findRowRuns(transformedImage, 50, matchColor(0x00ff00)), ElementsAre(50, 50));
    EXPECT_TRUE(isNearColor(getPixelAt(transformedImage, -0.9, 0.5), {0, 1, 0}));
}

TEST_F(TextureMappingTest, LinearFilterInterpolatesTexels) {
    const Image filteredImage = renderDocument(scene, kTestImageSize, {"--set", "materials.default.filter=linear"});
    EXPECT_TRUE(isNearColor(getPixelAt(filteredImage, 0, 0.5), {0.5, 0.5, 0}, 4));
}

}  // namespace
}  // namespace celview::test
