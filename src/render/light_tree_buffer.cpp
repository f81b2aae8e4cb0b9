#include "render/light_tree_buffer.h"

#include <algorithm>

#include "core/shader_constants.h"
#include "gl/context.h"
#include "world/light_tree.h"

namespace celview {

void LightTreeBuffer::update(std::vector<PointLight> lights, const dvec3& eye) {
    if (lights == lights_ && eye == eye_) return;
    std::vector<vec4> spheres;
    std::vector<vec4> colors;
    for (const PointLight& light : lights) {
        spheres.emplace_back(light.position - eye, light.range);
        colors.emplace_back(light.color, 0);
    }
    const LightTree tree = buildLightTree(spheres);
    static_assert(sizeof(LightTree::Node) == sizeof(vec4), "a node is one texel");
    const size_t firstIndexTexel = tree.nodes.size() + glsl::TEXELS_PER_LIGHT * lights.size();
    const size_t texelCount = firstIndexTexel + (tree.lightIndices.size() + 3) / 4;
    if (const size_t maxTexelCount = gl::getDeviceCaps().maxBufferTexelCount; texelCount > maxTexelCount) {
        throw LimitError("{} point lights in view need {} buffer texels, which exceeds the driver's limit of {}",
                         lights.size(), texelCount, maxTexelCount);
    }
    texels_.write(texelCount * sizeof(vec4), [&](void* memory) {
        auto* output = static_cast<std::byte*>(memory);
        const auto append = [&](const auto& elements) {
            output = std::ranges::copy(std::as_bytes(std::span(elements)), output).out;
        };
        append(tree.nodes);
        for (size_t i = 0; i < spheres.size(); ++i) append(std::array{spheres[i], colors[i]});
        append(tree.lightIndices);
    });
    firstLightTexel_ = static_cast<int>(tree.nodes.size());
    firstIndexTexel_ = static_cast<int>(firstIndexTexel);
    lights_ = std::move(lights);
    eye_ = eye;
}

void LightTreeBuffer::setUniforms(const gl::Program& program) const {
    program.bindTexture("lightTree", texels_);
    program.setUniform("firstLightTexel", firstLightTexel_);
    program.setUniform("firstIndexTexel", firstIndexTexel_);
}

}  // namespace celview
