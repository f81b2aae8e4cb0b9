#include "gl/context.h"
#include "render/software/software_visibility_pass.h"
#include "render/software_backend.h"

namespace celview {
namespace {

class LlvmpipeBackend final : public SoftwareBackend {
public:
    std::vector<DrawCommand> rasterizeDenseSurfaces(MeshRenderer& meshRenderer, const Lighting& lighting,
                                                    GBuffer& gbuffer, std::vector<DrawCommand> draws) override {
        visibilityPass_.draw(rasterizer_, meshRenderer, lighting, gbuffer, draws);
        return draws;
    }

    void rasterizeDenseCasters(MeshRenderer& meshRenderer, float slopeBias, const gl::RenderTexture& atlas,
                               ivec2 origin, std::vector<DrawCommand>& draws) override {
        // Below this many pixels per triangle, the CPU rasterizer is faster than llvmpipe.
        constexpr size_t kMaxPixelsPerTriangle = 120;
        const MeshRenderer::Inputs& inputs = meshRenderer.inputs();
        if (meshRenderer.settings().exact) return;
        const RasterInputs rasterInputs{inputs.renderScene, inputs.drawList, inputs.view, inputs.imageHeight,
                                        slopeBias};
        const std::vector<DrawCommand> denseDraws =
            Rasterizer::extractDenseDraws(draws, rasterInputs, kMaxPixelsPerTriangle);
        if (denseDraws.empty()) return;
        for (const DrawCommand& draw : denseDraws)
            meshRenderer.gpu().stats.softwareShadowTriangleCount += draw.triangleCount();
        atlas.uploadDepths(origin, inputs.view.size, rasterizer_.rasterizeInverseDepth(denseDraws, rasterInputs));
    }

    /// Flushing lets llvmpipe rasterize the queued triangles while it transforms the following ones.
    void notifyTrianglesSubmitted(size_t triangleCount) override {
        constexpr size_t kTrianglesBetweenFlushes = 16000;
        trianglesSinceFlush_ += triangleCount;
        if (trianglesSinceFlush_ <= kTrianglesBetweenFlushes) return;
        gl::flushCommands();
        trianglesSinceFlush_ = 0;
    }

private:
    Rasterizer rasterizer_;
    SoftwareVisibilityPass visibilityPass_;
    size_t trianglesSinceFlush_ = 0;
};

}  // namespace

std::unique_ptr<SoftwareBackend> createSoftwareBackend(const gl::DeviceCaps& caps) {
    if (caps.profile != gl::DeviceProfile::Software) return nullptr;
    return std::make_unique<LlvmpipeBackend>();
}

}  // namespace celview
