#pragma once

#include "gl/handle.h"
#include "render/edge_diagnostics.h"
#include "viewer/viewer_state.h"

namespace celview {

/// Draws the viewport overlays: shot guides, the selection, notifications and help.
class Overlays {
public:
    struct OverlayInputs {
        /// The render error, or empty.
        const std::string& errorMessage;
        const std::optional<EdgeDiagnostics>& edgeDiagnostics;
        /// The color under the eyedropper.
        std::optional<Color> color;
        bool isOverWipeHandle;
    };

    void draw(ViewerState& state, const OverlayInputs& inputs);

    /// Whether `position` is inside an interactive overlay of the last frame.
    bool isOverClickableRect(const dvec2& position) const;

private:
    void drawWipe(const ViewerState& state);
    void drawBanners(ViewerState& state, const std::string& errorMessage);
    void recordClickableRect();

    std::shared_ptr<const Image> image_;
    std::optional<gl::Texture> texture_;
    std::vector<std::pair<vec2, vec2>> clickableRects_;
};

/// Returns the color of the comparison image at `position`, or nullopt if side B is no image or is not displayed there.
std::optional<Color> sampleComparisonImage(const ViewerState& state, const dvec2& position);

/// Draws the progress of the initial load.
void drawLoadingScreen(const AsyncLoader& loader);

}  // namespace celview
