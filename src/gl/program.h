#pragma once

#include <span>
#include <string>
#include <unordered_map>

#include "core/math.h"
#include "gl/buffer.h"
#include "gl/shader_source.h"

namespace celview::gl {

/// A linked program. Uniforms are set by name while the program is in use, and uploaded only when they change.
///
/// A name is either *active*, and set; or *declared* but unused in this program, and skipped; or undeclared, which is
/// a bug in the caller, and throws.
class Program {
public:
    /// `declaredUniforms` lists every name that callers may use, and must outlive the program. Error messages are
    /// prefixed with `name`.
    Program(std::string name, const ShaderSource& vertexSource, const ShaderSource& fragmentSource,
            std::span<const std::string> declaredUniforms);

    void use() const;
    bool isUniformActive(std::string_view name) const { return findUniform(name).location >= 0; }

    template <class T>
    void setUniform(std::string_view name, const T& value) const {
        const Uniform* uniform = assignUniform(name);
        if (uniform != nullptr && updateCachedValue(*uniform, getValueBytes(value)))
            uploadUniform(uniform->location, value);
    }

    /// Binds `texture` to the unit of the sampler uniform `name`. If `sampler` is null, the texture's own sampling
    /// parameters apply.
    void bindTexture(std::string_view name, const Texture& texture, const Sampler* sampler = nullptr) const;
    void bindTexture(std::string_view name, const TexelBuffer& buffer) const;
    /// Binds a 32-bit-per-pixel `texture` to the program's only image uniform, as write-only R32UI.
    void bindImage(std::string_view name, const Texture& texture) const;

    /// The active uniforms that have never been set or bound.
    std::vector<std::string> findUnassignedUniforms() const;

private:
    struct Uniform {
        /// Negative if the uniform is inactive.
        GLint location = -1;
        /// Each active sampler has a texture unit of its own.
        int textureUnit = -1;
        mutable bool assigned = false;
        /// The bytes of the last uploaded value.
        mutable std::vector<std::byte> cachedValue{};
    };

    template <class T>
    static std::span<const std::byte> getValueBytes(const T& value) {
        return std::as_bytes(std::span(&value, 1));
    }
    static std::span<const std::byte> getValueBytes(const std::vector<vec4>& values) {
        return std::as_bytes(std::span(values));
    }
    /// Returns whether `bytes` differ from the uniform's current value.
    static bool updateCachedValue(const Uniform& uniform, std::span<const std::byte> bytes);

    void queryActiveUniforms();
    const Uniform& findUniform(std::string_view name) const;
    /// Marks the uniform `name` as assigned. Returns null if the uniform is inactive.
    const Uniform* assignUniform(std::string_view name) const;

    static void uploadUniform(GLint location, int value);
    static void uploadUniform(GLint location, double value);
    static void uploadUniform(GLint location, const ivec2& value);
    static void uploadUniform(GLint location, const vec2& value);
    static void uploadUniform(GLint location, const vec3& value);
    static void uploadUniform(GLint location, const vec4& value);
    static void uploadUniform(GLint location, const mat3& value);
    static void uploadUniform(GLint location, const mat4& value);
    static void uploadUniform(GLint location, std::span<const vec4> values);

    std::string name_;
    Handle<ObjectKind::Program> handle_;
    std::unordered_map<std::string_view, Uniform> uniforms_;
};

void unbindProgram();

}  // namespace celview::gl
