#pragma once

// The line syntax that OBJ and MTL share.

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "io/files.h"

namespace celview {

struct Statement {
    std::string_view keyword;
    /// The text after the keyword, without any trailing comment.
    std::string_view arguments;
    size_t line;
    /// The fraction of the text consumed so far, from 0 to 1.
    double fractionRead;
};

/// Calls `visitStatement` for each statement of `text`, with continuation lines joined. A full-line comment is a
/// statement whose keyword starts with `#`. An Error from `visitStatement` is rethrown with `file` and the line number
/// as a prefix.
void forEachStatement(std::string_view text, const fs::path& file,
                      const std::function<void(const Statement&)>& visitStatement);

/// Parses a finite number, which may have a decimal comma.
std::optional<float> parseNumber(std::string_view token);

/// Whether `parseNumber` accepts `token`. tinyobjloader silently reads an invalid number as 0, so this function
/// validates tinyobjloader's input. `token` is converted only if malformed or near the limits of the float range.
bool isFiniteNumber(std::string_view token);

/// Splits the arguments of `statement` into `tokens`, without numeric conversion. Throws if a token is not a finite
/// number or the token count is below `minCount`.
void splitNumericArguments(const Statement& statement, size_t minCount, std::vector<std::string_view>& tokens);

/// Returns `name` without its enclosing double quotes, if any.
std::string stripQuotes(std::string_view name);

}  // namespace celview
