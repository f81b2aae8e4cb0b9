#include "assets/obj/line_tokenizer.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <limits>

#include "core/error_context.h"
#include "core/text.h"

namespace celview {
namespace {

std::string_view consumeLine(std::string_view& text) {
    const size_t length = std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; }) - text.begin();
    const std::string_view line = text.substr(0, length);
    text.remove_prefix(length);
    text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<size_t>(text.size(), 1));
    return trimWhitespace(line);
}

/// Names such as "Material #25" and "Color_#ff0000" contain '#', so after a name a comment needs whitespace around its
/// '#'.
std::string_view stripComment(std::string_view keyword, std::string_view arguments) {
    const bool takesName = keyword.size() > 2 || keyword == "g" || keyword == "o";
    if (!takesName) return trimWhitespace(arguments.substr(0, arguments.find('#')));
    return trimWhitespace(arguments.substr(0, std::min(arguments.find(" # "), arguments.find("\t# "))));
}

void skipSign(std::string_view& text) {
    if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
}

std::string_view consumeDigits(std::string_view& text) {
    size_t length = 0;
    while (length < text.size() && text[length] >= '0' && text[length] <= '9') ++length;
    const std::string_view digits = text.substr(0, length);
    text.remove_prefix(length);
    return digits;
}

/// Whether `token` is a decimal whose digit counts and exponent alone prove that the value neither overflows a float
/// nor underflows a double.
bool isDecimalWithinRange(std::string_view token) {
    skipSign(token);
    const auto integerDigitCount = std::ssize(consumeDigits(token));
    if (token.starts_with('.') || token.starts_with(',')) token.remove_prefix(1);
    const auto fractionDigitCount = std::ssize(consumeDigits(token));
    if (integerDigitCount + fractionDigitCount == 0) return false;
    int exponent = 0;
    if (token.starts_with('e') || token.starts_with('E')) {
        token.remove_prefix(1);
        const int sign = token.starts_with('-') ? -1 : 1;
        skipSign(token);
        const std::string_view digits = consumeDigits(token);
        if (digits.empty() || digits.size() > 3) return false;
        for (const char digit : digits) exponent = 10 * exponent + sign * (digit - '0');
    }
    return token.empty() && exponent + integerDigitCount <= std::numeric_limits<float>::max_exponent10 &&
           exponent - fractionDigitCount >= std::numeric_limits<double>::min_exponent10;
}

}  // namespace

void forEachStatement(std::string_view text, const fs::path& file,
                      const std::function<void(const Statement&)>& visitStatement) {
    const auto length = static_cast<double>(text.size());
    std::string joinedLine;
    size_t lineNumber = 0;
    try {
        while (!text.empty()) {
            std::string_view line = consumeLine(text);
            ++lineNumber;
            if (line.ends_with('\\') && !line.starts_with('#')) {
                for (joinedLine = line; joinedLine.ends_with('\\'); ++lineNumber) {
                    joinedLine.back() = ' ';
                    joinedLine += consumeLine(text);
                }
                line = joinedLine;
            }
            const std::string_view keyword = consumeToken(line);
            if (!keyword.empty())
                visitStatement(
                    {keyword, stripComment(keyword, line), lineNumber, 1 - static_cast<double>(text.size()) / length});
        }
    } catch (Error& error) {
        addErrorContext(error, "{}: line {}", file.string(), lineNumber);
        throw;
    }
}

std::optional<float> parseNumber(std::string_view token) {
    if (token.starts_with('+')) token.remove_prefix(1);
    double value = 0;
    const auto [end, errorCode] = std::from_chars(token.data(), token.data() + token.size(), value);
    if (errorCode != std::errc()) return std::nullopt;
    if (end == token.data() + token.size()) {
        return std::isfinite(static_cast<float>(value)) ? std::optional(static_cast<float>(value)) : std::nullopt;
    }
    if (*end != ',' || token.find('.') != std::string_view::npos) return std::nullopt;
    std::string withDecimalPoint(token);
    withDecimalPoint[end - token.data()] = '.';
    return parseNumber(withDecimalPoint);
}

bool isFiniteNumber(std::string_view token) {
    return isDecimalWithinRange(token) || parseNumber(token).has_value();
}

void splitNumericArguments(const Statement& statement, size_t minCount, std::vector<std::string_view>& tokens) {
    tokens.clear();
    for (std::string_view remainingArguments = statement.arguments; !remainingArguments.empty();) {
        const std::string_view token = tokens.emplace_back(consumeToken(remainingArguments));
        if (!isFiniteNumber(token))
            throw Error("\"{:.40}\" is not a number; \"{}\" expects finite numbers", token, statement.keyword);
    }
    if (tokens.size() < minCount) {
        throw Error("\"{}\" has {} numbers; expected at least {} (the file may be truncated)", statement.keyword,
                    tokens.size(), minCount);
    }
}

std::string stripQuotes(std::string_view name) {
    const bool isQuoted = name.size() >= 2 && name.starts_with('"') && name.find('"', 1) == name.size() - 1;
    return std::string(isQuoted ? name.substr(1, name.size() - 2) : name);
}

}  // namespace celview
