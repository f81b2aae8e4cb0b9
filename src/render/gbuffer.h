#pragma once

#include "core/shader_constants.h"
#include "gl/render_target.h"

namespace celview {

/// The G-buffer: the output of the mesh passes and the input of the edge pass. It has a margin of `kMargin` pixels on
/// every side, so that each output pixel has valid neighbors.
class GBuffer {
public:
    static constexpr int kMargin = glsl::GBUFFER_MARGIN;

    /// Resizes the attachments to `size`, which includes the margin, and clears them.
    void reset(ivec2 size, bool withBorderIds, const vec4& clearColor) {
        color_.ensureStorage(size, GL_RGBA8);
        samples_.ensureStorage(size, withBorderIds ? GL_RGBA32UI : GL_RG32UI);
        depth_.ensureStorage(size, GL_DEPTH_COMPONENT32F);
        bindAllAttachments();
        fullTarget_.clear(clearColor);
    }

    void bindAllAttachments() { fullTarget_.bind({&color_, &samples_}, depth_); }
    /// Also binds `extraAttachment`, as the third color attachment.
    void bindAllAttachments(const gl::RenderTexture& extraAttachment) {
        extendedTarget_.bind({&color_, &samples_, &extraAttachment}, depth_);
    }
    void bindColorAndDepth() { colorTarget_.bind({&color_}, depth_); }

    ivec2 size() const { return color_.size(); }
    /// Premultiplied by alpha.
    const gl::RenderTexture& color() const { return color_; }
    /// Packed inverse depth, normal and edge code. shaders/lib/gbuffer.glsl gives the layout.
    const gl::RenderTexture& samples() const { return samples_; }

private:
    gl::RenderTexture color_;
    gl::RenderTexture samples_;
    gl::RenderTexture depth_;
    gl::RenderTarget fullTarget_;
    gl::RenderTarget extendedTarget_;
    gl::RenderTarget colorTarget_;
};

}  // namespace celview
