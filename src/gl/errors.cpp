#include "gl/errors.h"

#include <utility>

#include <glad/gl.h>

#include "core/error.h"

namespace celview::gl {
namespace {

/// The first message since the last `checkErrors`. The callback cannot throw through the driver.
std::string pendingDebugMessage;

void GLAD_API_PTR recordDebugMessage(GLenum /*source*/, GLenum /*type*/, GLuint /*id*/, GLenum /*severity*/,
                                     GLsizei /*length*/, const GLchar* message, const void* /*userData*/) {
    if (pendingDebugMessage.empty()) pendingDebugMessage = message;
}

}  // namespace

void enableDebugOutput() {
    pendingDebugMessage.clear();
    glDebugMessageCallback(recordDebugMessage, nullptr);
    // Shader compiler messages stay disabled: `Program` reports them.
    glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, nullptr, GL_FALSE);
    for (const GLenum type : {GL_DEBUG_TYPE_ERROR, GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR, GL_DEBUG_TYPE_DEPRECATED_BEHAVIOR,
                              GL_DEBUG_TYPE_PORTABILITY})
        glDebugMessageControl(GL_DEBUG_SOURCE_API, type, GL_DONT_CARE, 0, nullptr, GL_TRUE);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    glEnable(GL_DEBUG_OUTPUT);
}

void checkErrors() {
    const GLenum error = glGetError();
    const std::string debugMessage = std::exchange(pendingDebugMessage, {});
    if (error == GL_OUT_OF_MEMORY)
        throw Error("GL_OUT_OF_MEMORY: the graphics driver ran out of memory; reduce the image size or the scene size");
    if (!debugMessage.empty()) throw Error("OpenGL debug message: {}", debugMessage);
    if (error != GL_NO_ERROR) {
        throw Error(
            "glGetError returned {:#x}, expected GL_NO_ERROR; this is a bug in celview or in the driver. Set "
            "CELVIEW_GL_DEBUG=1 for the driver's message",
            error);
    }
}

}  // namespace celview::gl
