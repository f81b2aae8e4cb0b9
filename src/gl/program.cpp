#include "gl/program.h"

#include <array>
#include <cassert>

#include "core/error.h"
#include "core/text.h"
#include "gl/texture.h"

namespace celview::gl {
namespace {

using InfoLogBuffer = std::array<char, 4096>;

template <ObjectKind Kind>
void compileAndAttach(GLuint program, const std::string& programName, const ShaderSource& source) {
    const Handle<Kind> shader;
    const char* text = source.text().c_str();
    glShaderSource(shader.id(), 1, &text, nullptr);
    glCompileShader(shader.id());
    GLint compileStatus = 0;
    glGetShaderiv(shader.id(), GL_COMPILE_STATUS, &compileStatus);
    if (compileStatus == 0) {
        InfoLogBuffer log{};
        glGetShaderInfoLog(shader.id(), log.size(), nullptr, log.data());
        throw Error("cannot compile {}: {}", programName, joinLines(source.resolveLogLocations(log.data())));
    }
    glAttachShader(program, shader.id());
}

bool isSamplerType(GLenum type) {
    return type == GL_SAMPLER_2D || type == GL_SAMPLER_2D_SHADOW || type == GL_UNSIGNED_INT_SAMPLER_2D ||
           type == GL_UNSIGNED_INT_SAMPLER_BUFFER;
}

}  // namespace

Program::Program(std::string name, const ShaderSource& vertexSource, const ShaderSource& fragmentSource,
                 std::span<const std::string> declaredUniforms)
    : name_(std::move(name)) {
    const GLuint id = handle_.id();
    compileAndAttach<ObjectKind::VertexShader>(id, name_, vertexSource);
    compileAndAttach<ObjectKind::FragmentShader>(id, name_, fragmentSource);
    glLinkProgram(id);
    GLint linkStatus = 0;
    glGetProgramiv(id, GL_LINK_STATUS, &linkStatus);
    if (linkStatus == 0) {
        InfoLogBuffer log{};
        glGetProgramInfoLog(id, log.size(), nullptr, log.data());
        throw Error("cannot link {}: {}", name_, joinLines(log.data()));
    }
    for (const std::string& uniformName : declaredUniforms) uniforms_.emplace(uniformName, Uniform());
    queryActiveUniforms();
}

void Program::queryActiveUniforms() {
    use();
    GLint uniformCount = 0;
    glGetProgramiv(handle_.id(), GL_ACTIVE_UNIFORMS, &uniformCount);
    int lastTextureUnit = kUploadUnit;
    for (GLint i = 0; i < uniformCount; ++i) {
        std::array<char, 256> nameBuffer{};
        GLint arraySize = 0;
        GLenum type = GL_NONE;
        glGetActiveUniform(handle_.id(), i, nameBuffer.size(), nullptr, &arraySize, &type, nameBuffer.data());
        Uniform uniform{.location = glGetUniformLocation(handle_.id(), nameBuffer.data())};
        // Assign a unit even to a sampler that is never bound: samplers of different types must not share a unit.
        if (isSamplerType(type)) {
            uniform.textureUnit = ++lastTextureUnit;
            glUniform1i(uniform.location, uniform.textureUnit);
        }
        const std::string_view name = nameBuffer.data();
        if (const auto entry = uniforms_.find(name.substr(0, name.find('['))); entry != uniforms_.end())
            entry->second = uniform;
    }
}

void Program::use() const {
    glUseProgram(handle_.id());
}

const Program::Uniform& Program::findUniform(std::string_view name) const {
    const auto entry = uniforms_.find(name);
    if (entry != uniforms_.end()) return entry->second;
    throw Error(R"({}: no shader declares the uniform "{}"{})", name_, name,
                formatSuggestion(name, collectKeys(uniforms_)));
}

const Program::Uniform* Program::assignUniform(std::string_view name) const {
    const Uniform& uniform = findUniform(name);
    uniform.assigned = true;
    return uniform.location >= 0 ? &uniform : nullptr;
}

bool Program::updateCachedValue(const Uniform& uniform, std::span<const std::byte> bytes) {
    if (std::ranges::equal(uniform.cachedValue, bytes)) return false;
    uniform.cachedValue.assign(bytes.begin(), bytes.end());
    uploadedByteCount += bytes.size();
    return true;
}

void Program::bindTexture(std::string_view name, const Texture& texture, const Sampler* sampler) const {
    const Uniform* uniform = assignUniform(name);
    if (uniform == nullptr || uniform->textureUnit < 0) return;
    bindTextureToUnit(texture, uniform->textureUnit);
    glBindSampler(uniform->textureUnit, sampler != nullptr ? sampler->id() : 0);
}

void Program::bindTexture(std::string_view name, const TexelBuffer& buffer) const {
    const Uniform* uniform = assignUniform(name);
    if (uniform == nullptr || uniform->textureUnit < 0) return;
    buffer.bindToUnit(uniform->textureUnit);
    glBindSampler(uniform->textureUnit, 0);
}

void Program::bindImage(std::string_view name, const Texture& texture) const {
    // An image uniform defaults to image unit 0.
    if (assignUniform(name) != nullptr) glBindImageTexture(0, texture.id(), 0, GL_FALSE, 0, GL_WRITE_ONLY, GL_R32UI);
}

std::vector<std::string> Program::findUnassignedUniforms() const {
    std::vector<std::string> names;
    for (const auto& [name, uniform] : uniforms_) {
        if (uniform.location >= 0 && !uniform.assigned) names.emplace_back(name);
    }
    return names;
}

void Program::uploadUniform(GLint location, int value) {
    glUniform1i(location, value);
}

void Program::uploadUniform(GLint location, double value) {
    glUniform1f(location, static_cast<float>(value));
}

void Program::uploadUniform(GLint location, const ivec2& value) {
    glUniform2iv(location, 1, &value.x);
}
void Program::uploadUniform(GLint location, const vec2& value) {
    glUniform2fv(location, 1, &value.x);
}

void Program::uploadUniform(GLint location, const vec3& value) {
    glUniform3fv(location, 1, &value.x);
}

void Program::uploadUniform(GLint location, const vec4& value) {
    glUniform4fv(location, 1, &value.x);
}

void Program::uploadUniform(GLint location, const mat3& value) {
    glUniformMatrix3fv(location, 1, GL_FALSE, &value[0].x);
}

void Program::uploadUniform(GLint location, const mat4& value) {
    glUniformMatrix4fv(location, 1, GL_FALSE, &value[0].x);
}

void Program::uploadUniform(GLint location, std::span<const vec4> values) {
    assert(!values.empty());
    glUniform4fv(location, static_cast<GLsizei>(values.size()), &values.front().x);
}

void unbindProgram() {
    glUseProgram(0);
}

}  // namespace celview::gl
