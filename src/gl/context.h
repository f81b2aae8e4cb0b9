#pragma once

#include <glad/gl.h>

#include "gl/device_caps.h"
#include "platform/headless_egl_context.h"

namespace celview::gl {

/// Loads the entry points of the current context through `loader`, queries its `DeviceCaps`, and sets the clip control
/// convention. If CELVIEW_GL_DEBUG is 1, enables debug output.
void initializeContext(GLADloadfunc loader);

/// The capabilities of the context that was last initialized.
const DeviceCaps& getDeviceCaps();

// With `DeviceProfile::Gpu`, neither `flushCommands` nor `finishCommands` is called during a frame.
void flushCommands();
/// Waits until all submitted commands have completed.
void finishCommands();

/// A headless context whose entry points are loaded.
class HeadlessContext {
public:
    HeadlessContext() { initializeContext(HeadlessEglContext::findEntryPoint); }

private:
    HeadlessEglContext eglContext_;
};

}  // namespace celview::gl
