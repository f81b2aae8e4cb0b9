#pragma once

#include "gl/shader_source.h"
#include "io/file_dependencies.h"
#include "io/files.h"

namespace celview {

/// Builds the source of one stage: `preamble`, followed by `fileName` with each `#include "file"` expanded at its first
/// occurrence. A file in `overrideDirectory`, unless that is empty, overrides the embedded one with the same path.
gl::ShaderSource preprocessShader(std::string preamble, std::string_view fileName, const fs::path& overrideDirectory,
                                  const DependencyRecorder& recorder);

/// The names of the uniforms that the embedded shaders declare, in any branch of their conditionals.
std::vector<std::string> listEmbeddedUniforms();

}  // namespace celview
