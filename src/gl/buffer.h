#pragma once

#include <functional>
#include <span>

#include "gl/handle.h"

namespace celview::gl {

/// Replaces the storage of `buffer` with `bytes`. `usage` is GL_STATIC_DRAW or GL_STREAM_DRAW.
void uploadBuffer(const Buffer& buffer, std::span<const std::byte> bytes, GLenum usage);

/// Replaces the storage of `buffer` with `byteCount` undefined bytes.
void allocateBuffer(const Buffer& buffer, size_t byteCount);
void writeBuffer(const Buffer& buffer, size_t byteOffset, std::span<const std::byte> bytes);

/// An RGBA32UI buffer texture, which the CPU writes through a mapping and a shader reads as a `usamplerBuffer`.
class TexelBuffer {
public:
    /// Maps `byteCount` bytes and passes them to `writeTexels`. Unwritten bytes are undefined.
    void write(size_t byteCount, const std::function<void(void*)>& writeTexels);
    void bindToUnit(int unit) const;

private:
    Buffer buffer_;
    Texture texture_;
    size_t capacityBytes_ = 0;
};

}  // namespace celview::gl
