#pragma once

#include "gl/state.h"
#include "render/frame_params.h"
#include "render/gpu_cache.h"
#include "world/draw_list.h"
#include "world/render_scene.h"

namespace celview {

/// The shaders and draw state with which a pass draws one material.
struct PipelineDesc {
    /// `MeshRenderer` adds the macros that all mesh passes derive from the material and the view.
    ProgramKey program;
    /// `mirrored` is set for each draw.
    gl::DrawState state;
    /// If false, only alpha is read, so an opaque material needs no base texture.
    bool readsColor = true;
};

/// Binds state and issues the draw calls of one draw list from one view. Passes select only each material's pipeline.
class MeshRenderer {
public:
    /// Returns nullopt to skip the material.
    using PipelineSelector = std::function<std::optional<PipelineDesc>(const ResolvedMaterial&, const MaterialKey&)>;
    /// Sets the pass-specific uniforms.
    using UniformSetter = std::function<void(const ShaderProgram&)>;

    struct Inputs {
        const RenderScene& renderScene;
        const DrawList& drawList;
        View view;
        /// The height of the full image in pixels; `view` may cover only a region of it.
        int imageHeight;
    };

    MeshRenderer(GpuCache& gpu, const Inputs& inputs);

    GpuCache& gpu() { return gpu_; }
    const Inputs& inputs() const { return inputs_; }
    const Settings& settings() const { return inputs_.renderScene.scene().settings; }
    const MaterialTable& materials() const { return inputs_.renderScene.materials(); }

    /// Draws to the bound render target.
    void submitDraws(std::span<const DrawCommand> draws, const PipelineSelector& selectPipeline,
                     const UniformSetter& setPassUniforms = {});
    /// Binds the program, and sets all uniforms except the instance uniforms.
    const ShaderProgram& bindPipeline(const MaterialKey& materialKey, PipelineDesc pipeline);

private:
    void bindMaterialTextures(const ShaderProgram& shader, const ResolvedMaterial& resolvedMaterial);
    void setViewUniforms(const ShaderProgram& shader) const;
    void setInstanceUniforms(const ShaderProgram& shader, const DrawCommand& draw);

    GpuCache& gpu_;
    Inputs inputs_;
    dmat4 clipFromWorld_;
};

}  // namespace celview
