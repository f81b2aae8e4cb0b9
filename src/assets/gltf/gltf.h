#pragma once

#include "assets/import_context.h"
#include "assets/model.h"

namespace celview {

/// Imports the default scene of a .gltf, .glb or .vrm file.
Model readGltf(const fs::path& file, ImportContext& context);

}  // namespace celview
