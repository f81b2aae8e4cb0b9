#pragma once

#include <deque>

#include "render/software/bin_rasterizer.h"
#include "world/render_scene.h"

namespace celview {

/// The inputs of software rasterization for one view.
struct RasterInputs {
    const RenderScene& renderScene;
    const DrawList& drawList;
    View view;
    /// The height of the full image, in pixels of `view`.
    int imageHeight;
    /// Set for a shadow map. A `slopeBias` also disables back-face culling. See `DepthParams`.
    std::optional<float> slopeBias{};
};

/// Sorts meshlet instances into the screen bins that they overlap.
class Bins {
public:
    explicit Bins(const RasterInputs& inputs);

    /// `draw` has no skin.
    void add(const DrawCommand& draw, int slot, std::span<const Meshlet> meshlets);

    /// `draw` rasterizes the non-empty bins in parallel, and passes each to this callback with its visible instances.
    using BinCallback = std::function<void(const BinRasterizer&, std::span<const MeshletInstance>)>;
    void draw(const BinCallback& onBinRasterized);

private:
    void addMeshlets(const RasterDraw& rasterDraw, const dmat4& worldFromLocal, std::span<const Meshlet> meshlets,
                     std::span<const TileInstance> tiles, ivec2 originCell);
    void add(const MeshletInstance& instance);

    const RasterInputs& inputs_;
    ivec2 binCount_;
    std::deque<RasterDraw> rasterDraws_;
    /// Row-major.
    std::vector<std::vector<MeshletInstance>> bins_;
};

}  // namespace celview
