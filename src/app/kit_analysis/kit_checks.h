#pragma once

#include "world/render_scene.h"

namespace celview {

/// Returns warnings for pieces that are misaligned with the grid or placed twice with the same transform.
Warnings checkKitPlacement(RenderScene& renderScene);

}  // namespace celview
