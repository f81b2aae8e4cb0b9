#pragma once

#include "gl/program.h"
#include "world/light_culling.h"

namespace celview {

/// Point lights and their `LightTree` on the GPU, in the layout that shaders/lib/point_lights.glsl reads.
class LightTreeBuffer {
public:
    /// Rebuilds only if `lights` or `eye` changed. Throws a LimitError if the driver cannot address the buffer.
    void update(std::vector<PointLight> lights, const dvec3& eye);
    void setUniforms(const gl::Program& program) const;

private:
    std::vector<PointLight> lights_;
    dvec3 eye_{0};
    gl::TexelBuffer texels_;
    int firstLightTexel_ = 0;
    int firstIndexTexel_ = 0;
};

}  // namespace celview
