#include "gl/shader_source.h"

#include <algorithm>
#include <cassert>
#include <charconv>

#include <fmt/format.h>

#include "core/text.h"

namespace celview::gl {
namespace {

/// Mesa omits the source string number of `#line` from semantic errors, so the file is encoded in the line number:
/// (fileIndex + 1) * kLinesPerFile + lineNumber.
constexpr int kLinesPerFile = 10000;

/// Drivers write a location as `0:LINE(COLUMN)` (Mesa), `0(LINE)` (NVIDIA) or `0:LINE` (AMD, Intel, Apple).
std::string resolveLocation(std::string_view message, const std::vector<std::string>& fileNames) {
    const size_t begin = std::min(message.find("0:"), message.find("0("));
    if (begin == std::string_view::npos) return std::string(message);
    size_t encodedLine = 0;
    const char* end = std::from_chars(message.data() + begin + 2, message.data() + message.size(), encodedLine).ptr;
    const size_t fileNumber = encodedLine / kLinesPerFile;
    if (fileNumber == 0 || fileNumber > fileNames.size()) return std::string(message);
    std::string_view suffix = message.substr(end - message.data());
    if (suffix.starts_with(')')) suffix.remove_prefix(1);
    return fmt::format("{}{}:{}{}", message.substr(0, begin), fileNames[fileNumber - 1], encodedLine % kLinesPerFile,
                       suffix);
}

}  // namespace

void ShaderSource::appendLine(std::string_view line, std::string_view fileName, int lineNumber) {
    assert(lineNumber > 0);
    const auto fileIndex = std::ranges::find(fileNames_, fileName) - fileNames_.begin();
    if (fileIndex == std::ssize(fileNames_)) fileNames_.emplace_back(fileName);
    const int encodedLine = static_cast<int>(fileIndex + 1) * kLinesPerFile + lineNumber;
    if (encodedLine != nextEncodedLine_) text_ += fmt::format("#line {}\n", encodedLine);
    text_.append(line).push_back('\n');
    nextEncodedLine_ = encodedLine + 1;
}

std::string ShaderSource::resolveLogLocations(std::string_view log) const {
    std::string resolvedLog;
    for (const std::string& message : splitString(log, '\n'))
        resolvedLog += resolveLocation(message, fileNames_) + '\n';
    return resolvedLog;
}

}  // namespace celview::gl
