#pragma once

#include <string>
#include <string_view>
#include <vector>

#include <nlohmann/json.hpp>

namespace celview {

using Json = nlohmann::json;

/// The object keys and array indices from the root to a value.
struct KeyPath : std::vector<std::string> {
    using vector::vector;
};

enum class DuplicateKeyPolicy { Reject, KeepLast };

/// Parses JSON that may have comments and trailing commas. Invalid syntax, a duplicate key and excessive nesting are
/// errors that name `sourceName`. `scalarEnds`, if given, receives the end offset of each key and scalar, in text
/// order.
Json parseJson(std::string_view text, const std::string& sourceName,
               DuplicateKeyPolicy duplicateKeyPolicy = DuplicateKeyPolicy::Reject,
               std::vector<size_t>* scalarEnds = nullptr);

/// The error hint for an unescaped backslash used as a path separator.
inline constexpr std::string_view kBackslashHint =
    R"(a single backslash starts a JSON escape sequence; in a path, write / or \\)";

/// Returns the message of `error` without nlohmann's exception id, truncated to 240 bytes.
std::string formatJsonError(const Json::exception& error);

/// Serializes `value`. Invalid UTF-8 bytes, as in some file names, are replaced with U+FFFD.
std::string serializeJson(const Json& value, int indent = -1);

/// Parses the dotted path `a.b.c`, or the JSON pointer `/a/b/c`.
KeyPath parseKeyPath(std::string_view text);

/// The inverse of `parseKeyPath`: a dotted path, or a JSON pointer if a key contains a dot.
std::string formatKeyPath(const KeyPath& path);

KeyPath operator+(KeyPath path, const KeyPath& suffix);

/// Returns the value at `path`, or nullptr if `path` does not exist.
const Json* findValue(const Json& root, const KeyPath& path);

/// Returns the value at `path`, creating the value and its parent objects if necessary.
Json& getOrCreateValue(Json& root, const KeyPath& path);

/// Composes the merge patch `patch` with `nextPatch`. Unlike `applyMergePatch`, preserves nulls.
void appendPatch(Json& patch, const Json& nextPatch);

/// Removes the value at `path`, or the array that contains the value, because a merge patch replaces arrays atomically.
void eraseValue(Json& root, KeyPath path);

Json applyMergePatch(Json base, const Json& patch);

/// Returns the merge patch (RFC 7396) that transforms the object `source` into `target`.
Json computeMergePatch(const Json& source, const Json& target);

/// Returns the path of each value in `root` that is not a non-empty object.
std::vector<KeyPath> collectLeafPaths(const Json& root);

/// Returns a copy of the value at `path`, or JSON null if `path` does not exist.
Json getValueOrNull(const Json& root, const KeyPath& path);

struct JsonDifference {
    KeyPath key;
    Json a;
    Json b;
};

/// Returns the leaf values that differ between `a` and `b`. A missing value is reported as null.
std::vector<JsonDifference> computeJsonDifferences(const Json& a, const Json& b);

}  // namespace celview
