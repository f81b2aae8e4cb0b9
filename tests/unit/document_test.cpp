#include "document/parameter_docs.h"
#include "support/temp_directory.h"
#include "world/render_scene.h"

namespace celview::test {
namespace {

class DocumentTest : public TempDirectoryTest {
protected:
    Document openDocument(std::string_view text, StringList assignments = {}, StringList looks = {}) {
        return Document({createFile("scene.json", text), std::move(looks), std::move(assignments)});
    }
    std::string captureLoadError(std::string_view text, StringList assignments = {}) {
        return captureError([&] { const RenderScene renderScene(openDocument(text, assignments)); });
    }
};

TEST_F(DocumentTest, LaterLayersOverrideEarlierLayers) {
    createFile("scene.json.look.json",
               R"({"edge": {"sensitivity": 2, "sample_distance": 2, "normal_sensitivity": 2}, "snow": null})");
    const Document document = openDocument(
        R"({"edge": {"sensitivity": 1, "reference_height": 1}, "snow": {"level": 1}})", {"edge.sample_distance=4"},
        {createFile("look.json", R"({"edge": {"sample_distance": 3, "sensitivity": 3}})")});
    const Settings settings = document.buildScene().settings;
    EXPECT_EQ(settings.edgeReferenceHeight, 1);
    EXPECT_EQ(settings.edgeNormalSensitivity, 2);
    EXPECT_EQ(settings.edgeSensitivity, 3);
    EXPECT_EQ(settings.edgeSampleDistance, 4);
    EXPECT_EQ(document.buildScene(makeJson(R"({"edge": {"sample_distance": 5}})")).settings.edgeSampleDistance, 5);
}

TEST_F(DocumentTest, NullResetsSectionToDefault) {
    createFile("scene.json.look.json", R"({"snow": null})");
    const Settings settings = openDocument(R"({"snow": {"level": 1}})").buildScene().settings;
    EXPECT_EQ(settings.snowLevel, 0);
}

TEST_F(DocumentTest, SidecarCanBeSkipped) {
    createFile("scene.json.look.json", R"({"snow": null})");
    createFile("scene.json", R"({"snow": {"level": 1}})");
    EXPECT_EQ(Document({directory / "scene.json", {}, {}, false}).buildScene().settings.snowLevel, 1);
}

TEST_F(DocumentTest, SetAcceptsEachAssignmentSyntax) {
    const Scene scene =
        openDocument(
            R"({"tiles": {".": {"model": "builtin:cube"}, "=": {"model": "builtin:cube"}}, "cameras": {"1": {"position": [1, 1, 1]}}})",
            {"edge.color=#f00", "/tiles/./position=[1,2,3]", "/tiles/=/scale=2", "camera=1"})
            .buildScene();
    EXPECT_EQ(scene.settings.edgeColor, Color(1, 0, 0, 1));
    EXPECT_EQ(scene.tiles.at(".")[0].position, dvec3(1, 2, 3));
    EXPECT_EQ(scene.tiles.at("=")[0].scale.factors, dvec3(2));
    EXPECT_EQ(scene.camera, "1");
}

TEST_F(DocumentTest, PathIsRelativeToContainingFile) {
    const fs::path look = createFile("looks/a.json", R"({"materials": {"default": {"ramp": "ramps\\r.png"}}})");
    EXPECT_EQ(openDocument("{}", {}, {look}).buildScene().materials.at("default")["ramp"],
              (directory / "looks/ramps/r.png").string());
}

TEST_F(DocumentTest, AcceptsEditorAnnotations) {
    EXPECT_EQ(
        openDocument("\xEF\xBB\xBF// note\r\n{\"$schema\": 1, /* x */ \"version\": 1, \"snow\": {\"level\": 0.5}}")
            .buildScene()
            .settings.snowLevel,
        0.5);
}

TEST_F(DocumentTest, FileErrorNamesCause) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {R"({"edge": {"colour": "#fff"}})", R"(edge.colour: unknown key; did you mean "color"?)"},
        {R"({"egde": null})", R"(egde: unknown key; did you mean "edge"?)"},
        {R"({"edge": {"color": "#fff", "color": "#000"}})", "edge.color: duplicate key"},
        {R"({"edge": {"color": [255, 0, 0]}})", "edge.color: expected a color"},
        {R"({"edge": {"sample_distance": 11}})", "edge.sample_distance: 11 is out of range; expected 0.5 to 10"},
        {R"({"materials": {"a": {"steps": 2.5}}})", "materials.a.steps: expected a 32-bit integer"},
        {R"({"materials": {"a": {"shading": "cell"}}})", R"(found "cell"; did you mean "cel"?)"},
        {R"({"tiles": {".": [{"model": "builtin:cube", "material": "stnoe"}]}, "materials": {"stone": {}}})",
         R"(/tiles/./0/material: undefined material "stnoe"; did you mean "stone"?)"},
        {R"({"tiles": {"ab": {"model": "builtin:cube"}}})",
         "tiles.ab: invalid tile symbol \"ab\"; expected one character"},
        {R"({"map": {"layers": [{"rows": ["", "  x"]}]}})", R"(map.layers.0.rows.1: the symbol "x" in column 2)"},
        {R"({"map": {"layers": {"rows": []}}})", "map.layers: expected a list"},
        {R"({"map": {"layers": [{"name": "roof"}], "hide": ["rof"]}})",
         R"(map.hide: undefined layer "rof"; did you mean "roof"?)"},
        {R"({"objects": {"a": {"model": "builtin:cub"}}})", R"(did you mean "builtin:cube"?)"},
        {R"({"objects": {"a": {"model": "gone.obj"}}})", "objects.a.model: "},
        {R"({"cameras": {"a": {"position": [0, 0, 0]}}})", "cameras.a: \"position\" and \"target\" are both"},
        {R"({"light": {"direction": [0, 0, 0]}})", "light.direction: expected a nonzero direction"},
        {R"({"version": 2, "future": 1})", "version: 2 is newer"},
        {"{\n\"edge\": {},\n,}", "line 3"},
        {"[]", "expected an object"},
        {std::string(65, '['), "limit of 64"},
        {"\xFF\xFE{", "UTF-16"},
    };
    for (const auto& [text, message] : cases)
        EXPECT_THAT(captureLoadError(text), AllOf(HasSubstr("scene.json: "), HasSubstr(message)));
}

TEST_F(DocumentTest, AssignmentErrorNamesOption) {
    EXPECT_THAT(
        captureLoadError(R"({"objects": {"hero": {"model": "builtin:cube"}}})", {"objects.hera.scale=2"}),
        HasSubstr(R"(--set objects.hera.scale=2: objects.hera: missing required key "model"; did you mean "hero"?)"));
}

TEST_F(DocumentTest, SidecarCameraDoesNotBecomeDefault) {
    createFile("scene.json.look.json", R"({"cameras": {"a": {"position": [1, 1, 1]}}})");
    EXPECT_EQ(openDocument(R"({"cameras": {"z": {"position": [1, 1, 1]}, "m": {"position": [1, 1, 1]}}})")
                  .buildScene()
                  .camera,
              "m");
    EXPECT_EQ(openDocument("{}").buildScene().camera, "");
}

TEST_F(DocumentTest, MaterialOverridesApplyInOrder) {
    createFile("m.obj", "mtllib m.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl skin\nf 1 2 3\n");
    createFile("m.mtl", "newmtl skin\nd 0.5\n");
    const RenderScene renderScene(openDocument(
        R"({"materials": {"default": {"steps": 1, "threshold": 0.1, "softness": 0.1, "toon_effect": 0.1, "alpha": "mask"},
            "piece": {"threshold": 0.2, "softness": 0.2, "toon_effect": 0.2}, "everywhere": {"softness": 0.3, "toon_effect": 0.3}, "here": {"toon_effect": 0.4}},
        "parts": {"skin": "everywhere"}, "objects": {"a": {"model": "m.obj", "material": "piece", "parts": {"skin": "here"}}}})"));
    const Material& material =
        renderScene.materials()[renderScene.instances()[0].posedMesh->mesh()->submeshes()[0].materialKey.materialId]
            .material;
    EXPECT_EQ(std::tuple(material.steps, material.alpha, material.threshold, material.softness, material.toonEffect),
              std::tuple(1, AlphaMode::Blend, 0.2, 0.3, 0.4));
}

TEST_F(DocumentTest, NormalizesCaseOfEnumValues) {
    EXPECT_EQ(openDocument(R"({"map": {"grid": "HEX"}, "materials": {"a": {"shading": "Cel"}}})").json(),
              makeJson(R"({"map": {"grid": "hex"}, "materials": {"a": {"shading": "cel"}}})"));
}

TEST_F(DocumentTest, ReportsBackslashThatFormsValidEscape) {
    for (const char* file : {"tree", "rock", "barrel", "fence", "nest"}) {
        EXPECT_THAT(captureLoadError(fmt::format(R"({{"objects": {{"a": {{"model": "kit\{}.obj"}}}}}})", file)),
                    AllOf(HasSubstr("objects.a.model"), HasSubstr("single backslash")));
    }
}

TEST_F(DocumentTest, ErrorPrintsNonAsciiTextUnescaped) {
    EXPECT_THAT(captureLoadError(R"({"map": {"layers": [{"rows": ["§"]}]}})"), HasSubstr("\"§\" (U+00A7)"));
    EXPECT_THAT(captureLoadError(R"({"snow": {"level": "墙"}})"), HasSubstr("found \"墙\""));
}

TEST(PieceTransformTest, ScalarRotationIsYaw) {
    Piece piece;
    readParams(getPieceTable(), makeJson(R"({"rotation": 90})"), piece);
    EXPECT_EQ(piece.computeTransform() * dvec4(1, 0, 0, 1), dvec4(0, 0, -1, 1));
}

TEST(PieceTransformTest, AppliesScaleThenZxyRotationThenTranslation) {
    Piece piece;
    readParams(getPieceTable(), makeJson(R"({"scale": [2, 1, 1], "rotation": [90, 90, 90], "position": [0, 5, 0]})"),
               piece);
    EXPECT_EQ(piece.computeTransform() * dvec4(1, 0, 0, 1), dvec4(2, 5, 0, 1));
}

TEST(ParameterDocsTest, MatchParameterTables) {
    EXPECT_EQ(readFile(fs::path(CELVIEW_SOURCE) / "docs/parameters.md"), generateParameterDocs())
        << "run: build/celview parameters > docs/parameters.md";
}

}  // namespace
}  // namespace celview::test
