#include "render/shader_cache.h"

#include "core/error.h"
#include "gl/context.h"
#include "render/shader_preprocessor.h"

namespace celview {
namespace {

template <class Owner>
auto listParameterUniforms(const ParamTable<Owner>& table, std::string_view prefix) {
    std::vector<std::pair<std::string, const Param<Owner>*>> uniforms;
    for (const Param<Owner>& param : table) {
        if (param.getUniformValue)
            uniforms.emplace_back(fmt::format("{}{}", prefix, fmt::join(param.key, "_")), &param);
    }
    return uniforms;
}

auto listSettingsUniforms() {
    return listParameterUniforms(getSettingsTable(), "");
}

auto listMaterialUniforms() {
    return listParameterUniforms(getMaterialTable(), "material_");
}

std::vector<std::string> listParameterUniformNames() {
    std::vector<std::string> names;
    for (const auto& [name, param] : listSettingsUniforms()) names.push_back(name);
    for (const auto& [name, param] : listMaterialUniforms()) names.push_back(name);
    return names;
}

/// The uniform names that C++ may set, read from the embedded shaders, so an override may omit any declaration.
const std::vector<std::string>& getDeclaredUniforms() {
    static const std::vector<std::string> declaredNames = [] {
        std::vector<std::string> names = listEmbeddedUniforms();
        std::ranges::copy(listParameterUniformNames(), std::back_inserter(names));
        return names;
    }();
    return declaredNames;
}

std::string buildPreamble(std::string_view stageMacro, const ShaderVariant& variant) {
    const gl::DeviceCaps& caps = gl::getDeviceCaps();
    std::string preamble = fmt::format("#version 330 core\n#define {}\n{}", stageMacro, variant.formatDefines());
    if (caps.hasClipControl) preamble += "#define DEPTH_ZERO_TO_ONE\n";
    if (caps.hasFineDerivatives) preamble += "#define FINE_DERIVATIVES\n";
    if (caps.hasImageStore) preamble += "#extension GL_ARB_shader_image_load_store : enable\n";
    // The type of the constants in shaders/shared that are doubles in C++.
    preamble += "#define real float\n";
    for (const std::string& name : listParameterUniformNames()) preamble += fmt::format("uniform vec4 {};\n", name);
    return preamble;
}

}  // namespace

ShaderProgram::ShaderProgram(std::string name, gl::ShaderSource vertexSource, gl::ShaderSource fragmentSource)
    : Program(std::move(name), vertexSource, fragmentSource, getDeclaredUniforms()),
      vertexSource_(std::move(vertexSource)),
      fragmentSource_(std::move(fragmentSource)),
      activeSettings_(listSettingsUniforms()),
      activeMaterialParameters_(listMaterialUniforms()) {
    const auto isInactive = [&](const auto& uniform) { return !isUniformActive(uniform.first); };
    std::erase_if(activeSettings_, isInactive);
    std::erase_if(activeMaterialParameters_, isInactive);
}

void ShaderProgram::setParameters(const Settings& settings) const {
    for (const auto& [name, param] : activeSettings_) setUniform(name, param->getUniformValue(settings));
}

void ShaderProgram::setParameters(const Material& material) const {
    for (const auto& [name, param] : activeMaterialParameters_) setUniform(name, param->getUniformValue(material));
}

const ShaderProgram& ShaderCache::useProgram(const ProgramKey& key) {
    auto entry = programs_.find(key);
    if (entry == programs_.end()) {
        const auto preprocessStage = [&](std::string_view stageMacro, std::string_view fileName) {
            return preprocessShader(buildPreamble(stageMacro, key.variant), fileName, overrideDirectory_, recorder_);
        };
        entry = programs_
                    .try_emplace(key, fmt::format("{} with {}", key.vertexFile, key.fragmentFile),
                                 preprocessStage("VERTEX_STAGE", key.vertexFile),
                                 preprocessStage("FRAGMENT_STAGE", key.fragmentFile))
                    .first;
    }
    entry->second.use();
    return entry->second;
}

void ShaderCache::reload(const fs::path& overrideDirectory, const DependencyRecorder& recorder) {
    recorder_ = recorder;
    overrideDirectory_ = overrideDirectory;
    programs_.clear();
}

}  // namespace celview
