#pragma once

#include "render/screen_tile_mask.h"
#include "render/software/bins.h"

namespace celview {

/// A CPU visibility rasterizer. llvmpipe shades every 4x4 block that a triangle overlaps, even if the triangle is thin
/// or occluded. For dense meshes it is much faster to resolve visibility here and shade each pixel once.
class Rasterizer {
public:
    /// Removes from `draws`, and returns, the supported draws whose material has fewer than `maxPixelsPerTriangle`
    /// pixels of the view per triangle. Skinned draws are returned with posed vertices.
    static std::vector<DrawCommand> extractDenseDraws(std::vector<DrawCommand>& draws, const RasterInputs& inputs,
                                                      size_t maxPixelsPerTriangle);

    /// The screen tiles in which one material may be visible. One deferred pass shades them.
    struct MaterialCoverage {
        MaterialId materialId;
        ScreenTileMask tileMask;
    };
    /// Writes the `samples` inside any returned coverage. A sample's slot is the 1-based index of its coverage.
    std::vector<MaterialCoverage> rasterizeSamples(std::span<const DrawCommand> draws, const RasterInputs& inputs,
                                                   std::span<SurfaceSample> samples);

    /// Returns the inverse depth of each pixel, bottom row first.
    std::vector<float> rasterizeInverseDepth(std::span<const DrawCommand> draws, const RasterInputs& inputs);

private:
    MeshletCache meshlets_;
};

}  // namespace celview
