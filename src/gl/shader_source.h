#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace celview::gl {

/// The GLSL text of one stage, assembled from several files, with `#line` directives that identify each line's origin.
class ShaderSource {
public:
    /// `preamble` starts with the `#version` directive.
    explicit ShaderSource(std::string preamble) : text_(std::move(preamble)) {}

    /// Appends `line`, which is line `lineNumber` (1-based) of `fileName`.
    void appendLine(std::string_view line, std::string_view fileName, int lineNumber);

    /// Rewrites the location in each line of the driver's compile `log` as `file:line`.
    std::string resolveLogLocations(std::string_view log) const;

    const std::string& text() const { return text_; }
    /// The files that contributed a line.
    const std::vector<std::string>& fileNames() const { return fileNames_; }

private:
    std::string text_;
    std::vector<std::string> fileNames_;
    int nextEncodedLine_ = 0;
};

}  // namespace celview::gl
