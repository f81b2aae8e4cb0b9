#pragma once

#include "core/error.h"
#include "io/files.h"

namespace celview {

// All output uses the functions of this header, which escape control characters, line feeds included.

/// Prints `line` to stdout. A failed write is reported by `flushResults`.
void printResult(std::string_view line);
/// Calls `printResult` for each line of generated `text`, such as the help.
void printDocument(std::string_view text);
/// Flushes stdout, and throws if any write to stdout failed.
void flushResults();

/// Prints `message` to stderr as one line, prefixed with the program name. A failed write is ignored.
void printMessage(std::string_view message);
/// Replaces the current line of stderr, which must be a terminal.
void printStatus(std::string_view status);

void printWarnings(const Warnings& warnings);

/// Updates a progress line if stderr is a terminal, and ends the line when `finishedCount` equals `totalCount`.
void printProgress(std::string_view itemName, int finishedCount, int totalCount);

/// Throws unless `output` has `extension` or, like /dev/stdout, no extension.
void checkExtension(const fs::path& output, const std::string& extension);

}  // namespace celview
