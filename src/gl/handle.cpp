#include "gl/handle.h"

namespace celview::gl {

GLuint createObject(ObjectKind kind) {
    ++liveObjectCount;
    GLuint id = 0;
    switch (kind) {
        case ObjectKind::Buffer:
            glGenBuffers(1, &id);
            break;
        case ObjectKind::Texture:
            glGenTextures(1, &id);
            break;
        case ObjectKind::Sampler:
            glGenSamplers(1, &id);
            break;
        case ObjectKind::Framebuffer:
            glGenFramebuffers(1, &id);
            break;
        case ObjectKind::VertexArray:
            glGenVertexArrays(1, &id);
            break;
        case ObjectKind::Query:
            glGenQueries(1, &id);
            break;
        case ObjectKind::Program:
            return glCreateProgram();
        case ObjectKind::VertexShader:
            return glCreateShader(GL_VERTEX_SHADER);
        case ObjectKind::FragmentShader:
            return glCreateShader(GL_FRAGMENT_SHADER);
    }
    return id;
}

void destroyObject(ObjectKind kind, GLuint id) {
    --liveObjectCount;
    switch (kind) {
        case ObjectKind::Buffer:
            return glDeleteBuffers(1, &id);
        case ObjectKind::Texture:
            return glDeleteTextures(1, &id);
        case ObjectKind::Sampler:
            return glDeleteSamplers(1, &id);
        case ObjectKind::Framebuffer:
            return glDeleteFramebuffers(1, &id);
        case ObjectKind::VertexArray:
            return glDeleteVertexArrays(1, &id);
        case ObjectKind::Query:
            return glDeleteQueries(1, &id);
        case ObjectKind::Program:
            return glDeleteProgram(id);
        case ObjectKind::VertexShader:
        case ObjectKind::FragmentShader:
            return glDeleteShader(id);
    }
}

}  // namespace celview::gl
