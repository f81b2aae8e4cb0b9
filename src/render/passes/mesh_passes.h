#pragma once

#include "render/gbuffer.h"
#include "render/lighting.h"

namespace celview {

PipelineDesc makeOpaquePipeline(const ResolvedMaterial& resolvedMaterial, const MaterialKey& materialKey,
                                const Settings& settings, const Lighting& lighting, bool withXray = false);

/// Draws toon-shaded surfaces. If `xrayTexture` is set, also writes their X-ray color to that texture.
void drawOpaque(MeshRenderer& meshRenderer, const Lighting& lighting, GBuffer& gbuffer,
                std::span<const DrawCommand> draws, const gl::RenderTexture* xrayTexture = nullptr);

/// Draws inverted-hull outlines.
void drawHulls(MeshRenderer& meshRenderer, GBuffer& gbuffer, std::span<const DrawCommand> draws);

/// Blends transparent surfaces over the color attachment. They write no G-buffer sample, so they have no edges.
void drawTransparent(MeshRenderer& meshRenderer, const Lighting& lighting, GBuffer& gbuffer,
                     std::span<const DrawCommand> draws);

}  // namespace celview
