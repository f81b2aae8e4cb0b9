#pragma once

#include <memory>
#include <vector>

#include "gl/device_caps.h"
#include "gl/render_target.h"
#include "world/draw_list.h"

namespace celview {

class GBuffer;
class Lighting;
class MeshRenderer;

/// The optimizations that exist only for llvmpipe. This is the renderer's only interface to render/software.
class SoftwareBackend {
public:
    virtual ~SoftwareBackend() = default;

    /// Renders the dense meshes among `draws` into `gbuffer`, and returns the other draws.
    virtual std::vector<DrawCommand> rasterizeDenseSurfaces(MeshRenderer& meshRenderer, const Lighting& lighting,
                                                            GBuffer& gbuffer, std::vector<DrawCommand> draws) = 0;

    /// Replaces the cascade at `origin` of `atlas` with the depth of the dense meshes among `draws`, if there are any,
    /// and removes them from `draws`. See `gl::DrawState::slopeBias`.
    virtual void rasterizeDenseCasters(MeshRenderer& meshRenderer, float slopeBias, const gl::RenderTexture& atlas,
                                       ivec2 origin, std::vector<DrawCommand>& draws) = 0;

    /// Called after each draw call of a mesh.
    virtual void notifyTrianglesSubmitted(size_t triangleCount) = 0;
};

/// Returns null unless `caps` has the software profile and the build has CELVIEW_SOFTWARE_BACKEND enabled.
std::unique_ptr<SoftwareBackend> createSoftwareBackend(const gl::DeviceCaps& caps);

}  // namespace celview
