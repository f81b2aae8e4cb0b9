#include "core/text.h"

#include <algorithm>
#include <cassert>
#include <numeric>
#include <utility>

#include <fmt/format.h>
#include <utf8.h>

namespace celview {
namespace {

bool isWhitespace(char c) {
    return c == ' ' || (c >= '\t' && c <= '\r');
}

bool isControlCharacter(int codePoint) {
    return codePoint < 0x20 || (codePoint >= 0x7F && codePoint <= 0x9F) ||
           (codePoint >= 0x202A && codePoint <= 0x202E) || (codePoint >= 0x2066 && codePoint <= 0x2069);
}

/// The Levenshtein distance between the first 64 characters of `a` and `b`, which is enough to rank names.
size_t computeEditDistance(std::string_view a, std::string_view b) {
    constexpr size_t kMaxComparedLength = 64;
    a = a.substr(0, kMaxComparedLength);
    b = b.substr(0, kMaxComparedLength);
    std::vector<size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char character : a) {
        size_t diagonal = row[0]++;
        for (size_t j = 1; j <= b.size(); ++j) {
            const size_t distance = std::min({row[j] + 1, row[j - 1] + 1, diagonal + (character == b[j - 1] ? 0 : 1)});
            diagonal = std::exchange(row[j], distance);
        }
    }
    return row.back();
}

}  // namespace

std::string toLowercase(std::string_view text) {
    std::string result(text);
    for (char& c : result) {
        if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
    }
    return result;
}

std::string_view trimWhitespace(std::string_view text) {
    while (!text.empty() && isWhitespace(text.front())) text.remove_prefix(1);
    while (!text.empty() && isWhitespace(text.back())) text.remove_suffix(1);
    return text;
}

std::vector<std::string> splitString(std::string_view text, char separator) {
    std::vector<std::string> parts(1);
    for (const char c : text) {
        if (c == separator) {
            parts.emplace_back();
        } else {
            parts.back() += c;
        }
    }
    return parts;
}

std::vector<std::string> concatenateLists(std::vector<std::string> first, const std::vector<std::string>& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

std::string_view consumeToken(std::string_view& text) {
    text = trimWhitespace(text);
    const std::string_view token = text.substr(0, std::ranges::find_if(text, isWhitespace) - text.begin());
    text = trimWhitespace(text.substr(token.size()));
    return token;
}

std::string_view consumeCodePoint(std::string_view& text) {
    assert(!text.empty());
    constexpr size_t kMaxSequenceLength = 4;
    size_t length = 1;
    while (length <= kMaxSequenceLength && !isValidUtf8(text.substr(0, length))) ++length;
    const std::string_view bytes = text.substr(0, length > kMaxSequenceLength ? 1 : length);
    text.remove_prefix(bytes.size());
    return bytes;
}

std::string formatSuggestion(std::string_view unknownName, const std::vector<std::string>& validNames) {
    if (validNames.empty()) return "";
    const std::string lowercaseName = toLowercase(unknownName);
    const auto computeDistance = [&](const std::string& name) {
        return computeEditDistance(lowercaseName, toLowercase(name));
    };
    const std::string& nearestName = *std::ranges::min_element(validNames, {}, computeDistance);
    return nearestName.empty() ? "" : fmt::format("; did you mean \"{}\"?", nearestName);
}

int decodeCodePoint(std::string_view bytes) {
    assert(!bytes.empty());
    return isValidUtf8(bytes) ? static_cast<int>(utf8::peek_next(bytes.begin(), bytes.end())) : 0xFFFD;
}

bool isValidUtf8(std::string_view text) {
    return utf8::is_valid(text.begin(), text.end());
}

std::string escapeControlCharacters(std::string_view text) {
    std::string escaped;
    while (!text.empty()) {
        const std::string_view bytes = consumeCodePoint(text);
        if (!isValidUtf8(bytes)) {
            escaped += fmt::format("\\x{:02x}", static_cast<uint8_t>(bytes[0]));
        } else if (const int codePoint = decodeCodePoint(bytes); isControlCharacter(codePoint)) {
            escaped += fmt::format("\\u{:04x}", codePoint);
        } else {
            escaped += bytes;
        }
    }
    return escaped;
}

std::string joinLines(std::string_view text) {
    return fmt::format("{}", fmt::join(splitString(trimWhitespace(text), '\n'), "; "));
}

bool containsIgnoringCase(std::string_view text, std::string_view substring) {
    return toLowercase(text).find(toLowercase(substring)) != std::string::npos;
}

}  // namespace celview
