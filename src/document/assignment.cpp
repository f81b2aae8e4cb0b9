#include "document/assignment.h"

#include <charconv>

#include "core/error.h"
#include "core/text.h"
#include "scene/schema.h"

namespace celview {
namespace {

/// Returns the JSON form of an unquoted number or Boolean. Any other `token` is returned unchanged.
std::string normalizeLiteral(std::string_view token) {
    if (std::string lowercaseToken = toLowercase(token); lowercaseToken == "true" || lowercaseToken == "false")
        return lowercaseToken;
    const std::string_view digits = token.substr(token.starts_with('+') ? 1 : 0);
    double number = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
    return error == std::errc() && end == digits.data() + digits.size() ? fmt::format("{}", number)
                                                                        : std::string(token);
}

std::string normalizeLiterals(std::string_view text) {
    std::string normalizedText;
    while (!text.empty()) {
        size_t length = std::max<size_t>(text.find_first_of("\"[]{},: \t\r\n"), 1);
        if (text[0] == '"') {
            while (length < text.size() && text[length] != '"') length += text[length] == '\\' ? 2 : 1;
            ++length;
        }
        normalizedText += normalizeLiteral(text.substr(0, length));
        text.remove_prefix(std::min(length, text.size()));
    }
    return normalizedText;
}

std::optional<Json> tryParseJson(std::string_view text) try {
    return std::optional<Json>(std::in_place, parseJson(text, "value"));
} catch (const Error&) {
    return std::nullopt;
}

Json parseAssignedValue(const KeyPath& key, const std::string& text, const std::string& source) {
    const std::optional<Json> value = parseArgumentValue(text);
    if (value) return expectsString(key) && (value->is_number() || value->is_boolean()) ? Json(text) : *value;
    // Report the parser's error for an invalid object, or for a string with an invalid escape sequence.
    const bool hasJsonSyntax = (text.starts_with('{') && text.find("\":") != std::string::npos) ||
                               (text.starts_with('"') && text.ends_with('"'));
    return hasJsonSyntax && !expectsString(key) ? parseJson(normalizeLiterals(text), source) : Json(text);
}

}  // namespace

std::optional<Json> parseArgumentValue(std::string_view text) {
    std::optional<Json> value = tryParseJson(text);
    return value ? value : tryParseJson(normalizeLiterals(text));
}

DocumentLayer makeAssignmentLayer(const std::string& assignment, const DependencyRecorder& recorder) {
    const std::string source = "--set " + assignment;
    // In a JSON pointer, "=" directly after "/" is a key (a tile symbol), not the separator.
    size_t separatorIndex = assignment.find('=');
    while (separatorIndex != std::string::npos && separatorIndex > 0 && assignment[separatorIndex - 1] == '/')
        separatorIndex = assignment.find('=', separatorIndex + 1);
    if (separatorIndex == std::string::npos || separatorIndex == 0)
        throw Error("{}: invalid assignment; expected KEY=VALUE", source);
    const KeyPath key = parseKeyPath(trimWhitespace(std::string_view(assignment).substr(0, separatorIndex)));
    Json patch;
    getOrCreateValue(patch, key) = parseAssignedValue(
        key, std::string(trimWhitespace(std::string_view(assignment).substr(separatorIndex + 1))), source);
    return makeLayer(DocumentLayer::Role::Assignment, source, std::move(patch), "", recorder);
}

}  // namespace celview
