#pragma once

#include "assets/gltf/materials.h"

namespace celview::gltf {

/// Overrides the glTF values in `materialInfo` with the VRM 1.0 or 0.x MToon properties of material `index`.
void readToonMaterial(MaterialReader& reader, const Json& root, int index, MaterialInfo& materialInfo);

}  // namespace celview::gltf
