#include "gl/buffer.h"

#include <algorithm>
#include <cassert>
#include <memory>

#include "gl/errors.h"

namespace celview::gl {

void uploadBuffer(const Buffer& buffer, std::span<const std::byte> bytes, GLenum usage) {
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer.id());
    glBufferData(GL_COPY_WRITE_BUFFER, std::ssize(bytes), bytes.data(), usage);
    uploadedByteCount += bytes.size();
}

void allocateBuffer(const Buffer& buffer, size_t byteCount) {
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer.id());
    glBufferData(GL_COPY_WRITE_BUFFER, static_cast<GLsizeiptr>(byteCount), nullptr, GL_STATIC_DRAW);
    checkErrors();
}

void writeBuffer(const Buffer& buffer, size_t byteOffset, std::span<const std::byte> bytes) {
    glBindBuffer(GL_COPY_WRITE_BUFFER, buffer.id());
    glBufferSubData(GL_COPY_WRITE_BUFFER, static_cast<GLintptr>(byteOffset), std::ssize(bytes), bytes.data());
    uploadedByteCount += bytes.size();
}

void TexelBuffer::write(size_t byteCount, const std::function<void(void*)>& writeTexels) {
    assert(byteCount > 0);
    glBindBuffer(GL_TEXTURE_BUFFER, buffer_.id());
    if (byteCount > capacityBytes_)
        glBufferData(GL_TEXTURE_BUFFER, static_cast<GLsizeiptr>(byteCount), nullptr, GL_STREAM_DRAW);
    void* memory = glMapBuffer(GL_TEXTURE_BUFFER, GL_WRITE_ONLY);
    checkErrors();
    capacityBytes_ = std::max(byteCount, capacityBytes_);
    const std::unique_ptr<void, void (*)(void*)> mapping(memory, [](void*) { glUnmapBuffer(GL_TEXTURE_BUFFER); });
    writeTexels(memory);
    uploadedByteCount += byteCount;
}

void TexelBuffer::bindToUnit(int unit) const {
    // Until the first `write`, `buffer_` names no buffer object.
    if (capacityBytes_ == 0) return;
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_BUFFER, texture_.id());
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32UI, buffer_.id());
}

}  // namespace celview::gl
