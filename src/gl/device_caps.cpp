#include "gl/device_caps.h"

#include <cstdlib>

#include <glad/gl.h>

#include "core/error.h"

namespace celview::gl {
namespace {

DeviceProfile selectDeviceProfile(bool isLlvmpipe) {
    const char* variable = std::getenv("CELVIEW_DEVICE_PROFILE");
    const std::string_view requestedProfile = variable != nullptr ? variable : "";
    if (requestedProfile.empty()) return isLlvmpipe ? DeviceProfile::Software : DeviceProfile::Gpu;
    if (requestedProfile == "gpu") return DeviceProfile::Gpu;
    if (requestedProfile == "software") return DeviceProfile::Software;
    throw Error(R"(CELVIEW_DEVICE_PROFILE: invalid value "{}"; expected gpu or software)", requestedProfile);
}

int queryLimit(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

}  // namespace

DeviceCaps queryDeviceCaps() {
    const std::string rendererName = reinterpret_cast<const char*>(glGetString(GL_RENDERER));
    const bool isLlvmpipe = rendererName.starts_with("llvmpipe");
    const DeviceProfile profile = selectDeviceProfile(isLlvmpipe);
    return {.rendererName = rendererName,
            .profile = profile,
            .hasClipControl = GLAD_GL_ARB_clip_control != 0,
            .hasImageStore = GLAD_GL_ARB_shader_image_load_store != 0,
            .hasMultiDraw =
                GLAD_GL_ARB_multi_draw_indirect != 0 && GLAD_GL_ARB_base_instance != 0 && profile == DeviceProfile::Gpu,
            .hasDebugOutput = GLAD_GL_KHR_debug != 0,
            .hasFineDerivatives = isLlvmpipe && profile == DeviceProfile::Software,
            .maxTextureSize = queryLimit(GL_MAX_TEXTURE_SIZE),
            .maxBufferTexelCount = static_cast<size_t>(queryLimit(GL_MAX_TEXTURE_BUFFER_SIZE))};
}

}  // namespace celview::gl
