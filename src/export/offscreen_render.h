#pragma once

#include "render/image_tiles.h"
#include "render/renderer.h"

namespace celview {

/// Poses `renderScene` at `frame.time`, renders `frame` offscreen and returns it with straight (not premultiplied)
/// alpha. A large image is rendered in tiles.
Image renderImage(Renderer& renderer, RenderScene& renderScene, const FrameParams& frame,
                  const std::function<void(int finishedCount, int totalCount)>& reportProgress = {},
                  Invalidation invalidation = Invalidation::All);

/// Like `renderImage`, in two steps, so that the device can render the next image during the readback.
class PendingImage {
public:
    PendingImage(Renderer& renderer, RenderScene& renderScene, const FrameParams& frame);

    Image takeImage();

private:
    struct TileReadback {
        ImageTile tile;
        gl::Buffer buffer;
    };

    ivec2 size_;
    std::vector<TileReadback> readbacks_;
};

}  // namespace celview
