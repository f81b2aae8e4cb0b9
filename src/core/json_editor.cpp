#include "core/json_editor.h"

#include <algorithm>
#include <optional>

#include <fmt/format.h>

#include "core/text.h"

namespace celview {
namespace {

constexpr std::string_view kWhitespace = " \t\r\n";

/// A key, a scalar or a bracket, with the separator and comments that precede the token.
struct JsonToken {
    size_t begin = 0;
    size_t end = 0;
    std::optional<size_t> commaOffset;
    std::vector<std::string_view> comments;
    /// The index of the last token of the value that starts at `begin`.
    size_t lastIndex = 0;
};

/// `scalarEnds` comes from the parser, which has validated `text`.
std::vector<JsonToken> locateTokens(std::string_view text, const std::vector<size_t>& scalarEnds) {
    std::vector<JsonToken> tokens;
    std::vector<size_t> openBrackets;
    auto scalarEnd = scalarEnds.begin();
    JsonToken token;
    for (size_t offset = 0; tokens.empty() || !openBrackets.empty();) {
        offset = text.find_first_not_of(" \t\r\n:", offset);
        const char character = text[offset];
        if (character == ',') {
            token.commaOffset = offset++;
        } else if (character == '/') {
            const size_t end =
                text[offset + 1] == '*' ? text.find("*/", offset + 2) + 2 : text.find_first_of("\r\n", offset);
            token.comments.push_back(text.substr(offset, end - offset));
            offset = end;
        } else {
            const bool isOpeningBracket = character == '{' || character == '[';
            const bool isClosingBracket = character == '}' || character == ']';
            token.begin = offset;
            token.end = offset = isOpeningBracket || isClosingBracket ? offset + 1 : *scalarEnd++;
            token.lastIndex = tokens.size();
            if (isOpeningBracket) openBrackets.push_back(tokens.size());
            if (isClosingBracket) {
                tokens[openBrackets.back()].lastIndex = tokens.size();
                openBrackets.pop_back();
            }
            tokens.push_back(std::exchange(token, {}));
        }
    }
    return tokens;
}

class JsonTextEditor {
public:
    JsonTextEditor(std::string_view text, std::vector<JsonToken> tokens)
        : text_(text), tokens_(std::move(tokens)), newline_(text.find("\r\n") == std::string::npos ? "\n" : "\r\n") {
        if (tokens_.size() > 2 && startsLine(tokens_[1].begin)) indentStep_ = getIndentation(tokens_[1].begin);
    }

    /// Changes the value that starts at token `index` from `currentValue` to `targetValue`.
    void updateValue(size_t index, const Json& currentValue, const Json& targetValue) {
        if (currentValue == targetValue) return;
        if (currentValue.is_object() && targetValue.is_object()) return updateObject(index, currentValue, targetValue);
        if (currentValue.is_array() && targetValue.is_array() && currentValue.size() == targetValue.size()) {
            for (size_t i = 0, element = index + 1; i < currentValue.size();
                 ++i, element = tokens_[element].lastIndex + 1)
                updateValue(element, currentValue[i], targetValue[i]);
            return;
        }
        const size_t begin = tokens_[index].begin;
        const size_t lastIndex = tokens_[index].lastIndex;
        replacements_.push_back({begin, tokens_[lastIndex].end,
                                 joinComments(index, lastIndex) + formatValue(targetValue, getIndentation(begin))});
    }

    std::string applyReplacements() {
        std::ranges::stable_sort(replacements_, {}, [](const Replacement& replacement) {
            return std::pair(replacement.begin, replacement.end);
        });
        std::string result;
        size_t offset = 0;
        for (const Replacement& replacement : replacements_) {
            // The removals of two adjacent members may both cover the whitespace between the members.
            if (replacement.begin > offset) result += text_.substr(offset, replacement.begin - offset);
            result += replacement.text;
            offset = std::max(offset, replacement.end);
        }
        return result.append(text_.substr(offset));
    }

private:
    struct Replacement {
        size_t begin;
        size_t end;
        std::string text;
    };

    void updateObject(size_t openIndex, const Json& currentValue, const Json& targetValue) {
        const size_t closeIndex = tokens_[openIndex].lastIndex;
        // The token after the last retained member.
        std::optional<size_t> tokenAfterRetained;
        for (size_t keyIndex = openIndex + 1, next = 0; keyIndex < closeIndex; keyIndex = next) {
            const JsonToken& token = tokens_[keyIndex];
            const std::string key = parseJson(text_.substr(token.begin, token.end - token.begin), "key");
            next = tokens_[keyIndex + 1].lastIndex + 1;
            if (targetValue.contains(key)) {
                updateValue(keyIndex + 1, currentValue[key], targetValue[key]);
                tokenAfterRetained = next;
            } else {
                removeMember(keyIndex, next);
            }
        }
        Json addedMembers = Json::object();
        for (const auto& [key, value] : targetValue.items()) {
            if (!currentValue.contains(key)) addedMembers[key] = value;
        }
        const bool hasTrailingComma = tokens_[closeIndex].commaOffset.has_value();
        if (tokenAfterRetained) {
            const std::optional<size_t> comma = tokens_[*tokenAfterRetained].commaOffset;
            const size_t valueEnd = tokens_[*tokenAfterRetained - 1].end;
            if (comma && addedMembers.empty() && !hasTrailingComma) replacements_.push_back({*comma, *comma + 1, ""});
            if (!comma && !addedMembers.empty()) replacements_.push_back({valueEnd, valueEnd, ","});
        }
        if (!addedMembers.empty()) appendMembers(openIndex, addedMembers, hasTrailingComma);
    }

    /// Removes the tokens from `keyIndex` up to `nextIndex`, and the following comma.
    void removeMember(size_t keyIndex, size_t nextIndex) {
        size_t begin = tokens_[keyIndex].begin;
        size_t end = tokens_[nextIndex - 1].end;
        if (const std::optional<size_t> comma = tokens_[nextIndex].commaOffset) {
            replacements_.push_back({*comma, *comma + 1, ""});
            if (*comma == end) ++end;
        }
        end = text_.find_first_not_of(" \t", end);
        std::string comments = joinComments(keyIndex, nextIndex - 1);
        if (startsLine(begin) && text_.substr(end).starts_with(newline_)) {
            // Remove the entire line, so that no blank line remains.
            comments = comments.empty()
                           ? ""
                           : fmt::format("{}{}{}", getIndentation(begin), trimWhitespace(comments), newline_);
            begin -= getIndentation(begin).size();
            end += newline_.size();
        }
        replacements_.push_back({begin, end, std::move(comments)});
    }

    void appendMembers(size_t openIndex, const Json& members, bool hasTrailingComma) {
        const size_t closeIndex = tokens_[openIndex].lastIndex;
        const size_t closeOffset = tokens_[closeIndex].begin;
        const bool isEmpty = closeIndex == openIndex + 1;
        const std::string outerIndentation(getIndentation(tokens_[openIndex].begin));
        const size_t firstKey = tokens_[openIndex + 1].begin;
        const std::string innerIndentation =
            !isEmpty && startsLine(firstKey) ? std::string(getIndentation(firstKey)) : outerIndentation + indentStep_;
        const std::string comma = hasTrailingComma ? "," : "";
        if (startsLine(closeOffset)) {
            const size_t lineStart = closeOffset - getIndentation(closeOffset).size();
            replacements_.push_back(
                {lineStart, lineStart, formatMembers(members, innerIndentation) + comma + newline_});
        } else if (isEmpty) {
            replacements_.push_back(
                {closeOffset, closeOffset,
                 newline_ + formatMembers(members, innerIndentation) + newline_ + outerIndentation});
        } else {
            const size_t offset = text_.find_last_not_of(kWhitespace, closeOffset - 1) + 1;
            const std::string object = formatInline(members);
            replacements_.push_back({offset, offset, " " + object.substr(1, object.size() - 2) + comma});
        }
    }

    /// Returns the comments between tokens `firstIndex` and `lastIndex`, each followed by a newline and indentation.
    std::string joinComments(size_t firstIndex, size_t lastIndex) const {
        std::string joinedComments;
        for (size_t index = firstIndex + 1; index <= lastIndex; ++index) {
            for (const std::string_view comment : tokens_[index].comments)
                joinedComments.append(comment).append(newline_).append(getIndentation(tokens_[firstIndex].begin));
        }
        return joinedComments;
    }

    static std::string formatInline(const Json& value) {
        if (!value.is_structured()) return serializeJson(value);
        std::vector<std::string> items;
        for (const auto& [key, item] : value.items())
            items.push_back((value.is_object() ? serializeJson(key) + ": " : "") + formatInline(item));
        return fmt::format(fmt::runtime(value.is_object() ? "{{{}}}" : "[{}]"), fmt::join(items, ", "));
    }

    std::string formatMembers(const Json& object, const std::string& indentation) const {
        std::vector<std::string> lines;
        for (const auto& [key, value] : object.items())
            lines.push_back(indentation + serializeJson(key) + ": " + formatValue(value, indentation));
        return fmt::format("{}", fmt::join(lines, "," + newline_));
    }

    std::string formatValue(const Json& value, std::string_view indentation) const {
        if (!value.is_object() || value.empty()) return formatInline(value);
        return fmt::format("{{{0}{1}{0}{2}}}", newline_, formatMembers(value, std::string(indentation) + indentStep_),
                           indentation);
    }

    /// The leading whitespace of the line that contains `offset`.
    std::string_view getIndentation(size_t offset) const {
        const size_t lineStart = text_.substr(0, offset).find_last_of("\r\n") + 1;
        return text_.substr(lineStart, text_.find_first_not_of(" \t", lineStart) - lineStart);
    }

    bool startsLine(size_t offset) const {
        const size_t previous = text_.substr(0, offset).find_last_not_of(" \t");
        return previous == std::string::npos || text_[previous] == '\n' || text_[previous] == '\r';
    }

    std::string_view text_;
    std::vector<JsonToken> tokens_;
    std::string newline_;
    std::string indentStep_ = "  ";
    std::vector<Replacement> replacements_;
};

}  // namespace

std::string updateJsonText(std::string_view text, const Json& targetValue) {
    std::vector<size_t> scalarEnds;
    const Json currentValue = parseJson(text, "JSON text", DuplicateKeyPolicy::Reject, &scalarEnds);
    JsonTextEditor editor(text, locateTokens(text, scalarEnds));
    editor.updateValue(0, currentValue, targetValue);
    return editor.applyReplacements();
}

}  // namespace celview
