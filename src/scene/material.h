#pragma once

#include "scene/param.h"

namespace celview {

enum class Shading { Smooth, Steps, Ramp, Cel, Unlit };
enum class ShadeMode { Multiply, Replace };
enum class Filter { Auto, Linear, Nearest };
enum class AlphaMode { Opaque, Mask, Blend };
enum class HullSpace { Object, View, Clip };
enum class Hatch { None, Lines, Dots };
enum class XrayMode { Off, Add, Blend, Solid };

/// The shading parameters of a surface. `getMaterialTable` documents each member.
struct Material {
    Color color = makeRgbColor(0xffffff);
    Shading shading = Shading::Ramp;
    int steps = 4;
    double toonEffect = 1;
    Ramp ramp{{}, {{0, makeRgbColor(0x000000)}, {0.5F, makeRgbColor(0x999999)}, {0.62F, makeRgbColor(0xffffff)}}};
    bool rampSmooth = false;
    double threshold = 0;
    double softness = 0;
    Color shadeColor = makeRgbColor(0x8f88bd);
    ShadeMode shadeMode = ShadeMode::Multiply;
    fs::path shadeTexture;

    fs::path texture;
    dvec2 uvScale{1};
    dvec2 uvOffset{0};
    Filter filter = Filter::Auto;
    AlphaMode alpha = AlphaMode::Opaque;
    double alphaCutoff = 0.5;
    bool doubleSided = false;
    bool faceted = false;
    bool edge = true;
    bool snow = true;
    bool castShadows = true;
    bool receiveShadows = true;
    double shadowGap = 0;

    Color rimColor = makeRgbColor(0x000000);
    double rimPower = 0.3;
    bool rimHard = false;
    Color highlightColor = makeRgbColor(0x000000);
    double highlightSize = 12;
    Hatch hatch = Hatch::None;
    Color hatchColor = makeRgbColor(0x241c33);
    double hatchSpacing = 6;
    Color emissionColor = makeRgbColor(0x000000);
    fs::path emissionTexture;
    Color matcapColor = makeRgbColor(0xffffff);
    fs::path matcapTexture;

    double hullWidth = 0;
    Color hullColor = makeRgbColor(0x241c33);
    double hullTint = 0;
    HullSpace hullSpace = HullSpace::Clip;

    XrayMode xrayMode = XrayMode::Off;
    Color xrayColor = makeRgbColor(0x50c8ff);
    double xrayPower = 1;
    double xrayBrightness = 1;
    double xrayGap = 0;
};

const ParamTable<Material>& getMaterialTable();

}  // namespace celview
