#pragma once

// The scene and the test values of parameter_test.cpp.

#include <map>
#include <string_view>
#include <vector>

namespace celview::test {

/// The material "subject" is used by an object and by tiles, which have separate caches. Both cast shadows on the
/// floor.
inline constexpr std::string_view kParameterScene = R"({
    "edge": {"reference_height": 0}, "light": {"direction": [0.6, -0.7, -0.3]}, "quality": {"antialias": "fast"},
    "materials": {"subject": {"color": "#d08060"}, "green": {"color": "#40c040"}},
    "tiles": {".": {"model": "builtin:cube"}, "#": {"model": "builtin:cube", "material": "subject", "scale": 0.6},
              "?": {"model": "builtin:wedge", "scale": 0.5, "random_turn": true}},
    "map": {"origin": [-2, -0.5, -1.5],
            "layers": [{"rows": [".....", ".....", ".....", "....."]},
                       {"name": "upper", "level": 1, "rows": ["#  ??", "    ?", "", "#"]}]},
    "objects": {"ball": {"model": "builtin:sphere", "material": "subject", "position": [-0.6, 0.9, 0], "scale": 1.5},
                "prop": {"model": "prop.glb", "position": [0.5, 0.2, 1]}},
    "cameras": {"main": {"position": [1, 3.5, 4.5], "target": [0, 0.3, 0]}}})";

struct ParameterCase {
    /// Relative to the parameter's owner, as in its table row.
    std::string_view key;
    /// The JSON value to edit to.
    std::string_view value;
    /// A merge patch for the parameter's owner that makes the parameter take effect.
    std::string_view ownerPatch = "{}";
    /// Like `ownerPatch`, but applied to the document.
    std::string_view scenePatch = "{}";
};

inline constexpr std::string_view kSnow = R"({"snow": {"level": 0.4, "border": {"color": "#00f"}}})";
inline constexpr std::string_view kFog = R"({"fog": {"end": 10}})";

inline const std::vector<ParameterCase> kSettingsCases{
    {"edge.color", R"("#f00")"},
    {"edge.sample_distance", "3"},
    {"edge.sensitivity", "0"},
    {"edge.normal_sensitivity", "0"},
    {"edge.enabled", "false"},
    {"edge.depth", R"("raw")"},
    {"edge.declutter", "1"},
    {"edge.borders", R"("tile")"},
    {"edge.tint", "1"},
    {"edge.wobble", "3"},
    {"edge.seed", "7", R"({"edge": {"wobble": 3}})"},
    {"edge.reference_height", "48"},
    {"light.direction", "[-0.5, -1, -0.2]"},
    {"light.color", R"("#f80")"},
    {"light.ambient", R"("#404040")"},
    {"light.shadows", "false"},
    {"snow.level", "0.5"},
    {"snow.color", R"("#ff0")", kSnow},
    {"snow.direction", "[1, 1, 0]", kSnow},
    {"snow.border.color", R"("#f00")", kSnow},
    {"snow.border.scale", "1", kSnow},
    {"fog.end", "10"},
    {"fog.start", "5", kFog},
    {"fog.color", R"("#f00")", kFog},
    {"grade.saturation", "0"},
    {"grade.wash", R"("#0000ff80")"},
    {"grade.hull", R"("#0f0")", R"({"materials": {"subject": {"hull": {"width": 0.03}}}})"},
    {"background", R"("#000")"},
    {"quality.antialias", R"("best")"},
};

inline constexpr std::string_view kSteps = R"({"shading": "steps"})";
inline constexpr std::string_view kCel = R"({"shading": "cel"})";
inline constexpr std::string_view kCutout = R"({"texture": "cutout.png", "alpha": "mask"})";
inline constexpr std::string_view kRim = R"({"rim": {"color": "#0ff"}})";
inline constexpr std::string_view kHatch = R"({"hatch": {"pattern": "lines"}})";
inline constexpr std::string_view kHull = R"({"hull": {"width": 0.03}})";
inline constexpr std::string_view kXray = R"({"xray": {"mode": "add"}})";
inline constexpr std::string_view kOccluder =
    R"({"objects": {"wall": {"model": "builtin:cube", "position": [-0.3, 1.6, 1.3], "scale": [1, 1, 0.1]}}})";

inline constexpr std::string_view kShadowCaster =
    R"({"objects": {"roof": {"model": "builtin:cube", "position": [-1.5, 2.2, 0.6], "scale": [1, 0.1, 1]}}})";

/// Texture parameters are tested with alpha testing, so that they change the shadows too.
inline const std::vector<ParameterCase> kMaterialCases{
    {"color", R"("#00f")"},
    {"color", "[1, 1, 1, 0.55]", kCutout},
    {"shading", R"("unlit")"},
    {"steps", "2", kSteps},
    {"toon_effect", "0", kSteps},
    {"ramp", R"([[0, "#000"], [0.8, "#fff"]])"},
    {"ramp_smooth", "true"},
    {"threshold", "0.5", kCel},
    {"softness", "0.5", kCel},
    {"shade_color", R"("#0f0")"},
    {"shade_mode", R"("replace")"},
    {"shade_texture", R"("checker.png")", R"({"shade_mode": "replace"})"},
    {"texture", R"("checker.png")"},
    {"texture", R"("checker.png")", kCutout},
    {"uv_scale", "[3, 2]", R"({"texture": "checker.png"})"},
    {"uv_scale", "[3, 2]", kCutout},
    {"uv_offset", "[0.25, 0.1]", kCutout},
    {"filter", R"("linear")", kCutout},
    {"alpha", R"("mask")", R"({"texture": "cutout.png"})"},
    {"alpha", R"("blend")", kCutout},
    {"alpha_cutoff", "0.9", kCutout},
    {"double_sided", "true", kCutout},
    {"faceted", "true"},
    {"edge", "false"},
    {"snow", "false", "{}", kSnow},
    {"shadows.cast", "false"},
    {"shadows.receive", "false", "{}", kShadowCaster},
    {"shadows.gap", "10", "{}", kShadowCaster},
    {"rim.color", R"("#0ff")"},
    {"rim.power", "2", kRim},
    {"rim.hard", "true", kRim},
    {"highlight.color", R"("#fff")"},
    {"highlight.size", "40", R"({"highlight": {"color": "#fff"}})"},
    {"hatch.pattern", R"("lines")"},
    {"hatch.color", R"("#0f0")", kHatch},
    {"hatch.spacing", "11", kHatch},
    {"emission.color", R"("#008")"},
    {"emission.texture", R"("checker.png")", R"({"emission": {"color": "#888"}})"},
    {"matcap.texture", R"("checker.png")"},
    {"matcap.color", R"("#004")", R"({"matcap": {"texture": "checker.png"}})"},
    {"hull.width", "0.03"},
    {"hull.color", R"("#0f0")", kHull},
    {"hull.tint", "1", kHull},
    {"hull.space", R"("view")", kHull},
    {"xray.mode", R"("add")", "{}", kOccluder},
    {"xray.color", R"("#f00")", kXray, kOccluder},
    {"xray.power", "4", kXray, kOccluder},
    {"xray.gap", "4", kXray, kOccluder},
    {"xray.brightness", "0.2", kXray, kOccluder},
};

inline constexpr std::string_view kPointLight = R"({"light": {"range": 3, "offset": [0, 1, 1]}})";

inline const std::vector<ParameterCase> kPieceCases{
    {"model", R"("builtin:capsule")"},
    {"material", R"("green")"},
    {"parts", R"({"surface": "green"})", R"({"model": "prop.glb"})"},
    {"position", "[0.3, 0.4, 0.2]"},
    {"rotation", "[20, 30, 0]"},
    {"scale", "[0.5, 1.5, 1]"},
    {"light.range", "3", R"({"light": {"offset": [0, 1, 1]}})"},
    {"light.color", R"("#00f")", kPointLight},
    {"light.offset", "[1.5, 0.5, 1]", kPointLight},
};

inline constexpr std::string_view kPath = R"({"path": {"points": [[0.5, 0.2, 1], [-1, 0.2, 1.2], [0, 0.2, 1.5]]}})";

inline const std::vector<ParameterCase> kObjectCases{
    {"visible", "false"},
    {"hide", R"(["root"])"},
    {"clip", R"("move")"},
    {"spin", "30"},
    {"spin", "30", R"({"spin": -30})"},
    {"path.points", "[[0, 0.2, 1], [1, 0.2, 1.2]]"},
    {"path.speed", "0.4", kPath},
    {"path.turn", "true", kPath},
    {"label.text", R"("Other")", R"({"label": {"text": "Label", "size": 0.6}})"},
    {"label.size", "0.9", R"({"label": {"text": "Label", "size": 0.6}})"},
};

inline const std::vector<ParameterCase> kMapCases{
    {"cell", "[1.2, 1, 1]"},    {"origin", "[-1.5, -0.5, -1.5]"},
    {"grid", R"("hex")"},       {"hide", R"(["upper"])"},
    {"tiled", R"("map.tmj")"},  {"seed", "5"},
    {"hide_tiles", R"(["#"])"}, {"top_level", "0"},
};

inline const std::vector<ParameterCase> kCameraCases{
    {"position", "[-2, 3, 4]"},
    {"target", "[1, 0, 0]"},
    {"fov", "25"},
    {"projection", R"("orthographic")"},
    {"height", "3", R"({"projection": "orthographic"})"},
    {"yaw", "30", R"({"position": [0, 6, 0]})"},
    {"near", "5"},
    {"far", "6"},
};

/// The parameters that change no pixel, with the reason, by document key.
inline const std::map<std::string_view, std::string_view> kNonVisualParameters{
    {"quality.exact", "It only disables optimizations that are designed to preserve the image."},
    {"time.scale", "It scales the playback clock. A frame is rendered at an explicit time."},
};

/// The parameters that take effect only when the document is loaded, with the reason, by document key.
inline const std::map<std::string_view, std::string_view> kLoadTimeParameters{
    {"map.tiled", "Cells are read once per load, so that the cost of an edit is independent of the map size."},
};

}  // namespace celview::test
