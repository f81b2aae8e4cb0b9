#pragma once

#include <utility>

#include <glad/gl.h>

namespace celview::gl {

enum class ObjectKind {
    Buffer,
    Texture,
    Sampler,
    Framebuffer,
    VertexArray,
    Query,
    Program,
    VertexShader,
    FragmentShader
};

GLuint createObject(ObjectKind kind);
void destroyObject(ObjectKind kind, GLuint id);

/// The number of live GL objects owned by handles, for leak tests.
inline size_t liveObjectCount = 0;
/// The bytes sent to buffers, textures and uniforms so far.
inline size_t uploadedByteCount = 0;

/// Move-only owner of a new GL object. The handle must be destroyed before its context.
template <ObjectKind Kind>
class Handle {
public:
    Handle() : id_(createObject(Kind)) {}
    ~Handle() {
        if (id_ != 0) destroyObject(Kind, id_);
    }
    Handle(Handle&& other) noexcept : id_(std::exchange(other.id_, 0)) {}
    Handle& operator=(Handle&& other) noexcept {
        std::swap(id_, other.id_);
        return *this;
    }

    GLuint id() const { return id_; }

private:
    GLuint id_;
};

using Buffer = Handle<ObjectKind::Buffer>;
using Texture = Handle<ObjectKind::Texture>;
using Sampler = Handle<ObjectKind::Sampler>;
using Framebuffer = Handle<ObjectKind::Framebuffer>;
using VertexArray = Handle<ObjectKind::VertexArray>;
using Query = Handle<ObjectKind::Query>;

}  // namespace celview::gl
