#pragma once

#include "render/gpu_cache.h"

namespace celview {

/// Post-process anti-aliasing: blurs the corners of aliased edges.
class AntialiasPass {
public:
    /// The result is valid until the next call.
    const gl::RenderTexture& draw(GpuCache& gpu, const gl::RenderTexture& aliased);

private:
    gl::RenderTexture output_;
};

}  // namespace celview
