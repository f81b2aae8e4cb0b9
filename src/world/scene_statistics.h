#pragma once

#include "world/render_scene.h"

namespace celview {

/// The number of tiles in the visible layers.
size_t countSceneTiles(const RenderScene& renderScene);
/// The number of visible triangles before culling and merging.
size_t countSceneTriangles(const RenderScene& renderScene);

}  // namespace celview
