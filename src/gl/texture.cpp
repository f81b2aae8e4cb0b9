#include "gl/texture.h"

#include "gl/context.h"

namespace celview::gl {

void bindTextureToUnit(const Texture& texture, int unit) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(GL_TEXTURE_2D, texture.id());
}

Texture uploadTexture(const Image& image) {
    if (getMaxComponent(image.size) > getDeviceCaps().maxTextureSize) return uploadTexture(generateMipLevel(image));
    Texture texture;
    bindTextureToUnit(texture, kUploadUnit);
    // Mip levels are generated on the CPU: glGenerateMipmap costs llvmpipe 60 ms of internal shader compilation.
    Image mipImage;
    const Image* level = &image;
    for (GLint levelIndex = 0;; ++levelIndex, mipImage = generateMipLevel(*level), level = &mipImage) {
        glTexImage2D(GL_TEXTURE_2D, levelIndex, GL_RGBA8, level->size.x, level->size.y, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                     level->pixels.data());
        uploadedByteCount += std::span(level->pixels).size_bytes();
        if (level->size == ivec2(1)) break;
    }
    return texture;
}

Sampler createSampler(const SamplerDesc& desc) {
    Sampler sampler;
    glSamplerParameteri(sampler.id(), GL_TEXTURE_WRAP_S, desc.wrapS);
    glSamplerParameteri(sampler.id(), GL_TEXTURE_WRAP_T, desc.wrapT);
    glSamplerParameteri(sampler.id(), GL_TEXTURE_MIN_FILTER, desc.minFilter);
    glSamplerParameteri(sampler.id(), GL_TEXTURE_MAG_FILTER, desc.magFilter);
    if (desc.compareFunction != GL_NONE) {
        glSamplerParameteri(sampler.id(), GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
        glSamplerParameteri(sampler.id(), GL_TEXTURE_COMPARE_FUNC, desc.compareFunction);
    }
    return sampler;
}

}  // namespace celview::gl
