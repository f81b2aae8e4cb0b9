#pragma once

#include "world/render_scene.h"

namespace celview {

/// The points that a camera must contain to frame the scene.
std::vector<dvec3> collectFramingPoints(const RenderScene& renderScene);

/// The camera called `name`. If `name` is empty: the scene's camera, or else one that frames the scene in an image of
/// `size`.
Camera resolveSceneCamera(const RenderScene& renderScene, const std::string& name, ivec2 size);

/// Returns a warning if the image of `camera` contains only the background at every time.
std::optional<std::string> diagnoseEmptyView(const RenderScene& renderScene, const Camera& camera, ivec2 size);

}  // namespace celview
