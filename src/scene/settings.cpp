#include "scene/settings.h"

namespace celview {

// NOLINTNEXTLINE(readability-function-size): a table, with no logic.
const ParamTable<Settings>& getSettingsTable() {
    using S = Settings;
    static const ParamTable<S> table{
        {"edge.color", &S::edgeColor, "The edge line color. Its alpha is the line's opacity."},
        {"edge.sample_distance",
         &S::edgeSampleDistance,
         "Line thickness: the sampling radius of edge detection. The line width is twice this value.",
         {.min = 0.5, .max = 10, .unit = "pixels"}},
        {"edge.sensitivity",
         &S::edgeSensitivity,
         "Higher values detect smaller depth discontinuities: 10 detects 1% of the view distance. 0 disables depth "
         "edges.",
         {.min = 0, .max = 1000, .logarithmic = true}},
        {"edge.normal_sensitivity",
         &S::edgeNormalSensitivity,
         "Higher values detect shallower creases: the threshold is 50 degrees divided by this value. 0 disables crease "
         "edges.",
         {.min = 0, .max = 10}},
        {"edge.enabled", &S::edgeEnabled, "Enables edge detection. Hulls are not affected."},
        {"edge.depth",
         &S::edgeDepth,
         "relative compares a depth difference with the surface's slope and distance. raw compares depth buffer "
         "values, as the classic Unity image effect does.",
         {.choices = {"relative", "raw"}}},
        {"edge.declutter",
         &S::edgeDeclutter,
         "Fades the edges of geometry that is small relative to the line width, so that lines do not cover distant "
         "objects. 0 disables it.",
         {.min = 0, .max = 1}},
        {"edge.borders",
         &S::edgeBorders,
         "Also draws edges at the boundaries between objects, tile types (kind), individual tiles or materials.",
         {.choices = {"none", "object", "kind", "tile", "material"}}},
        {"edge.tint",
         &S::edgeTint,
         "Blends the line color toward a darkened color of its surface.",
         {.min = 0, .max = 1}},
        {"edge.wobble",
         &S::edgeWobble,
         "The amplitude of the noise that displaces lines, for a hand-drawn style.",
         {.min = 0, .max = 6, .unit = "pixels"}},
        {"edge.seed",
         &S::edgeSeed,
         "The random seed of the wobble.",
         {.min = 0, .max = 9999, .condition = "edge.wobble!=0"}},
        {"edge.reference_height",
         &S::edgeReferenceHeight,
         "The image height that pixel sizes refer to, so that line weight is independent of resolution. 0 uses output "
         "pixels.",
         {.min = 0, .sliderMax = 4320, .unit = "pixels"}},

        {"light.direction", &S::lightDirection, "The direction in which the directional light (the sun) travels."},
        {"light.color", &S::lightColor, "Multiplies every lit surface. White preserves the models' base colors."},
        {"light.ambient", &S::lightAmbient, "The ambient light, added to every lit surface."},
        {"light.shadows", &S::lightShadows, "Whether the directional light casts shadows."},

        {"snow.level",
         &S::snowLevel,
         "Snow coverage: 0 is none, 0.5 covers all upward-facing surfaces, and 1 covers all surfaces.",
         {.min = 0, .max = 1}},
        {"snow.color", &S::snowColor, "The color of fully lit snow."},
        {"snow.direction", &S::snowDirection,
         "The up vector for snow coverage, opposite to the direction of snowfall."},

        {"snow.border.color", &S::snowBorderColor,
         "The color of a wavy outline along the snow boundary on curved surfaces. An alpha of 0 disables it."},
        {"snow.border.scale",
         &S::snowBorderScale,
         "The border's wavelength, in world units.",
         {.positive = true, .sliderMax = 4}},

        {"fog.end",
         &S::fogEnd,
         "The depth at which fog reaches its maximum opacity. 0 disables fog.",
         {.min = 0, .sliderMax = 1000, .logarithmic = true}},
        {"fog.start",
         &S::fogStart,
         "The depth at which fog begins.",
         {.min = 0, .sliderMax = 1000, .logarithmic = true, .condition = "fog.end!=0"}},
        {"fog.color",
         &S::fogColor,
         "The color that distant surfaces and their edges fade to. Its alpha is the maximum opacity.",
         {.condition = "fog.end!=0"}},
        {"grade.saturation",
         &S::gradeSaturation,
         "The saturation of every base color, before lighting. 0 is grayscale.",
         {.min = 0, .max = 2}},
        {"grade.wash", &S::gradeWash,
         "Blended into every base color by its alpha, before lighting. Near-black colors are preserved."},

        {"grade.hull", &S::gradeHull,
         "Blended into every hull color by its alpha, so that a look can restyle an avatar's authored outlines."},
        {"background", &S::background, "The background: one color, or a gradient from top to bottom."},
        {"time.scale",
         &S::timeScale,
         "The playback speed in the viewer and in clips (slow motion, bullet time).",
         {.min = 0, .max = 4}},
        {"quality.antialias",
         &S::antialias,
         "best supersamples with 16 samples per pixel; fast is post-process anti-aliasing. auto is best, but fast "
         "while the viewer's camera moves.",
         {.choices = {"off", "fast", "best", "auto"}}},
        {"quality.exact", &S::exact, "Draws every authored triangle, including occluded ones."},
    };
    return table;
}

bool onlyChangesEdges(const KeyPath& key) {
    return key.size() == 2 && key[0] == "edge" && key[1] != "depth" && key[1] != "borders" &&
           key[1] != "reference_height";
}

}  // namespace celview
