#include <algorithm>
#include <charconv>
#include <cmath>
#include <cstring>
#include <utility>

// RapidJSON 1.1 computes offsets from its null stack pointer before the first allocation.
#ifdef __clang__
#pragma clang attribute push(__attribute__((no_sanitize("pointer-overflow"))), apply_to = function)
#endif
#include <rapidjson/error/en.h>
#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>
#ifdef __clang__
#pragma clang attribute pop
#endif

#include "core/error.h"
#include "core/json.h"
#include "core/partial_json.h"
#include "core/size_limits.h"
#include "core/text.h"

namespace celview {
namespace {

/// Maps CR to LF, because RapidJSON ends a line comment only at LF.
struct JsonInputStream : rapidjson::MemoryStream {
    using MemoryStream::MemoryStream;

    char Peek() const { return mapNewline(MemoryStream::Peek()); }
    char Take() { return mapNewline(MemoryStream::Take()); }
    static char mapNewline(char character) { return character == '\r' ? '\n' : character; }
};

/// A RapidJSON SAX handler that builds a `Json`, and checks nesting depth and duplicate keys.
class JsonBuilder : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, JsonBuilder> {
public:
    JsonBuilder(Json& root, const std::string& sourceName, DuplicateKeyPolicy duplicateKeyPolicy,
                const JsonInputStream& stream, std::vector<size_t>* scalarEnds)
        : nextValue_(&root),
          sourceName_(sourceName),
          duplicateKeyPolicy_(duplicateKeyPolicy),
          stream_(stream),
          scalarEnds_(scalarEnds) {}

    bool Null() { return addScalar(nullptr); }
    bool Bool(bool value) { return addScalar(value); }
    bool String(const char* text, size_t length, bool /*copy*/) { return addScalar(std::string(text, length)); }
    bool StartObject() { return openContainer(Json::object()); }
    bool StartArray() { return openContainer(Json::array()); }
    bool EndObject(size_t /*memberCount*/) { return closeContainer(); }
    bool EndArray(size_t /*elementCount*/) { return closeContainer(); }

    /// `text` is null-terminated. RapidJSON's own conversion is not correctly rounded.
    bool RawNumber(const char* text, size_t length, bool /*copy*/) {
        const auto parseNumberAs = [&](auto& value) {
            const auto [end, error] = std::from_chars(text, text + length, value);
            return error == std::errc() && end == text + length;
        };
        if (uint64_t value = 0; parseNumberAs(value)) return addScalar(value);
        if (int64_t value = 0; parseNumberAs(value)) return addScalar(value);
        const double value = std::strtod(text, nullptr);
        if (!std::isfinite(value))
            throw Error("{}: the number {:.60} overflows a double; expected a magnitude of at most 1.79e308",
                        sourceName_, text);
        return addScalar(value);
    }

    bool Key(const char* text, size_t length, bool /*copy*/) {
        const std::string& name = path_.back().assign(text, length);
        if (duplicateKeyPolicy_ == DuplicateKeyPolicy::Reject && containers_.back()->contains(name))
            throw Error("{}: {}: duplicate key; expected each key once per object", sourceName_, formatKeyPath(path_));
        nextValue_ = &(*containers_.back())[name];
        recordScalarEnd();
        return true;
    }

    /// The key of the value that is parsed next, or nullptr for the root or an array element.
    const std::string* getCurrentKey() const {
        return !containers_.empty() && containers_.back()->is_object() ? &path_.back() : nullptr;
    }
    size_t depth() const { return containers_.size(); }

protected:
    bool addScalar(Json value) {
        addValue(std::move(value));
        recordScalarEnd();
        return true;
    }

private:
    void recordScalarEnd() const {
        if (scalarEnds_ != nullptr) scalarEnds_->push_back(stream_.Tell());
    }

    void addValue(Json value) {
        if (!containers_.empty() && containers_.back()->is_array()) {
            path_.back() = std::to_string(containers_.back()->size());
            nextValue_ = &containers_.back()->emplace_back();
        }
        *nextValue_ = std::move(value);
    }

    bool openContainer(Json container) {
        if (containers_.size() == kMaxJsonDepth)
            throw LimitError("{}: nesting depth exceeds the limit of {} levels", sourceName_, kMaxJsonDepth);
        addValue(std::move(container));
        containers_.push_back(nextValue_);
        path_.emplace_back();
        return true;
    }

    bool closeContainer() {
        containers_.pop_back();
        path_.pop_back();
        return true;
    }

    Json* nextValue_;
    const std::string& sourceName_;
    DuplicateKeyPolicy duplicateKeyPolicy_;
    const JsonInputStream& stream_;
    std::vector<size_t>* scalarEnds_;
    std::vector<Json*> containers_;
    KeyPath path_;
};

/// A `JsonBuilder` that implements `PartialJsonOptions`.
class PartialJsonBuilder : public JsonBuilder {
public:
    PartialJsonBuilder(PartialJson& result, const std::string& sourceName, const PartialJsonOptions& options,
                       JsonInputStream& stream)
        : JsonBuilder(result.root, sourceName, DuplicateKeyPolicy::KeepLast, stream, nullptr),
          rawArrays_(result.rawArrays),
          options_(options),
          input_(stream) {}

    bool Key(const char* text, size_t length, bool copy) {
        const bool shouldStop = depth() == 1 && options_.isStopKey && options_.isStopKey(std::string(text, length));
        return !shouldStop && JsonBuilder::Key(text, length, copy);
    }

    /// Advances the stream to the closing bracket of a raw array, because one SAX event per number is several times
    /// slower.
    bool StartArray() {
        const std::string* key = getCurrentKey();
        if (key == nullptr || *key != options_.rawArrayKey) return JsonBuilder::StartArray();
        const std::string_view remainder(input_.src_, input_.end_);
        const size_t length = remainder.find(']');
        // The closing bracket bounds `strspn`, so `remainder` needs no null terminator.
        isInRawArray_ = length != std::string_view::npos && std::strspn(input_.src_, "0123456789., \t\r\n") == length;
        if (!isInRawArray_) return JsonBuilder::StartArray();
        rawArrays_.push_back(remainder.substr(0, length));
        input_.src_ += length;
        return addScalar(rawArrays_.size() - 1);
    }

    bool EndArray(size_t elementCount) {
        return std::exchange(isInRawArray_, false) || JsonBuilder::EndArray(elementCount);
    }

private:
    std::vector<std::string_view>& rawArrays_;
    const PartialJsonOptions& options_;
    JsonInputStream& input_;
    bool isInRawArray_ = false;
};

/// The error's offset, between `parsedText` and `remainder`, may be inside the token, as in "nan" or "-Infinity".
std::string describeInvalidValue(std::string_view parsedText, std::string_view remainder) {
    constexpr std::string_view kDelimiters = " \t\r\n,:[]{}/";
    std::string token(parsedText.substr(parsedText.find_last_of(kDelimiters) + 1));
    token += remainder.substr(0, remainder.find_first_of(kDelimiters));
    if (token.empty()) token = consumeCodePoint(remainder);
    std::string name = toLowercase(token);
    if (name.starts_with('-') || name.starts_with('+')) name.erase(0, 1);
    if (name == "nan" || name == "inf" || name == "infinity")
        return fmt::format("{} is not valid JSON; expected a finite number", token);
    return fmt::format(
        "invalid value \"{:.40}\"; expected a number, a quoted string, true, false, null, a list or an object",
        escapeControlCharacters(token));
}

/// `parsedText` and `remainder` are the input, split at the error offset.
std::string describeParseError(rapidjson::ParseErrorCode code, std::string_view parsedText,
                               std::string_view remainder) {
    if (code == rapidjson::kParseErrorStringEscapeInvalid || code == rapidjson::kParseErrorStringInvalidEncoding ||
        code == rapidjson::kParseErrorStringUnicodeEscapeInvalidHex) {
        if (remainder.starts_with('\\')) return std::string(kBackslashHint);
        return code == rapidjson::kParseErrorStringInvalidEncoding
                   ? "a string is not UTF-8; save the file as UTF-8"
                   : "a string contains a line break or control character; its closing quote may be missing, or "
                     "escaped by a single backslash";
    }
    if (code == rapidjson::kParseErrorStringMissQuotationMark)
        return "a closing quote is missing, or escaped by a single backslash";
    if (remainder.starts_with("<<<<<<<")) return "unresolved merge conflict marker <<<<<<<; expected JSON";
    if (remainder.starts_with("\u201c") || remainder.starts_with('\'')) return "expected a straight double quote (\")";
    if (remainder.starts_with('.')) return "expected a digit before the decimal point";
    if (remainder.empty() && code != rapidjson::kParseErrorDocumentEmpty)
        return "unexpected end of input; expected a value or a closing bracket";
    if (code == rapidjson::kParseErrorValueInvalid) return describeInvalidValue(parsedText, remainder);
    return rapidjson::GetParseError_En(code);
}

JsonInputStream openJsonStream(std::string_view text) {
    if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
    return {text.data(), text.size()};
}

/// Sends the SAX events of `stream` to `builder`, until the end or until a handler returns false.
template <class Builder>
void parseJsonStream(JsonInputStream& stream, Builder& builder, const std::string& sourceName) {
    constexpr unsigned kFlags = rapidjson::kParseCommentsFlag | rapidjson::kParseTrailingCommasFlag |
                                rapidjson::kParseValidateEncodingFlag | rapidjson::kParseNumbersAsStringsFlag;
    const rapidjson::ParseResult result = rapidjson::Reader().Parse<kFlags>(stream, builder);
    if (!result.IsError() || result.Code() == rapidjson::kParseErrorTermination) return;
    const std::string_view text(stream.begin_, stream.size_);
    const std::string_view parsedText = text.substr(0, result.Offset());
    throw Error("{}: parse error at line {}, column {}: {}", sourceName, 1 + std::ranges::count(parsedText, '\n'),
                parsedText.size() - parsedText.rfind('\n'),
                describeParseError(result.Code(), parsedText, text.substr(parsedText.size())));
}

}  // namespace

Json parseJson(std::string_view text, const std::string& sourceName, DuplicateKeyPolicy duplicateKeyPolicy,
               std::vector<size_t>* scalarEnds) {
    Json root;
    JsonInputStream stream = openJsonStream(text);
    JsonBuilder builder(root, sourceName, duplicateKeyPolicy, stream, scalarEnds);
    parseJsonStream(stream, builder, sourceName);
    return root;
}

PartialJson parsePartialJson(std::string_view text, const std::string& sourceName, const PartialJsonOptions& options) {
    PartialJson result;
    JsonInputStream stream = openJsonStream(text);
    PartialJsonBuilder builder(result, sourceName, options, stream);
    parseJsonStream(stream, builder, sourceName);
    return result;
}

}  // namespace celview
