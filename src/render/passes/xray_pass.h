#pragma once

#include "render/gbuffer.h"
#include "render/lighting.h"

namespace celview {

/// The inverse depth and the X-ray color of the X-rayed objects.
struct XrayLayer {
    /// Defined only inside `tileTriangles`.
    gl::RenderTexture texture;
    /// Non-overlapping clip-space triangles that cover the objects' screen tiles.
    std::vector<vec2> tileTriangles;
};

/// Draws the X-rayed objects, before all other geometry.
class XrayPass {
public:
    /// Draws into `gbuffer` and into the returned layer, which is valid until the next call. Returns null if no X-rayed
    /// object is in view.
    const XrayLayer* drawObjects(MeshRenderer& meshRenderer, const Lighting& lighting, GBuffer& gbuffer);

private:
    XrayLayer layer_;
};

/// Blends `layer` over the color of `gbuffer` wherever other geometry occludes the X-rayed objects.
void compositeXrayLayer(GpuCache& gpu, const XrayLayer& layer, GBuffer& gbuffer);

}  // namespace celview
