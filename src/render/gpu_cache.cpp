#include "render/gpu_cache.h"

#include <cassert>

#include "core/shader_constants.h"
#include "gl/context.h"
#include "gl/draw.h"

namespace celview {

GpuCache::GpuCache() : softwareBackend_(createSoftwareBackend(gl::getDeviceCaps())) {}

const gl::TexelBuffer& GpuCache::getTexelBuffer(const TexelArray& texels) {
    if (const auto entry = texelBuffers_.find(texels); entry != texelBuffers_.end()) return entry->second;
    if (const size_t maxCount = gl::getDeviceCaps().maxBufferTexelCount; texels->size() > maxCount) {
        throw Error(
            "the skins or node transforms need {} texels; the driver's limit is {} (GL_MAX_TEXTURE_BUFFER_SIZE)",
            texels->size(), maxCount);
    }
    gl::TexelBuffer buffer;
    buffer.write(std::span(*texels).size_bytes(),
                 [&](void* memory) { std::ranges::copy(*texels, static_cast<glm::uvec4*>(memory)); });
    return texelBuffers_.emplace(texels, std::move(buffer)).first->second;
}

const gl::Texture& GpuCache::getTexture(const std::shared_ptr<const Image>& image) {
    assert(image != nullptr);
    if (const auto entry = textures_.find(image); entry != textures_.end()) return entry->second;
    if (const int maxSize = gl::getDeviceCaps().maxTextureSize; getMaxComponent(image->size) > maxSize) {
        warnings_.push_back(
            fmt::format("texture size {}x{} exceeds the driver's limit of {} pixels per dimension "
                        "(GL_MAX_TEXTURE_SIZE); it is scaled down",
                        image->size.x, image->size.y, maxSize));
    }
    return textures_.emplace(image, gl::uploadTexture(*image)).first->second;
}

const gl::Sampler& GpuCache::getSampler(const gl::SamplerDesc& desc) {
    if (const auto entry = samplers_.find(desc); entry != samplers_.end()) return entry->second;
    return samplers_.emplace(desc, gl::createSampler(desc)).first->second;
}

void GpuCache::drawFullscreenTriangle() {
    ++stats.drawCallCount;
    gl::drawTriangles(emptyVertexArray_, 3);
}

void GpuCache::drawClipSpaceTriangles(std::span<const vec2> vertices) {
    ++stats.drawCallCount;
    constexpr std::array kAttributes{gl::VertexAttribute{.location = ATTRIBUTE_POSITION, .componentCount = 2}};
    gl::uploadBuffer(clipSpaceVertices_, std::as_bytes(vertices), GL_STREAM_DRAW);
    gl::setVertexStream(clipSpaceVertexArray_, {clipSpaceVertices_, sizeof(vec2)}, kAttributes);
    gl::drawTriangles(clipSpaceVertexArray_, vertices.size());
}

void GpuCache::evictExpired(uint64_t sceneRevision) {
    const auto isExpired = [](const auto& entry) { return entry.first.expired(); };
    submitter_.evictExpired(std::exchange(sceneRevision_, sceneRevision) != sceneRevision);
    std::erase_if(texelBuffers_, isExpired);
    std::erase_if(textures_, isExpired);
}

}  // namespace celview
