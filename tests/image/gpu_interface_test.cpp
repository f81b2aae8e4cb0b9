#include "app/scene_loader.h"
#include "export/offscreen_render.h"
#include "gl/context.h"
#include "gl/errors.h"
#include "gl/frame_timer.h"
#include "support/device_profile.h"
#include "support/image_assertions.h"

namespace celview::test {
namespace {

class ShaderInterfaceTest : public TempDirectoryTest {
protected:
    const ShaderProgram& useBackgroundProgram() {
        return renderer.shaders().useProgram({kFullscreenVertexFile, "passes/background.frag"});
    }

    void overrideShader(const std::string& fileName, std::string_view source) {
        createFile("glsl/" + fileName, source);
        renderer.shaders().reload(directory / "glsl");
    }

    gl::HeadlessContext context;
    Renderer renderer;
};

TEST_F(ShaderInterfaceTest, UndeclaredUniformThrows) {
    EXPECT_THAT(captureError([&] { useBackgroundProgram().setUniform("backgroundBotomColor", vec4(1)); }),
                AllOf(HasSubstr("backgroundBotomColor"), HasSubstr("did you mean \"backgroundBottomColor\"")));
}

TEST_F(ShaderInterfaceTest, DeclaredInactiveUniformIsSkipped) {
    const ShaderProgram& shader = useBackgroundProgram();
    EXPECT_FALSE(shader.isUniformActive("skyFarFromEye"));
    shader.setUniform("skyFarFromEye", mat4(1));
    EXPECT_NO_THROW(gl::checkErrors());
}

TEST_F(ShaderInterfaceTest, UniformOfWrongTypeThrows) {
    useBackgroundProgram().setUniform("backgroundBottomColor", vec2(1));
    EXPECT_THROW(gl::checkErrors(), Error);
}

TEST_F(ShaderInterfaceTest, UnassignedUniformIsListed) {
    const ShaderProgram& shader = useBackgroundProgram();
    shader.setUniform("backgroundBottomColor", vec4(1));
    EXPECT_THAT(shader.findUnassignedUniforms(), ElementsAre("backgroundColorPerRow"));
}

TEST_F(ShaderInterfaceTest, VariantKeyIgnoresDefinitionOrder) {
    const auto useVariant = [&](ShaderMacro first, ShaderMacro second) {
        return &renderer.shaders().useProgram(
            {kFullscreenVertexFile, "passes/background.frag", ShaderVariant().setFlag(first).setFlag(second)});
    };
    EXPECT_EQ(useVariant(ShaderMacro::FOG, ShaderMacro::TINT), useVariant(ShaderMacro::TINT, ShaderMacro::FOG));
    EXPECT_NE(useVariant(ShaderMacro::FOG, ShaderMacro::TINT), useVariant(ShaderMacro::FOG, ShaderMacro::RIM));
}

TEST_F(ShaderInterfaceTest, CompileErrorGivesLocationInIncludedFile) {
    createFile("glsl/lib/broken.glsl", "// Line 1\n\nfloat getValue() { return undeclared; }\n");
    overrideShader("passes/background.frag", "#include \"lib/broken.glsl\"\nvoid main() {}\n");
    EXPECT_THAT(captureError([&] { useBackgroundProgram(); }), HasSubstr("lib/broken.glsl:3"));
}

TEST_F(ShaderInterfaceTest, CompileErrorGivesLocationAfterInclude) {
    overrideShader("passes/background.frag", "#include \"lib/noise.glsl\"\nvoid main() { syntax error }\n");
    EXPECT_THAT(captureError([&] { useBackgroundProgram(); }), HasSubstr("passes/background.frag:2"));
}

TEST(ShaderSourceTest, ResolvesLogFormatOfEachVendor) {
    gl::ShaderSource source("#version 330 core\n");
    source.appendLine("", "a.glsl", 1);
    source.appendLine("", "b.glsl", 7);
    EXPECT_THAT(source.resolveLogLocations("0:20007(3): error\n0(20007) : error\nERROR: 0:10001: 'x'\n0:2(1): error"),
                HasSubstr("b.glsl:7(3): error\nb.glsl:7 : error\nERROR: a.glsl:1: 'x'\n0:2(1): error"));
}

TEST_F(ShaderInterfaceTest, ActiveSamplersWithoutImagesAreLeftUnbound) {
    overrideShader("passes/vertex_lit.frag", R"(
        uniform sampler2D matcapTexture, rampTexture;
        uniform sampler2DShadow skyMap;
        uniform usamplerBuffer lightTree;
        out vec4 color;
        void main() {
            color = vec4(0, 1, 0, 1);
            if (gl_FragCoord.x < 0.0) {
                color = texture(matcapTexture, vec2(0)) + texture(rampTexture, vec2(0)) + texture(skyMap, vec3(0)) +
                        vec4(texelFetch(lightTree, 0));
            }
        })");
    const Json scene = makeTestScene(R"({"objects": {"cube": {"model": "builtin:cube"}}})");
    LoadedScene loadedScene = loadScene({createFile("scene.json", serializeJson(scene)), {}, {}});
    const FrameParams frame{{loadedScene.resolveCamera("", kTestImageSize), kTestImageSize}};
    EXPECT_EQ(countPixels(renderImage(renderer, loadedScene.renderScene, frame), matchColor(0x00ff00)), 10000U);
}

class GlContextTest : public TempDirectoryTest {
protected:
    gl::HeadlessContext context;
};

TEST_F(GlContextTest, DebugMessageIsThrown) {
    if (!gl::getDeviceCaps().hasDebugOutput) GTEST_SKIP() << "the driver lacks KHR_debug";
    const gl::Sampler invalidSampler = gl::createSampler({.minFilter = GL_REPEAT});
    EXPECT_THAT(captureError(gl::checkErrors), HasSubstr("OpenGL debug message"));
    EXPECT_NO_THROW(gl::checkErrors());
}

TEST_F(GlContextTest, IncompleteFramebufferThrows) {
    gl::RenderTexture texture;
    EXPECT_THAT(captureError([&] {
                    texture.ensureStorage({0, 4}, GL_RGBA8);
                }),
                HasSubstr("incomplete framebuffer of size 0x4"));
}

TEST_F(GlContextTest, FrameTimerMeasuresPositiveDuration) {
    gl::FrameTimer timer;
    timer.start();
    gl::RenderTexture depth;
    depth.ensureStorage({64, 64}, GL_DEPTH_COMPONENT32F).clearDepth();
    timer.stop();
    gl::finishCommands();
    for (const double milliseconds : {timer.readTimes().cpuMilliseconds, timer.readTimes().gpuMilliseconds})
        EXPECT_THAT(milliseconds, AllOf(::testing::Gt(0), ::testing::Lt(60000)));
    EXPECT_NO_THROW(gl::checkErrors());
}

class DeviceProfileTest : public TempDirectoryTest {
protected:
    void setProfile(const char* value) { profile_.emplace(value); }

private:
    std::optional<ScopedDeviceProfile> profile_;
};

TEST_F(DeviceProfileTest, VariableOverridesDetectedProfile) {
    const gl::HeadlessContext context;
    setProfile("gpu");
    EXPECT_EQ(gl::queryDeviceCaps().profile, gl::DeviceProfile::Gpu);
    setProfile("software");
    EXPECT_EQ(gl::queryDeviceCaps().profile, gl::DeviceProfile::Software);
}

TEST_F(DeviceProfileTest, GpuProfileHasNoSoftwareBackend) {
    setProfile("gpu");
    const gl::HeadlessContext context;
    EXPECT_EQ(GpuCache().softwareBackend(), nullptr);
}

TEST_F(DeviceProfileTest, InvalidValueFailsCommand) {
    setProfile("fast");
    EXPECT_THAT(captureError([&] {
                    renderDocument(makeTestScene(), {8, 8});
                }),
                HasSubstr(R"(CELVIEW_DEVICE_PROFILE: invalid value "fast"; expected gpu or software)"));
}

}  // namespace
}  // namespace celview::test
