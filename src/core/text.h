#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace celview {

/// Lowercases only the ASCII letters of `text`, independently of the locale.
std::string toLowercase(std::string_view text);

std::string_view trimWhitespace(std::string_view text);

std::vector<std::string> splitString(std::string_view text, char separator);

std::vector<std::string> concatenateLists(std::vector<std::string> first, const std::vector<std::string>& second);

/// Removes the first whitespace-delimited token from `text` and returns it.
std::string_view consumeToken(std::string_view& text);

/// Removes the first code point from non-empty UTF-8 `text` and returns its bytes. Consumes one byte of an invalid
/// sequence.
std::string_view consumeCodePoint(std::string_view& text);

/// Returns the message suffix `; did you mean "x"?` for the entry of `validNames` nearest to `unknownName`, or an empty
/// string if `validNames` is empty.
std::string formatSuggestion(std::string_view unknownName, const std::vector<std::string>& validNames);

template <class Map>
std::vector<std::string> collectKeys(const Map& map) {
    std::vector<std::string> keys;
    keys.reserve(map.size());
    for (const auto& entry : map) keys.emplace_back(entry.first);
    return keys;
}

/// Decodes `bytes` returned by `consumeCodePoint`. Returns U+FFFD for an invalid byte.
int decodeCodePoint(std::string_view bytes);

bool isValidUtf8(std::string_view text);

/// Replaces each control character (C0, DEL, C1 and the bidirectional overrides) with its JSON escape, such as
/// `\u001b`, and each byte that is not valid UTF-8 with an escape such as `\xff`.
std::string escapeControlCharacters(std::string_view text);

/// Returns multi-line `text`, such as another program's log, as one line with "; " separators.
std::string joinLines(std::string_view text);

/// Whether `text` contains `substring`, ignoring ASCII case.
bool containsIgnoringCase(std::string_view text, std::string_view substring);

}  // namespace celview
