#include "scene/material.h"

namespace celview {

const ParamTable<Material>& materialTable() {
    using M = Material;
    static const ParamTable<M> table{
        {"color", &M::color, "Multiplies the model's own colour and texture."},
        {"shading", &M::shading, "How light turns into tones.", {.choices = {"smooth", "steps", "ramp", "cel", "unlit"}}},
        {"steps", &M::steps, "The number of bands.", {.min = 1, .max = 30, .when = "shading=steps"}},
        {"toon_effect", &M::toonEffect, "0 is a smooth gradient, 1 is flat bands.",
         {.min = 0, .max = 1, .when = "shading=steps"}},
        {"ramp", &M::ramp,
         "Tones from facing away from the light (0) to facing it (1). An image is read from bottom left to top right.",
         {.when = "shading=ramp"}},
        {"ramp_smooth", &M::rampSmooth, "Blend between the ramp's stops, in place of holding each until the next.",
         {.when = "shading=ramp"}},
        {"threshold", &M::threshold, "Where light turns to shade, as the cosine of the angle to the light.",
         {.min = -1, .max = 1, .when = "shading=cel"}},
        {"softness", &M::softness, "Half the width of the blend from shade to light. 0 is a hard cut.",
         {.min = 0, .max = 1, .when = "shading=cel"}},
        {"shade_color", &M::shadeColor, "The colour of the dark side.", {.when = "shading!=unlit"}},
        {"shade_mode", &M::shadeMode, "Whether the shade colour tints the surface or, as in MToon, takes its place.",
         {.choices = {"multiply", "replace"}, .when = "shading!=unlit"}},
        {"shade_texture", &M::shadeTexture, "Multiplies the shade colour.", {.when = "shade_mode=replace"}},

        {"texture", &M::texture, "An image in place of the model's own texture."},
        {"uv_scale", &M::uvScale, "How often the texture repeats."},
        {"uv_offset", &M::uvOffset, "Moves the texture, after scaling."},
        {"filter", &M::filter, "auto follows the model, and keeps small palettes and pixel art crisp.",
         {.choices = {"auto", "linear", "nearest"}}},
        {"alpha", &M::alpha, "mask cuts out by alpha; blend is see-through.", {.choices = {"opaque", "mask", "blend"}}},
        {"alpha_cutoff", &M::alphaCutoff, "Alpha below this is cut out.", {.min = 0, .max = 1, .when = "alpha=mask"}},
        {"double_sided", &M::doubleSided, "Draw the backs of faces too."},
        {"edge", &M::edge, "Whether the edge pass inks this surface. If not, it also hides the lines behind it."},
        {"snow", &M::snow, "Whether snow settles on this surface."},

        {"rim.color", &M::rimColor, "Light added where the surface turns away from the eye. Black is none."},
        {"rim.power", &M::rimPower, "Higher spreads the rim light further in.", {.min = 0.001, .max = 3}},
        {"emission.color", &M::emissionColor, "Light that the surface gives off, in shade too. Black is none."},
        {"emission.texture", &M::emissionTexture, "Multiplies the emission colour."},
        {"matcap.texture", &M::matcapTexture, "A picture of a lit ball, added by the way that the surface faces the camera."},
        {"matcap.color", &M::matcapColor, "Multiplies the matcap."},

        {"hull.width", &M::hullWidth, "The width of an outline made of pushed-out back faces. 0 is none.",
         {.min = 0, .sliderMax = 0.1, .logarithmic = true}},
        {"hull.color", &M::hullColor, "The outline's colour."},
        {"hull.space", &M::hullSpace,
         "The width's unit. object: the model's, so it grows with scale. view: the world's. clip: the image's height.",
         {.choices = {"object", "view", "clip"}}},

        {"xray.mode", &M::xrayMode, "How an object shows where something hides it. Tiles never do.",
         {.choices = {"off", "add", "blend", "solid"}}},
        {"xray.color", &M::xrayColor, "The X-ray's colour and opacity.", {.when = "xray.mode!=off"}},
        {"xray.power", &M::xrayPower, "Higher spreads the glow further in from the silhouette.",
         {.positive = true, .sliderMax = 5, .when = "xray.mode!=off"}},
        {"xray.brightness", &M::xrayBrightness, "Multiplies the glow.", {.min = 0, .max = 5, .when = "xray.mode!=off"}},
    };
    return table;
}

}  // namespace celview
