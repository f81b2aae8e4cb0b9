#include "export/offscreen_render.h"

#include <cassert>

#include "gl/context.h"

namespace celview {
namespace {

void unpremultiplyAlpha(Image& image) {
    for (u8vec4& pixel : image.pixels) {
        if (pixel.a != 255 && pixel.a != 0)
            pixel = packUnorm8(vec4(vec3(pixel), static_cast<float>(pixel.a * pixel.a) / 255) /
                               static_cast<float>(pixel.a));
    }
}

std::vector<ImageTile> splitIntoRenderTiles(const RenderScene& renderScene, const FrameParams& frame) {
    assert(frame.size.x > 0 && frame.size.y > 0);
    // A tile plus its overlap stays below the driver's maximum texture size.
    const ivec2 maxTileSize(std::min(2560, gl::getDeviceCaps().maxTextureSize / 2 - 16));
    return splitIntoImageTiles(renderScene.scene().settings, frame, maxTileSize);
}

Image allocateImage(ivec2 size) {
    Image image;
    image.size = size;
    image.pixels.resize(static_cast<size_t>(size.x) * size.y);
    return image;
}

/// The position of `tile` in an image, which has a top-left origin.
ivec2 getTileDestination(const ImageTile& tile) {
    return {tile.origin.x, tile.frame.size.y - tile.origin.y - tile.size.y};
}

}  // namespace

Image renderImage(Renderer& renderer, RenderScene& renderScene, const FrameParams& frame,
                  const std::function<void(int finishedCount, int totalCount)>& reportProgress,
                  Invalidation invalidation) {
    renderScene.setTime(frame.time);
    Image image = allocateImage(frame.size);
    const std::vector<ImageTile> tiles = splitIntoRenderTiles(renderScene, frame);
    for (const ImageTile& tile : tiles) {
        renderer.renderAtQuality(renderScene, tile.frame, /*isIdle=*/true, invalidation);
        renderer.output()->readPixels(tile.origin - tile.frame.regionOrigin, tile.size, image,
                                      getTileDestination(tile));
        if (reportProgress) reportProgress(static_cast<int>(&tile - tiles.data()) + 1, static_cast<int>(tiles.size()));
    }
    unpremultiplyAlpha(image);
    return image;
}

PendingImage::PendingImage(Renderer& renderer, RenderScene& renderScene, const FrameParams& frame) : size_(frame.size) {
    renderScene.setTime(frame.time);
    for (const ImageTile& tile : splitIntoRenderTiles(renderScene, frame)) {
        renderer.renderAtQuality(renderScene, tile.frame, /*isIdle=*/true);
        readbacks_.push_back({tile, {}});
        renderer.output()->startReadback(tile.origin - tile.frame.regionOrigin, tile.size, readbacks_.back().buffer);
    }
}

Image PendingImage::takeImage() {
    Image image = allocateImage(size_);
    for (const auto& [tile, buffer] : std::exchange(readbacks_, {}))
        gl::finishReadback(buffer, tile.size, image, getTileDestination(tile));
    unpremultiplyAlpha(image);
    return image;
}

}  // namespace celview
