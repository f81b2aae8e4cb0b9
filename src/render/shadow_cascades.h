#pragma once

#include "render/frame_params.h"
#include "world/render_scene.h"

namespace celview {

/// The orthographic views of a shadow map's cascades, finest first. Together they cover all that `frame` can show.
std::vector<View> fitShadowCascades(const RenderScene& renderScene, const FrameParams& frame,
                                    const dvec3& lightDirection);

}  // namespace celview
