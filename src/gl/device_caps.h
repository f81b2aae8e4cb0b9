#pragma once

#include <string>

namespace celview::gl {

/// Selects between the render paths that suit a hardware driver and llvmpipe.
enum class DeviceProfile { Gpu, Software };

/// The driver-dependent capabilities and limits. No other code queries the driver's name, limits or extensions.
struct DeviceCaps {
    std::string rendererName;
    DeviceProfile profile = DeviceProfile::Gpu;
    /// ARB_clip_control: clip-space depth spans [0, 1], which preserves the precision of reversed-Z.
    bool hasClipControl = false;
    /// ARB_shader_image_load_store.
    bool hasImageStore = false;
    /// ARB_multi_draw_indirect and ARB_base_instance, on a GPU. Multi-draw is no faster on llvmpipe.
    bool hasMultiDraw = false;
    /// KHR_debug.
    bool hasDebugOutput = false;
    /// Whether `dFdx` and `dFdy` are computed for each row and column of a 2x2 quad. GLSL 3.30 allows one per quad.
    bool hasFineDerivatives = false;
    /// The maximum width and height of a texture, in pixels.
    int maxTextureSize = 0;
    /// The maximum number of texels that a shader can address in a `TexelBuffer`.
    size_t maxBufferTexelCount = 0;
};

/// Queries the current context. CELVIEW_DEVICE_PROFILE overrides the detected profile; an invalid value throws.
DeviceCaps queryDeviceCaps();

}  // namespace celview::gl
