#pragma once

#include <span>

#include "gl/handle.h"

namespace celview::gl {

/// The format of one vertex attribute within a buffer's elements.
struct VertexAttribute {
    GLuint location = 0;
    GLint componentCount = 0;
    GLenum type = GL_FLOAT;
    bool normalized = false;
    size_t byteOffset = 0;
    /// Whether the shader declares the attribute with an integer type.
    bool isInteger = false;
};

/// The location and stride of vertex attribute data in `buffer`.
struct VertexStream {
    const Buffer& buffer;
    size_t stride = 0;
    size_t firstElement = 0;
    /// The number of consecutive instances that share an element; 0 for one element per vertex.
    uint32_t divisor = 0;
};

/// One instanced draw with 32-bit indices, in the layout of ARB_draw_indirect.
struct IndexedDraw {
    uint32_t indexCount = 0;
    uint32_t instanceCount = 0;
    uint32_t firstIndex = 0;
    uint32_t baseVertex = 0;
    uint32_t baseInstance = 0;
};

/// Binds `vertexArray`, and sources its `attributes` from `stream`.
void setVertexStream(const VertexArray& vertexArray, const VertexStream& stream,
                     std::span<const VertexAttribute> attributes);
/// Sets the index buffer of the bound vertex array.
void setIndexBuffer(const Buffer& indices);

// The next functions draw with the current program, draw state and render target.
void drawTriangles(const VertexArray& vertexArray, size_t vertexCount);
/// Uses the bound vertex array. OpenGL 3.3 has no base instance, so the caller applies `draw.baseInstance`.
void drawIndexed(const IndexedDraw& draw);
/// Uses the bound vertex array, and uploads `draws` to `commandBuffer`. Requires `DeviceCaps::hasMultiDraw`.
void multiDrawIndexed(const Buffer& commandBuffer, std::span<const IndexedDraw> draws);

}  // namespace celview::gl
