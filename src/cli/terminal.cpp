#include "cli/terminal.h"

#include <cerrno>
#include <cstring>

#include "core/text.h"
#include "platform/platform.h"

namespace celview {
namespace {

/// The only function that writes to stdout or stderr. `prefix` and `suffix` must be literals.
void writeEscaped(std::FILE* stream, const char* prefix, std::string_view text, const char* suffix) {
    std::fputs((prefix + escapeControlCharacters(text) + suffix).c_str(), stream);
}

}  // namespace

void printResult(std::string_view line) {
    writeEscaped(stdout, "", line, "\n");
}

void printDocument(std::string_view text) {
    if (text.ends_with('\n')) text.remove_suffix(1);
    for (const std::string& line : splitString(text, '\n')) printResult(line);
}

void flushResults() {
    if (std::fflush(stdout) != 0) throw Error("cannot write to standard output: {}", std::strerror(errno));
    if (std::ferror(stdout) != 0) throw Error("cannot write to standard output: an earlier write failed");
}

void printMessage(std::string_view message) {
    writeEscaped(stderr, "celview: ", message, "\n");
}

void printStatus(std::string_view status) {
    writeEscaped(stderr, "\r\033[K", status, "");
}

void printWarnings(const Warnings& warnings) {
    for (const std::string& warning : warnings) printMessage("warning: " + warning);
}

void printProgress(std::string_view itemName, int finishedCount, int totalCount) {
    if (isStderrTerminal())
        writeEscaped(stderr, "\r", fmt::format("{} {} of {}", itemName, finishedCount, totalCount),
                     finishedCount == totalCount ? "\n" : "");
}

void checkExtension(const fs::path& output, const std::string& extension) {
    if (output.has_extension() && !getLowercaseExtension(output).starts_with(extension.substr(0, 4)))
        throw Error("{}: expected --output to have the extension {}", output.string(), extension);
}

}  // namespace celview
