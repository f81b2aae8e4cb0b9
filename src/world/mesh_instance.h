#pragma once

#include "world/material_table.h"
#include "world/posed_mesh.h"

namespace celview {

/// A scene object with its posed mesh and its world transform.
struct MeshInstance {
    std::string name;
    Object object;
    std::shared_ptr<const PosedMesh> posedMesh;
    dmat4 worldFromModel{1};

    /// The world-space bounds. They are conservative during a clip, which avoids CPU skinning.
    Box computeBounds() const { return posedMesh->bounds().transformBy(worldFromModel); }
    Box computePosedBounds() const { return posedMesh->computeExactBounds().transformBy(worldFromModel); }
    Box computeAnimatedBounds() const;
    bool isDynamic() const { return posedMesh->clip() != nullptr || object.hasMotion(); }
};

/// The clip of `model` that `object` plays, or null if it names none or an unknown one.
const Clip* findClip(const Object& object, const Model& model);
/// One flag for each part and then each instance of `model`: false if the object's `hide` list names its node or an
/// ancestor.
std::vector<bool> computePartVisibility(const Object& object, const Model& model);

}  // namespace celview
