#include <random>
#include <regex>
#include <set>

#include "app/scene_loader.h"
#include "core/embedded.h"
#include "core/text.h"
#include "gl/context.h"
#include "render/pixel_inspector.h"
#include "render/renderer.h"
#include "support/image_assertions.h"
#include "support/instanced_model.h"
#include "support/skinned_model.h"

namespace celview::test {
namespace {

using NameSet = std::set<std::string>;

/// Returns the first capture group of each match of `pattern` in `text`.
NameSet findMatches(std::string_view text, const char* pattern) {
    const std::regex expression(pattern);
    NameSet names;
    for (std::cregex_iterator match(text.data(), text.data() + text.size(), expression), end; match != end; ++match)
        names.insert(match->str(1));
    return names;
}

NameSet findTestedMacros(std::string_view source) {
    return findMatches(source, R"((?:#ifn?def |defined\()(\w+))");
}

/// The macros that `source` has a `#define` for.
NameSet findDefinedMacros(std::string_view source) {
    NameSet macros;
    for (const std::string& line : splitString(source, '\n')) {
        std::string_view tokens = line;
        if (consumeToken(tokens) == "#define") macros.emplace(consumeToken(tokens));
    }
    return macros;
}

TEST(ShaderMacroTest, EveryVariantMacroIsTestedOrReadByShader) {
    NameSet identifiers;
    for (const auto& [fileName, source] : getEmbeddedShaders())
        identifiers.merge(findMatches(source, R"(\b([A-Z_]+)\b)"));
    for (const char* macro : kShaderMacroNames) EXPECT_TRUE(identifiers.contains(macro)) << macro;
}

class PortableGlslTest : public TempDirectoryTest {
protected:
    /// Returns JSON that sets a random subset of the parameters in `table` to non-default values.
    template <class Owner>
    Json generateRandomValues(const ParamTable<Owner>& table) {
        Json json = Json::object();
        for (const Param<Owner>& param : table) {
            if (random() % 2 == 0) continue;
            Json& value = getOrCreateValue(json, param.key);
            if (param.type == ValueType::Choice) value = param.rules.choices[random() % param.rules.choices.size()];
            if (param.type == ValueType::Boolean) value = !param.defaultValue.template get<bool>();
            if (param.type == ValueType::Number)
                value = std::clamp(random() % 2 == 0 ? 0.5 : 2, param.rules.min, param.rules.max);
            if (param.type == ValueType::Color) value = "#884422cc";
            if ((param.type == ValueType::Path || param.type == ValueType::Ramp) && random() % 2 == 0) value = "t.png";
        }
        return json;
    }

    /// Writes an MToon model, the only source of a hull width texture.
    void writeAvatar() const {
        GltfFile file;
        file.primitive()["attributes"]["TEXCOORD_0"] = file.addFloatAccessor("VEC2", {0, 0, 1, 0, 0, 1});
        file.primitive()["material"] = 0;
        file.json.update(
            makeJson(R"({"images": [{"uri": "t.png"}], "textures": [{"source": 0}], "materials": [{"extensions":
            {"VRMC_materials_mtoon": {"outlineWidthMode": "worldCoordinates", "outlineWidthFactor": 0.1,
                                      "outlineWidthMultiplyTexture": {"index": 0}}}}]})"));
        createFile("avatar.glb", file.encodeGlb());
    }

    /// Renders scenes that together use every shader file and every macro.
    void renderRandomScenes();

    std::mt19937 random{1};
    gl::HeadlessContext context;
    Renderer renderer;
};

void PortableGlslTest::renderRandomScenes() {
    writeImage("t.png", {2, 1}, {u8vec4(255), u8vec4(9)});
    writeAvatar();
    createFile("skinned.glb", makeSkinnedTriangle().encodeGlb());
    createFile("grid.glb", makeSphereGrid(10).encodeGlb());
    for (int iteration = 0; iteration < 16; ++iteration) {
        Json scene = patchJson(
            generateRandomValues(getSettingsTable()),
            R"({"edge": {"reference_height": 0}, "materials": {"plain": {}}, "objects": {"flat": {"model": "builtin:cube", "label": {"text": "a", "size": 1}}},
            "cameras": {"c": {"position": [0, 1, 3]}}})");
        scene["materials"]["a"] = generateRandomValues(getMaterialTable());
        scene["objects"]["it"] = {
            {"model", "builtin:wedge"}, {"material", "a"}, {"light", {{"range", iteration % 3 / 2}}}};
        if (iteration % 3 == 0) scene["objects"]["dense"] = {{"model", "builtin:sphere"}};
        if (iteration % 4 == 1) scene["objects"]["far"] = {{"model", "builtin:cube"}, {"position", {99, 0, 0}}};
        if (iteration % 4 == 0)
            scene["edge"].update({{"enabled", true}, {"depth", "relative"}, {"sample_distance", 3}});
        if (iteration % 8 == 4)
            scene = patchJson(scene,
                              R"({"edge": {"tint": 0, "wobble": 0}, "fog": null, "materials": {"a": {"edge": true}}})");
        if (iteration == 7) {
            scene =
                patchJson(scene, R"({"edge": {"enabled": true, "sample_distance": 1}, "quality": {"antialias": "fast"},
                "materials": {"a": {"xray": {"mode": "add"}}}, "objects": {"avatar": {"model": "avatar.glb"}}})");
        }
        if (iteration == 9) {
            scene = patchJson(scene, R"({"materials": {"hulled": {"hull": {"width": 0.01}}},
                "objects": {"grid": {"model": "grid.glb", "material": "hulled"}}})");
            for (int i = 0; i < 130; ++i)
                scene["objects"][std::to_string(i)] = {{"model", "builtin:plane"}, {"light", {{"range", 1}}}};
        }
        if (iteration == 13) {
            scene = patchJson(
                scene,
                R"({"objects": {"skinned": {"model": "skinned.glb", "clip": "move"}, "far": {"position": [0, 0, -3000]}},
                "light": {"shadows": true}, "snow": {"level": 0.5}, "fog": null, "edge": {"borders": "tile"},
                "tiles": {"#": {"model": "builtin:cube"}}, "map": {"layers": [{"rows": ["#"]}]}})");
        }
        if (iteration % 5 == 0) scene["cameras"]["c"]["projection"] = "orthographic";
        LoadedScene loadedScene = loadScene({createFile("scene.json", serializeJson(scene)), {}, {}});
        const FrameParams frame{{loadedScene.resolveCamera("", {32, 32}),
                                 {32, 32},
                                 0,
                                 static_cast<Channel>(iteration < 4 ? iteration : 0)}};
        renderer.renderAtQuality(loadedScene.renderScene, frame, iteration % 2 == 0);
        if (iteration % 6 == 0) inspectPixel(renderer.frameRenderer(), loadedScene.renderScene, frame, {9, 9});
    }
}

TEST_F(PortableGlslTest, GlslangAcceptsEveryShaderVariant) {
    renderRandomScenes();
    NameSet definedMacros;
    NameSet compiledFiles;
    for (const auto& [key, shader] : renderer.shaders().programs()) {
        SCOPED_TRACE(fmt::format("{} with {}\n{}", key.vertexFile, key.fragmentFile, key.variant.formatDefines()));
        const ProcessResult result =
            Process({"glslangValidator", "-l", createFile("it.vert", shader.vertexSource().text()),
                     createFile("it.frag", shader.fragmentSource().text())},
                    directory)
                .wait();
        ASSERT_EQ(result.status, 0) << result.out;
        for (const gl::ShaderSource* source : {&shader.vertexSource(), &shader.fragmentSource()}) {
            definedMacros.merge(findDefinedMacros(source->text()));
            compiledFiles.insert(source->fileNames().begin(), source->fileNames().end());
        }
    }
    // Only llvmpipe with the software backend compiles every file and every macro.
    if (renderer.frameRenderer().gpu().softwareBackend() == nullptr || !gl::getDeviceCaps().hasFineDerivatives) return;
    for (const auto& [fileName, source] : getEmbeddedShaders()) {
        EXPECT_TRUE(compiledFiles.contains(std::string(fileName))) << fileName << " was never compiled";
        for (const std::string& macro : findTestedMacros(source))
            EXPECT_TRUE(definedMacros.contains(macro)) << fileName << " tests " << macro << ", which was never defined";
    }
}

TEST_F(PortableGlslTest, RendererSetsEveryActiveUniform) {
    // Another driver may report uniforms as active that the variant does not use.
    if (!gl::getDeviceCaps().rendererName.starts_with("llvmpipe")) GTEST_SKIP() << "the driver is not llvmpipe";
    renderRandomScenes();
    ASSERT_FALSE(renderer.shaders().programs().empty());
    for (const auto& [key, shader] : renderer.shaders().programs())
        EXPECT_THAT(shader.findUnassignedUniforms(), IsEmpty()) << key.fragmentFile << '\n'
                                                                << key.variant.formatDefines();
}

}  // namespace
}  // namespace celview::test
