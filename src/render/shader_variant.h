#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <string>

namespace celview {

// clang-format off
/// Every macro by which C++ selects a shader variant. docs/architecture.md describes the groups.
#define CELVIEW_SHADER_MACROS(X) \
    /* View and frame */ \
    X(ORTHOGRAPHIC) X(FOG) X(BORDERS) X(TILE_BORDERS) X(SUPERSAMPLED) X(SUPERSAMPLE_FACTOR) X(ANTIALIAS_BANDS) \
    /* Mesh pass */ \
    X(HULL_PASS) X(TRANSPARENT_PASS) X(WRITE_XRAY) X(VERTEX_LIT) X(VERTEX_TOON_COLORS) \
    /* Instances */ \
    X(OBJECTS) X(MESH_TRANSFORM) X(SKINNING) X(MORPH_TARGETS) \
    /* Lighting */ \
    X(SHADOWS) X(SUN_FAR_CASCADES) X(SKY_FAR_CASCADES) X(POINT_LIGHTS) X(LIGHT_TREE) X(SNOW) X(SNOW_BORDER) X(GRADE) \
    /* Material */ \
    X(ALPHA_MASK) X(ALPHA_BLEND) X(DOUBLE_SIDED) X(FACETED) \
    X(SHADING_STEPS) X(SHADING_RAMP) X(SHADING_CEL) X(SHADING_UNLIT) X(RAMP_STOPS) X(RAMP_SMOOTH) X(SHADE_REPLACE) \
    X(RIM) X(HARD_RIM) X(HIGHLIGHT) X(EMISSION) X(HATCH_LINES) X(HATCH_DOTS) \
    X(HULL_OBJECT) X(HULL_VIEW) X(HULL_CLIP) X(XRAY_ADD) X(XRAY_BLEND) X(XRAY_SOLID) \
    /* Textures */ \
    X(BASE_UV_SET) X(SHADE_UV_SET) X(EMISSION_UV_SET) X(HULL_WIDTH_UV_SET) X(MATCAP) \
    /* Edges */ \
    X(DRAW_EDGES) X(RAW_DEPTH) X(HAIRLINE) X(DILATE) X(DECLUTTER) X(USE_EDGE_MASK) X(ANTIALIAS_EDGES) X(TINT) X(WOBBLE) \
    X(VARIABLE_EDGE_COLOR) X(SAMPLE_COUNT) X(SHOW_DEPTH) X(SHOW_NORMALS) X(SHOW_EDGES)
// clang-format on

/// The enumerators have the macros' GLSL names, so that one search finds both.
enum class ShaderMacro {
#define CELVIEW_ENUMERATOR(name) name,
    CELVIEW_SHADER_MACROS(CELVIEW_ENUMERATOR)
#undef CELVIEW_ENUMERATOR
};

inline constexpr std::array kShaderMacroNames{
#define CELVIEW_NAME(name) #name,
    CELVIEW_SHADER_MACROS(CELVIEW_NAME)
#undef CELVIEW_NAME
};

/// The macros of one shader variant. Equal sets compare equal, in whichever order they were defined.
class ShaderVariant {
public:
    /// Defines `macro` as 1 if `enabled`.
    ShaderVariant& setFlag(ShaderMacro macro, bool enabled = true) { return enabled ? setValue(macro, 1) : *this; }
    /// Defines `macro` as `value`, which is in [0, 65534].
    ShaderVariant& setValue(ShaderMacro macro, int value);

    /// One `#define` line for each defined macro.
    std::string formatDefines() const;

    auto operator<=>(const ShaderVariant&) const = default;

private:
    /// Each macro's value plus 1, or 0 if it is undefined.
    std::array<uint16_t, kShaderMacroNames.size()> biasedValues_{};
};

/// Identifies a linked program. The file names are string literals, relative to shaders/.
struct ProgramKey {
    std::string_view vertexFile;
    std::string_view fragmentFile;
    ShaderVariant variant{};

    auto operator<=>(const ProgramKey&) const = default;
};

inline constexpr std::string_view kFullscreenVertexFile = "passes/fullscreen.vert";
inline constexpr std::string_view kMeshVertexFile = "passes/mesh.vert";

}  // namespace celview
