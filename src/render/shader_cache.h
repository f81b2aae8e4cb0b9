#pragma once

#include <map>

#include "gl/program.h"
#include "io/file_dependencies.h"
#include "io/files.h"
#include "render/shader_variant.h"
#include "scene/material.h"
#include "scene/settings.h"

namespace celview {

/// A program whose uniforms include the parameters: `edge.color` is the vec4 `edge_color`, and a material's
/// `rim.power` is `material_rim_power.x`. Directions are unit vectors.
class ShaderProgram : public gl::Program {
public:
    ShaderProgram(std::string name, gl::ShaderSource vertexSource, gl::ShaderSource fragmentSource);

    const gl::ShaderSource& vertexSource() const { return vertexSource_; }
    const gl::ShaderSource& fragmentSource() const { return fragmentSource_; }

    void setParameters(const Settings& settings) const;
    void setParameters(const Material& material) const;

private:
    template <class Owner>
    using ParameterUniforms = std::vector<std::pair<std::string, const Param<Owner>*>>;

    gl::ShaderSource vertexSource_;
    gl::ShaderSource fragmentSource_;
    ParameterUniforms<Settings> activeSettings_;
    ParameterUniforms<Material> activeMaterialParameters_;
};

/// Compiles each shader variant on first use.
class ShaderCache {
public:
    /// Returns the program for `key`, and makes it current.
    const ShaderProgram& useProgram(const ProgramKey& key);

    /// Discards all programs. From now on, a file in `overrideDirectory` overrides the embedded shader with the same
    /// relative path. An empty path selects the embedded shaders alone. Each override that is probed or read is added
    /// to `recorder`.
    void reload(const fs::path& overrideDirectory, const DependencyRecorder& recorder = {});

    const std::map<ProgramKey, ShaderProgram>& programs() const { return programs_; }

private:
    fs::path overrideDirectory_;
    DependencyRecorder recorder_;
    std::map<ProgramKey, ShaderProgram> programs_;
};

}  // namespace celview
