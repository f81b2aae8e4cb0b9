#include "gl/render_target.h"

#include <algorithm>
#include <array>
#include <cassert>

#include "core/error.h"
#include "gl/errors.h"
#include "gl/state.h"
#include "gl/texture.h"

namespace celview::gl {
namespace {

bool isIntegerFormat(GLenum format) {
    return format == GL_RG32UI || format == GL_RGBA32UI;
}

bool isDepthFormat(GLenum format) {
    return format == GL_DEPTH_COMPONENT32F || format == GL_DEPTH_COMPONENT16;
}

/// A format and type that glTexImage2D accepts with the internal format `format`.
std::pair<GLenum, GLenum> getTransferFormat(GLenum format) {
    if (isDepthFormat(format)) return {GL_DEPTH_COMPONENT, GL_FLOAT};
    return {isIntegerFormat(format) ? GL_RGBA_INTEGER : GL_RGBA, GL_UNSIGNED_BYTE};
}

/// `size` and `format` describe the first attachment of the bound framebuffer.
void checkFramebufferComplete(ivec2 size, GLenum format) {
    const GLenum status = glCheckFramebufferStatus(GL_FRAMEBUFFER);
    if (status == GL_FRAMEBUFFER_COMPLETE) return;
    throw Error("incomplete framebuffer of size {}x{} and format {:#x}: status {:#x}, expected GL_FRAMEBUFFER_COMPLETE",
                size.x, size.y, format, status);
}

void clearBoundDepth() {
    applyDrawState({.writeDepth = true});
    constexpr float kFarPlaneDepth = 0;
    glClearBufferfv(GL_DEPTH, 0, &kFarPlaneDepth);
}

void readFromFramebuffer(GLuint framebuffer, ivec2 origin, ivec2 extent, GLenum type, int rowLength, void* pixels) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    glPixelStorei(GL_PACK_ROW_LENGTH, rowLength);
    glReadPixels(origin.x, origin.y, extent.x, extent.y, GL_RGBA, type, pixels);
    checkErrors();
}

}  // namespace

RenderTexture& RenderTexture::ensureStorage(ivec2 size, GLenum format) {
    if (size == size_ && format == format_) return *this;
    assert(format_ == GL_NONE || isDepthFormat(format) == isDepthFormat(format_));
    // If the allocation fails, the texture counts as empty.
    size_ = ivec2(0);
    format_ = GL_NONE;
    const auto [transferFormat, transferType] = getTransferFormat(format);
    bindTextureToUnit(texture_, kUploadUnit);
    glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(format), size.x, size.y, 0, transferFormat, transferType,
                 nullptr);
    for (const GLenum filter : {GL_TEXTURE_MIN_FILTER, GL_TEXTURE_MAG_FILTER})
        glTexParameteri(GL_TEXTURE_2D, filter, GL_NEAREST);
    for (const GLenum wrap : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
        glTexParameteri(GL_TEXTURE_2D, wrap, GL_CLAMP_TO_EDGE);

    const bool isDepth = isDepthFormat(format);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.id());
    glFramebufferTexture(GL_FRAMEBUFFER, isDepth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0, texture_.id(), 0);
    glDrawBuffer(isDepth ? GL_NONE : GL_COLOR_ATTACHMENT0);
    glReadBuffer(isDepth ? GL_NONE : GL_COLOR_ATTACHMENT0);
    checkErrors();
    checkFramebufferComplete(size, format);
    size_ = size;
    format_ = format;
    return *this;
}

bool RenderTexture::containsRectangle(ivec2 origin, ivec2 extent) const {
    return glm::all(glm::greaterThanEqual(origin, ivec2(0))) && glm::all(glm::lessThanEqual(origin + extent, size_));
}

void RenderTexture::bindAsTarget() const {
    bindAsTarget(ivec2(0), size_);
}

void RenderTexture::bindAsTarget(ivec2 origin, ivec2 extent) const {
    assert(format_ != GL_NONE && containsRectangle(origin, extent));
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.id());
    glViewport(origin.x, origin.y, extent.x, extent.y);
}

void RenderTexture::clearDepth() const {
    assert(isDepthFormat(format_));
    bindAsTarget();
    clearBoundDepth();
}

void RenderTexture::uploadTexels(std::span<const vec4> texels) const {
    assert(texels.size() == static_cast<size_t>(size_.x) * size_.y);
    bindTextureToUnit(texture_, kUploadUnit);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, size_.x, size_.y, GL_RGBA, GL_FLOAT, texels.data());
    uploadedByteCount += texels.size_bytes();
}

void RenderTexture::uploadDepths(ivec2 origin, ivec2 extent, std::span<const float> depths) const {
    assert(containsRectangle(origin, extent) && depths.size() == static_cast<size_t>(extent.x) * extent.y);
    bindTextureToUnit(texture_, kUploadUnit);
    glTexSubImage2D(GL_TEXTURE_2D, 0, origin.x, origin.y, extent.x, extent.y, GL_DEPTH_COMPONENT, GL_FLOAT,
                    depths.data());
    uploadedByteCount += depths.size_bytes();
}

void RenderTexture::blitToFramebuffer(GLuint framebuffer, ivec2 origin, ivec2 extent, ivec2 destinationOrigin) const {
    assert(containsRectangle(origin, extent));
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_.id());
    const ivec2 sourceEnd = origin + extent;
    const ivec2 destinationEnd = destinationOrigin + extent;
    glBlitFramebuffer(origin.x, origin.y, sourceEnd.x, sourceEnd.y, destinationOrigin.x, destinationOrigin.y,
                      destinationEnd.x, destinationEnd.y,
                      isDepthFormat(format_) ? GL_DEPTH_BUFFER_BIT : GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

void RenderTexture::blitTo(const RenderTexture& destination, ivec2 origin, ivec2 extent,
                           ivec2 destinationOrigin) const {
    assert(&destination != this && destination.containsRectangle(destinationOrigin, extent));
    blitToFramebuffer(destination.framebuffer_.id(), origin, extent, destinationOrigin);
}

void RenderTexture::blitToWindow(int firstColumn) const {
    const ivec2 origin(std::max(firstColumn, 0), 0);
    if (origin.x < size_.x) blitToFramebuffer(0, origin, size_ - origin, origin);
}

void RenderTexture::readPixels(ivec2 origin, ivec2 extent, Image& image, ivec2 destination) const {
    assert(containsRectangle(origin, extent) && glm::all(glm::lessThanEqual(destination + extent, image.size)));
    readFromFramebuffer(framebuffer_.id(), origin, extent, GL_UNSIGNED_BYTE, image.size.x,
                        &image.at(destination.x, destination.y));
    for (int y = 0; y < extent.y / 2; ++y) {
        u8vec4* row = &image.at(destination.x, destination.y + y);
        std::swap_ranges(row, row + extent.x, &image.at(destination.x, destination.y + extent.y - 1 - y));
    }
}

void RenderTexture::startReadback(ivec2 origin, ivec2 extent, const Buffer& buffer) const {
    assert(containsRectangle(origin, extent));
    glBindBuffer(GL_PIXEL_PACK_BUFFER, buffer.id());
    const std::unique_ptr<const Buffer, void (*)(const Buffer*)> binding(
        &buffer, [](const Buffer*) { glBindBuffer(GL_PIXEL_PACK_BUFFER, 0); });
    glBufferData(GL_PIXEL_PACK_BUFFER, GLsizeiptr{sizeof(u8vec4)} * extent.x * extent.y, nullptr, GL_STREAM_READ);
    readFromFramebuffer(framebuffer_.id(), origin, extent, GL_UNSIGNED_BYTE, extent.x, nullptr);
}

void finishReadback(const Buffer& buffer, ivec2 extent, Image& image, ivec2 destination) {
    assert(glm::all(glm::lessThanEqual(destination + extent, image.size)));
    glBindBuffer(GL_COPY_READ_BUFFER, buffer.id());
    const auto* row = static_cast<const u8vec4*>(glMapBuffer(GL_COPY_READ_BUFFER, GL_READ_ONLY));
    checkErrors();
    for (int y = extent.y; y-- > 0; row += extent.x)
        std::copy_n(row, extent.x, &image.at(destination.x, destination.y + y));
    glUnmapBuffer(GL_COPY_READ_BUFFER);
}

std::vector<vec4> RenderTexture::readFloatPixels() const {
    std::vector<vec4> pixels(static_cast<size_t>(size_.x) * size_.y);
    readFromFramebuffer(framebuffer_.id(), ivec2(0), size_, GL_FLOAT, size_.x, pixels.data());
    return pixels;
}

void RenderTarget::bind(std::initializer_list<const RenderTexture*> colors, const RenderTexture& depth) {
    assert(colors.size() > 0 && isDepthFormat(depth.format()));
    std::vector<Attachment> attachments;
    for (const RenderTexture* color : colors) {
        assert(color->size() == depth.size());
        attachments.push_back({color->texture().id(), color->size(), color->format()});
    }
    attachments.push_back({depth.texture().id(), depth.size(), depth.format()});
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.id());
    glViewport(0, 0, depth.size().x, depth.size().y);
    if (attachments == attachments_) return;

    assert(attachments_.empty() || attachments_.size() == attachments.size());
    std::vector<GLenum> drawBuffers;
    for (GLenum i = 0; i < colors.size(); ++i) {
        drawBuffers.push_back(GL_COLOR_ATTACHMENT0 + i);
        glFramebufferTexture(GL_FRAMEBUFFER, drawBuffers.back(), attachments[i].textureId, 0);
    }
    glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, depth.texture().id(), 0);
    glDrawBuffers(static_cast<GLsizei>(drawBuffers.size()), drawBuffers.data());
    checkFramebufferComplete(attachments[0].size, attachments[0].format);
    attachments_ = std::move(attachments);
}

void RenderTarget::clear(const vec4& color) const {
    assert(!attachments_.empty());
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.id());
    clearBoundDepth();
    for (GLint i = 0; i + 1 < std::ssize(attachments_); ++i) {
        if (isIntegerFormat(attachments_[i].format)) {
            glClearBufferuiv(GL_COLOR, i, std::array<GLuint, 4>{}.data());
        } else {
            glClearBufferfv(GL_COLOR, i, &color.x);
        }
    }
}

void bindWindowFramebuffer() {
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

u8vec4 readWindowPixel(ivec2 pixel) {
    u8vec4 color(0);
    readFromFramebuffer(0, pixel, ivec2(1), GL_UNSIGNED_BYTE, 1, &color);
    return color;
}

void insertImageStoreBarrier() {
    glMemoryBarrier(GL_FRAMEBUFFER_BARRIER_BIT | GL_TEXTURE_FETCH_BARRIER_BIT);
}

}  // namespace celview::gl
