#pragma once

#include <memory>

#include "io/sprite.h"
#include "scene/param.h"

namespace celview {

/// A model reference with its materials and transform, in a tile or an object.
struct Piece {
    fs::path model;
    std::string material;
    StringMap parts;
    dvec3 position{0};
    Rotation rotation;
    Scale scale;
    double lightRange = 0;
    Color lightColor = makeRgbColor(0xffd9a0);
    dvec3 lightOffset{0};

    /// The document key that defines this piece, for messages.
    KeyPath key;

    /// If non-null, `sprite` is drawn instead of `model`.
    std::shared_ptr<const Sprite> sprite;
    /// The transform within the map cell, applied after the piece's local transform.
    dmat4 cellTransform{1};

    dmat4 computeTransform() const {
        return cellTransform * makeAffineMatrix(rotation.toMatrix() * makeScaleMatrix(scale.factors), position);
    }
};

/// The parameters that an object has in addition to the `Piece` parameters.
struct ObjectProperties {
    bool visible = true;
    StringList hiddenNodes;
    std::string clip;
    double spinSpeed = 0;
    std::vector<dvec3> pathPoints;
    double pathSpeed = 1;
    bool alignToPath = false;
    std::string labelText;
    double labelSize = 0.2;
};

struct Object {
    Piece piece;
    ObjectProperties properties;

    /// Whether `computeTransform` depends on time.
    bool hasMotion() const {
        return properties.spinSpeed != 0 || (properties.pathPoints.size() > 1 && properties.pathSpeed != 0);
    }
    /// The longer of the path's period and the spin's period, in seconds.
    double computePeriod() const;
    dmat4 computeTransform(double seconds) const;
};

const ParamTable<Piece>& getPieceTable();
const ParamTable<ObjectProperties>& getObjectTable();

}  // namespace celview
