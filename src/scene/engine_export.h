#pragma once

#include "scene/material.h"
#include "scene/settings.h"

namespace celview {

// Formats parameters as engine material properties, one per line. docs/engines.md lists the semantic differences.

/// Properties of the classic Unity toon shaders and edge detection effect.
std::string formatUnityProperties(const Settings& settings, const Material& material);

/// Properties of VRMC_materials_mtoon 1.0, with colors in linear space.
std::string formatMtoonProperties(const Material& material);

}  // namespace celview
