#include "gl/draw.h"

#include <cassert>

#include "gl/buffer.h"

namespace celview::gl {

namespace {

const void* toOffsetPointer(size_t byteOffset) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes buffer offsets as pointers.
    return reinterpret_cast<const void*>(byteOffset);
}

}  // namespace

void setVertexStream(const VertexArray& vertexArray, const VertexStream& stream,
                     std::span<const VertexAttribute> attributes) {
    glBindVertexArray(vertexArray.id());
    glBindBuffer(GL_ARRAY_BUFFER, stream.buffer.id());
    const auto stride = static_cast<GLsizei>(stream.stride);
    for (const VertexAttribute& attribute : attributes) {
        const void* offset = toOffsetPointer(stream.firstElement * stream.stride + attribute.byteOffset);
        glEnableVertexAttribArray(attribute.location);
        if (attribute.isInteger) {
            glVertexAttribIPointer(attribute.location, attribute.componentCount, attribute.type, stride, offset);
        } else {
            glVertexAttribPointer(attribute.location, attribute.componentCount, attribute.type,
                                  attribute.normalized ? GL_TRUE : GL_FALSE, stride, offset);
        }
        if (stream.divisor != 0) glVertexAttribDivisor(attribute.location, stream.divisor);
    }
}

void setIndexBuffer(const Buffer& indices) {
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, indices.id());
}

void drawTriangles(const VertexArray& vertexArray, size_t vertexCount) {
    assert(vertexCount % 3 == 0);
    glBindVertexArray(vertexArray.id());
    glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(vertexCount));
}

void drawIndexed(const IndexedDraw& draw) {
    assert(draw.indexCount % 3 == 0);
    glDrawElementsInstancedBaseVertex(GL_TRIANGLES, static_cast<GLsizei>(draw.indexCount), GL_UNSIGNED_INT,
                                      toOffsetPointer(draw.firstIndex * sizeof(uint32_t)),
                                      static_cast<GLsizei>(draw.instanceCount), static_cast<GLint>(draw.baseVertex));
}

void multiDrawIndexed(const Buffer& commandBuffer, std::span<const IndexedDraw> draws) {
    uploadBuffer(commandBuffer, std::as_bytes(draws), GL_STREAM_DRAW);
    glBindBuffer(GL_DRAW_INDIRECT_BUFFER, commandBuffer.id());
    glMultiDrawElementsIndirect(GL_TRIANGLES, GL_UNSIGNED_INT, nullptr, static_cast<GLsizei>(draws.size()), 0);
}

}  // namespace celview::gl
