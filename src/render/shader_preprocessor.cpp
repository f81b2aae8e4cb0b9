#include "render/shader_preprocessor.h"

#include <set>

#include "core/embedded.h"
#include "core/text.h"

namespace celview {
namespace {

std::string readShaderFile(const std::string& fileName, const fs::path& overrideDirectory,
                           const DependencyRecorder& recorder) {
    static const EmbeddedFiles embeddedFiles = getEmbeddedShaders();
    const bool isOverride = !overrideDirectory.empty() &&
                            (recorder.isFile(overrideDirectory / fileName) || !embeddedFiles.contains(fileName));
    return isOverride ? recorder.readTextFile(overrideDirectory / fileName) : std::string(embeddedFiles.at(fileName));
}

void appendShaderFile(gl::ShaderSource& source, const std::string& fileName, const fs::path& overrideDirectory,
                      const DependencyRecorder& recorder, std::set<std::string>& includedFiles) {
    if (!includedFiles.insert(fileName).second) return;
    int lineNumber = 0;
    for (const std::string& line : splitString(readShaderFile(fileName, overrideDirectory, recorder), '\n')) {
        ++lineNumber;
        const auto tokens = line.starts_with("#include") ? splitString(line, '"') : std::vector<std::string>();
        if (tokens.size() == 3) {
            appendShaderFile(source, tokens[1], overrideDirectory, recorder, includedFiles);
        } else {
            source.appendLine(line, fileName, lineNumber);
        }
    }
}

/// Parses `[qualifiers] uniform TYPE NAME[, NAME...];`, where a name may have an array size.
void appendUniformNames(std::string_view line, std::vector<std::string>& names) {
    std::string_view declaration = line.substr(0, std::min(line.find("//"), line.find(';')));
    while (!declaration.empty() && consumeToken(declaration) != "uniform") continue;
    if (consumeToken(declaration).empty()) return;
    for (const std::string& declarator : splitString(declaration, ','))
        names.emplace_back(trimWhitespace(std::string_view(declarator).substr(0, declarator.find('['))));
}

}  // namespace

gl::ShaderSource preprocessShader(std::string preamble, std::string_view fileName, const fs::path& overrideDirectory,
                                  const DependencyRecorder& recorder) {
    gl::ShaderSource source(std::move(preamble));
    std::set<std::string> includedFiles;
    appendShaderFile(source, std::string(fileName), overrideDirectory, recorder, includedFiles);
    return source;
}

std::vector<std::string> listEmbeddedUniforms() {
    std::vector<std::string> names;
    for (const auto& [fileName, text] : getEmbeddedShaders()) {
        for (const std::string& line : splitString(text, '\n')) appendUniformNames(line, names);
    }
    return names;
}

}  // namespace celview
