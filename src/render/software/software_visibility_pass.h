#pragma once

#include "render/gbuffer.h"
#include "render/lighting.h"
#include "render/software/rasterizer.h"

namespace celview {

/// On llvmpipe, resolves the visibility of dense meshes with the CPU `Rasterizer`, then applies deferred toon shading.
class SoftwareVisibilityPass {
public:
    /// Removes the rendered draws from `draws`.
    void draw(Rasterizer& rasterizer, MeshRenderer& meshRenderer, const Lighting& lighting, GBuffer& gbuffer,
              std::vector<DrawCommand>& draws);

private:
    gl::TexelBuffer sampleBuffer_;
};

}  // namespace celview
