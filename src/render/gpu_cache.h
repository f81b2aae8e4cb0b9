#pragma once

#include <map>

#include "core/error.h"
#include "geometry/mesh.h"
#include "gl/render_target.h"
#include "gl/texture.h"
#include "render/draw_submitter.h"
#include "render/shader_cache.h"
#include "render/software_backend.h"

namespace celview {

/// GPU copies of CPU data. Each copy is uploaded on first use, and freed by `evictExpired` once its source expires.
class GpuCache {
public:
    GpuCache();

    DrawSubmitter& submitter() { return submitter_; }
    const gl::TexelBuffer& getTexelBuffer(const TexelArray& texels);
    const gl::Texture& getTexture(const std::shared_ptr<const Image>& image);
    const gl::Sampler& getSampler(const gl::SamplerDesc& desc);
    ShaderCache& shaders() { return shaders_; }
    /// Null on a GPU.
    SoftwareBackend* softwareBackend() { return softwareBackend_.get(); }

    /// Draws a full-screen triangle with the current program.
    void drawFullscreenTriangle();
    /// Draws a list of triangles whose `vertices` are in clip space, with the current program.
    void drawClipSpaceTriangles(std::span<const vec2> vertices);

    /// Draw statistics since the caller last reset this field.
    FrameStats stats;

    /// `sceneRevision` is `RenderScene::revision`.
    void evictExpired(uint64_t sceneRevision);
    /// Returns and clears the warnings raised since the last call.
    Warnings takeWarnings() { return std::exchange(warnings_, {}); }

private:
    template <class Object>
    using ResourceMap = std::map<std::weak_ptr<const void>, Object, std::owner_less<>>;

    DrawSubmitter submitter_;
    ResourceMap<gl::TexelBuffer> texelBuffers_;
    ResourceMap<gl::Texture> textures_;
    std::map<gl::SamplerDesc, gl::Sampler> samplers_;
    ShaderCache shaders_;
    std::unique_ptr<SoftwareBackend> softwareBackend_;
    gl::VertexArray emptyVertexArray_;
    gl::VertexArray clipSpaceVertexArray_;
    gl::Buffer clipSpaceVertices_;
    Warnings warnings_;
    uint64_t sceneRevision_ = 0;
};

}  // namespace celview
