#pragma once

#include "render/gpu_cache.h"
#include "world/render_scene.h"

namespace celview {

/// Draws each object's label below it, over the final image. Text is rasterized at its screen size, so it is not
/// resampled.
class LabelPass {
public:
    /// `view` covers the full image, and `target` holds the region at `regionOrigin`.
    void draw(GpuCache& gpu, const RenderScene& renderScene, const View& view, ivec2 regionOrigin,
              const gl::RenderTexture& target);

private:
    /// The previous frame's label images, keyed by text and pixel height.
    std::map<std::pair<std::string, int>, std::shared_ptr<const Image>> images_;
};

}  // namespace celview
