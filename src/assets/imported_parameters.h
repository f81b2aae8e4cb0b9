#pragma once

#include "assets/model.h"

namespace celview {

/// The parameters of a scene material that model importers set. This module cannot depend on `getMaterialTable`, so a
/// unit test checks each key against that table.
enum class ImportedParameter {
    Alpha,
    AlphaCutoff,
    DoubleSided,
    EmissionColor,
    Faceted,
    HullColor,
    HullSpace,
    HullTint,
    HullWidth,
    MatcapColor,
    RimColor,
    RimPower,
    ShadeColor,
    ShadeMode,
    Shading,
    ShadowsCast,
    ShadowsGap,
    Softness,
    Threshold,
    Count,
};

/// Returns the key path of `parameter` in a scene material.
KeyPath getImportedParameterKey(ImportedParameter parameter);

/// Sets `parameter` in `material.toon`.
void setImportedParameter(ModelMaterial& material, ImportedParameter parameter, Json value);

/// Sets a color `parameter` to `srgb`, clamped to [0, 1].
void setImportedColor(ModelMaterial& material, ImportedParameter parameter, const vec3& srgb);

}  // namespace celview
