#include "platform/headless_egl_context.h"

#include <array>
#include <string_view>
#include <vector>

#include <EGL/egl.h>
#include <EGL/eglext.h>

#include "core/error.h"

namespace celview {
namespace {

/// Lists NVIDIA's EGL devices. Mesa's GPUs are reached through its surfaceless platform instead.
std::vector<EGLDeviceEXT> queryVendorDevices() {
    const auto queryDevices = reinterpret_cast<PFNEGLQUERYDEVICESEXTPROC>(eglGetProcAddress("eglQueryDevicesEXT"));
    const auto queryString =
        reinterpret_cast<PFNEGLQUERYDEVICESTRINGEXTPROC>(eglGetProcAddress("eglQueryDeviceStringEXT"));
    std::vector<EGLDeviceEXT> devices(16);
    EGLint deviceCount = 0;
    if (queryDevices != nullptr && queryString != nullptr)
        queryDevices(static_cast<EGLint>(devices.size()), devices.data(), &deviceCount);
    devices.resize(deviceCount);
    std::erase_if(devices, [&](EGLDeviceEXT device) {
        const char* extensions = queryString(device, EGL_EXTENSIONS);
        return extensions == nullptr || std::string_view(extensions).find("EGL_NV_") == std::string_view::npos;
    });
    return devices;
}

}  // namespace

HeadlessEglContext::HeadlessEglContext() {
    for (EGLDeviceEXT device : queryVendorDevices()) {
        if (createContext(eglGetPlatformDisplay(EGL_PLATFORM_DEVICE_EXT, device, nullptr))) return;
    }
    if (createContext(eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr))) return;
    throw Error(
        "cannot create an OpenGL 3.3 core context on EGL's device or surfaceless platform. Install your GPU's driver, "
        "or for software rendering the packages libegl-mesa0 and libgl1-mesa-dri");
}

bool HeadlessEglContext::createContext(EGLDisplay display) {
    if (display == EGL_NO_DISPLAY || eglInitialize(display, nullptr, nullptr) == EGL_FALSE) return false;
    const std::array<EGLint, 7> attributes{
        EGL_CONTEXT_MAJOR_VERSION,           3,       EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_PROFILE_MASK,
        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
    eglBindAPI(EGL_OPENGL_API);
    context_ = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, attributes.data());
    if (context_ == EGL_NO_CONTEXT || eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context_) == EGL_FALSE) {
        eglTerminate(display);
        return false;
    }
    display_ = display;
    return true;
}

HeadlessEglContext::~HeadlessEglContext() {
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display_, context_);
    eglTerminate(display_);
}

HeadlessEglContext::EntryPoint HeadlessEglContext::findEntryPoint(const char* name) {
    return eglGetProcAddress(name);
}

}  // namespace celview
