#include "render/passes/antialias_pass.h"

#include "gl/state.h"

namespace celview {

const gl::RenderTexture& AntialiasPass::draw(GpuCache& gpu, const gl::RenderTexture& aliased) {
    const ShaderProgram& shader = gpu.shaders().useProgram({kFullscreenVertexFile, "passes/antialias.frag"});
    shader.bindTexture("aliasedImage", aliased.texture());
    shader.setUniform("outputTexelSize", 1.0F / vec2(aliased.size()));
    output_.ensureStorage(aliased.size(), GL_RGBA8).bindAsTarget();
    gl::applyDrawState({});
    gpu.drawFullscreenTriangle();
    return output_;
}

}  // namespace celview
