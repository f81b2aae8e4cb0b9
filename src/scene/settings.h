#pragma once

#include "scene/param.h"

namespace celview {

enum class EdgeDepth { Relative, Raw };
enum class EdgeBorders { None, Object, Kind, Tile, Material };
enum class Antialias { Off, Fast, Best, Auto };

/// The global render settings. `getSettingsTable` documents each member.
struct Settings {
    Color edgeColor = makeRgbColor(0x241c33);
    double edgeSampleDistance = 1;
    double edgeSensitivity = 10;
    double edgeNormalSensitivity = 1;
    bool edgeEnabled = true;
    EdgeDepth edgeDepth = EdgeDepth::Relative;
    double edgeDeclutter = 0.5;
    EdgeBorders edgeBorders = EdgeBorders::None;
    double edgeTint = 0;
    double edgeWobble = 0;
    int edgeSeed = 0;
    double edgeReferenceHeight = 1080;

    Direction lightDirection{{0.4, -0.75, -0.55}};
    Color lightColor = makeRgbColor(0xffffff);
    Color lightAmbient = makeRgbColor(0x000000);
    bool lightShadows = true;

    double snowLevel = 0;
    Color snowColor = makeRgbColor(0xf6faff);
    Direction snowDirection{{0, 1, 0}};

    Color snowBorderColor{0};
    double snowBorderScale = 0.2;

    Color fogColor = makeRgbColor(0xdce8f0);
    double fogStart = 0;
    double fogEnd = 0;
    double gradeSaturation = 1;
    Color gradeWash{1, 1, 1, 0};
    Color gradeHull{0};

    Background background{makeRgbColor(0xa9d3ee), makeRgbColor(0xf4ecdf)};
    double timeScale = 1;
    Antialias antialias = Antialias::Auto;
    bool exact = false;

    /// Output pixels per reference pixel, the unit of pixel-sized parameters.
    double computePixelScale(int imageHeight) const {
        return edgeReferenceHeight > 0 ? imageHeight / edgeReferenceHeight : 1;
    }
    /// Returns the line width in output pixels, at most 250 because the dilation pass stores distances in one byte.
    double computeLineWidth(int imageHeight) const {
        return std::clamp(2 * edgeSampleDistance * computePixelScale(imageHeight), 1.0, 250.0);
    }
    /// The crease edge threshold, in degrees.
    double computeCreaseAngle() const { return 50 / edgeNormalSensitivity; }
    /// Whether edge detection needs an id per tile, which disables merging across tiles.
    bool needsTileBorderIds() const { return edgeBorders == EdgeBorders::Kind || edgeBorders == EdgeBorders::Tile; }
};

const ParamTable<Settings>& getSettingsTable();

}  // namespace celview
