#include "render/passes/label_pass.h"

#include "assets/text_rasterizer.h"
#include "gl/state.h"

namespace celview {
namespace {

/// The bottom left pixel, in the full image, of a label of `size` whose top edge is centered on `anchor`.
dvec2 computeLabelOrigin(const View& view, const dvec3& anchor, const dvec2& size) {
    // A centered label of odd width lies exactly between two pixels. `kRoundingBias` breaks the tie consistently.
    constexpr double kRoundingBias = 1e-6;
    const dvec3 viewPosition = (anchor - view.eye) * view.axes;
    const dvec2 pixel = dvec2(viewPosition) / view.getPixelHeight(viewPosition.z) + dvec2(view.size) / 2.0;
    return glm::floor(pixel - size * dvec2(0.5, 1) + 0.5 + kRoundingBias);
}

}  // namespace

void LabelPass::draw(GpuCache& gpu, const RenderScene& renderScene, const View& view, ivec2 regionOrigin,
                     const gl::RenderTexture& target) {
    constexpr double kMinHeightPixels = 6;
    constexpr double kMaxHeightPixels = 200;
    const auto previousImages = std::exchange(images_, {});
    for (const uint32_t index : renderScene.objectSummary().labelIndices) {
        const MeshInstance& instance = renderScene.instances()[index];
        const ObjectProperties& properties = instance.object.properties;
        const Box bounds = instance.computePosedBounds();
        if (bounds.empty()) continue;
        const double anchorOffset = glm::dot(glm::abs(view.axes[1]), bounds.size()) / 2 + 0.15 * properties.labelSize;
        const dvec3 anchor = bounds.center() - view.axes[1] * anchorOffset;
        const double pixelHeight = view.getPixelHeight(view.computeDepth(anchor));
        const double height = std::min(std::round(properties.labelSize / pixelHeight), kMaxHeightPixels);
        if (pixelHeight <= 0 || height < kMinHeightPixels) continue;
        const dvec2 size(std::ceil(computeLabelAspectRatio(properties.labelText) * height), height);
        const dvec2 labelOrigin = computeLabelOrigin(view, anchor, size) - dvec2(regionOrigin);
        if (getMaxComponent(labelOrigin - dvec2(target.size())) >= 0 || getMaxComponent(-labelOrigin - size) >= 0)
            continue;

        const std::pair key(properties.labelText, static_cast<int>(height));
        std::shared_ptr<const Image>& image = images_[key];
        if (!image)
            image = previousImages.contains(key) ? previousImages.at(key)
                                                 : std::make_shared<Image>(rasterizeLabel(key.first, key.second));
        gl::applyDrawState({.blend = gl::BlendMode::Over});
        const ShaderProgram& shader = gpu.shaders().useProgram({kFullscreenVertexFile, "passes/label.frag"});
        shader.bindTexture("labelTexture", gpu.getTexture(image));
        shader.setUniform("labelOrigin", vec2(labelOrigin));
        const ivec2 viewportOrigin = glm::max(ivec2(labelOrigin), 0);
        const ivec2 viewportSize = glm::min(ivec2(labelOrigin + size), target.size()) - viewportOrigin;
        target.bindAsTarget(viewportOrigin, viewportSize);
        gpu.drawFullscreenTriangle();
    }
}

}  // namespace celview
