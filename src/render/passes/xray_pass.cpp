#include "render/passes/xray_pass.h"

#include "render/passes/mesh_passes.h"
#include "render/screen_tile_mask.h"
#include "world/screen_projection.h"

namespace celview {
namespace {

constexpr std::string_view kScreenTilesVertexFile = "passes/screen_tiles.vert";

std::vector<vec2> buildTileTriangles(const std::vector<Box>& boxes, const View& view) {
    ScreenTileMask tileMask(view.size);
    for (const Box& box : boxes) {
        const ScreenBounds screenBounds = computeScreenBounds(view, box);
        if (!screenBounds.empty()) tileMask.addRectangle(screenBounds.min, screenBounds.max);
    }
    return tileMask.buildTriangles();
}

}  // namespace

const XrayLayer* XrayPass::drawObjects(MeshRenderer& meshRenderer, const Lighting& lighting, GBuffer& gbuffer) {
    const DrawList& list = meshRenderer.inputs().drawList;
    if (list.xrayQueue.surfaces.empty()) return nullptr;
    View gbufferView = meshRenderer.inputs().view;
    gbufferView.size = gbuffer.size();
    layer_.tileTriangles = buildTileTriangles(list.xrayBounds, gbufferView);
    layer_.texture.ensureStorage(gbuffer.size(), GL_RG32UI).bindAsTarget();
    gl::applyDrawState({});
    meshRenderer.gpu().shaders().useProgram({kScreenTilesVertexFile, "passes/xray_clear.frag"});
    meshRenderer.gpu().drawClipSpaceTriangles(layer_.tileTriangles);

    drawOpaque(meshRenderer, lighting, gbuffer, list.xrayQueue.surfaces, &layer_.texture);
    return &layer_;
}

void compositeXrayLayer(GpuCache& gpu, const XrayLayer& layer, GBuffer& gbuffer) {
    if (layer.tileTriangles.empty()) return;
    gbuffer.bindColorAndDepth();
    gl::applyDrawState({.blend = gl::BlendMode::Over});
    const ShaderProgram& shader = gpu.shaders().useProgram({kScreenTilesVertexFile, "passes/xray_composite.frag"});
    shader.bindTexture("gbufferSamples", gbuffer.samples().texture());
    shader.bindTexture("xrayBuffer", layer.texture.texture());
    shader.setUniform("gbufferTexelSize", 1.0F / vec2(gbuffer.size()));
    gpu.drawClipSpaceTriangles(layer.tileTriangles);
}

}  // namespace celview
