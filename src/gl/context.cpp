#include "gl/context.h"

#include <cassert>
#include <cstdlib>

#include "core/error.h"
#include "gl/errors.h"

namespace celview::gl {
namespace {

DeviceCaps currentDeviceCaps;

}  // namespace

void initializeContext(GLADloadfunc loader) {
    if (gladLoadGL(loader) == 0 || GLAD_GL_VERSION_3_3 == 0)
        throw Error("cannot load the OpenGL entry points: the graphics driver must support OpenGL 3.3 or later");
    currentDeviceCaps = queryDeviceCaps();
    const char* debugVariable = std::getenv("CELVIEW_GL_DEBUG");
    if (currentDeviceCaps.hasDebugOutput && debugVariable != nullptr && std::string_view(debugVariable) == "1")
        enableDebugOutput();
    if (currentDeviceCaps.hasClipControl) glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);
}

const DeviceCaps& getDeviceCaps() {
    assert(currentDeviceCaps.maxTextureSize > 0 && "initializeContext must be called first");
    return currentDeviceCaps;
}

void flushCommands() {
    glFlush();
}

void finishCommands() {
    glFinish();
}

}  // namespace celview::gl
