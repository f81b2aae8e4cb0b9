#pragma once

#include <compare>

#include "core/image.h"
#include "gl/handle.h"

namespace celview::gl {

/// The texture unit on which textures are created and updated. No sampler uniform uses it, so an upload never
/// disturbs the bindings of a draw call.
inline constexpr int kUploadUnit = 0;

void bindTextureToUnit(const Texture& texture, int unit);

/// Uploads `image` with mipmaps. An image that exceeds the driver's size limit is downsampled.
Texture uploadTexture(const Image& image);

struct SamplerDesc {
    GLint wrapS = GL_CLAMP_TO_EDGE;
    GLint wrapT = GL_CLAMP_TO_EDGE;
    GLint minFilter = GL_LINEAR;
    GLint magFilter = GL_LINEAR;
    /// The depth comparison of a shadow sampler, or GL_NONE.
    GLint compareFunction = GL_NONE;

    auto operator<=>(const SamplerDesc&) const = default;
};

Sampler createSampler(const SamplerDesc& desc);

}  // namespace celview::gl
