#pragma once

#include <span>
#include <vector>

#include "core/image.h"
#include "gl/handle.h"

namespace celview::gl {

/// A color or depth texture that passes render to, sampled with nearest filtering. Pixel coordinates have a
/// bottom-left origin.
class RenderTexture {
public:
    /// `format` is a sized internal format. The contents are undefined if `size` or `format` changed. Throws if the
    /// driver cannot render to `format`.
    RenderTexture& ensureStorage(ivec2 size, GLenum format);

    /// Makes this texture the only attachment that is drawn to, with a full-size viewport.
    void bindAsTarget() const;
    /// Like `bindAsTarget()`, with a viewport of `extent` pixels at `origin`.
    void bindAsTarget(ivec2 origin, ivec2 extent) const;
    /// Clears a depth texture to the far plane.
    void clearDepth() const;

    /// Replaces the contents of an RGBA float texture.
    void uploadTexels(std::span<const vec4> texels) const;
    /// Replaces `extent` pixels at `origin` of a depth texture.
    void uploadDepths(ivec2 origin, ivec2 extent, std::span<const float> depths) const;

    /// Copies `extent` pixels at `origin` to `destinationOrigin` of `destination`.
    void blitTo(const RenderTexture& destination, ivec2 origin, ivec2 extent, ivec2 destinationOrigin = ivec2(0)) const;
    /// Copies the pixels from `firstColumn` rightwards to the same position in the window.
    void blitToWindow(int firstColumn) const;

    /// Reads `extent` pixels at `origin` into `image` at `destination`, which has a top-left origin.
    void readPixels(ivec2 origin, ivec2 extent, Image& image, ivec2 destination) const;
    /// Starts copying `extent` pixels at `origin` to `buffer`, and returns without waiting for the device.
    void startReadback(ivec2 origin, ivec2 extent, const Buffer& buffer) const;
    /// Reads all pixels, bottom row first.
    std::vector<vec4> readFloatPixels() const;

    const Texture& texture() const { return texture_; }
    ivec2 size() const { return size_; }
    GLenum format() const { return format_; }

private:
    bool containsRectangle(ivec2 origin, ivec2 extent) const;
    void blitToFramebuffer(GLuint framebuffer, ivec2 origin, ivec2 extent, ivec2 destinationOrigin) const;

    Texture texture_;
    Framebuffer framebuffer_;
    ivec2 size_{0};
    GLenum format_ = GL_NONE;
};

/// A framebuffer that draws to several `RenderTexture`s at once.
class RenderTarget {
public:
    /// Attaches `colors` and `depth`, which have equal sizes, and binds the framebuffer with a full-size viewport.
    /// The number of `colors` is the same in every call. Throws if the framebuffer is incomplete.
    void bind(std::initializer_list<const RenderTexture*> colors, const RenderTexture& depth);

    /// Clears depth to the far plane, integer attachments to zero, and other attachments to `color`.
    void clear(const vec4& color) const;

private:
    struct Attachment {
        GLuint textureId;
        ivec2 size;
        GLenum format;
        bool operator==(const Attachment&) const = default;
    };

    Framebuffer framebuffer_;
    /// The color attachments, followed by the depth attachment.
    std::vector<Attachment> attachments_;
};

/// Waits for the `startReadback` of `extent` pixels to `buffer`, and copies them into `image` at `destination`, which
/// has a top-left origin.
void finishReadback(const Buffer& buffer, ivec2 extent, Image& image, ivec2 destination);

void bindWindowFramebuffer();
u8vec4 readWindowPixel(ivec2 pixel);

/// Makes the image stores of earlier draw calls visible to texture fetches and framebuffer operations.
void insertImageStoreBarrier();

}  // namespace celview::gl
