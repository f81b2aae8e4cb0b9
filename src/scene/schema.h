#pragma once

// The document schema, built from the parameter tables.

#include "scene/param.h"

namespace celview {

/// A parameter table and the document keys at which the table applies.
struct SchemaSection {
    std::string_view title;
    /// Dotted keys. An uppercase segment is a wildcard, `[]` marks an array, and `[?]` marks one item or an array.
    std::vector<std::string_view> keyPatterns;
    std::vector<const ParamInfo*> params;
};

const std::vector<SchemaSection>& getSchemaSections();

inline constexpr const char* kWildcardKey = "*";

/// A schema tree node: a parameter, an object with child keys, or an array of such objects.
struct SchemaNode {
    enum class ListMode { Never, Optional, Always };
    const ParamInfo* param = nullptr;
    ListMode listMode = ListMode::Never;
    std::map<std::string, SchemaNode> children;

    const SchemaNode* findChild(const std::string& key) const {
        const auto found = children.find(children.contains(kWildcardKey) ? kWildcardKey : key);
        return found == children.end() ? nullptr : &found->second;
    }
};

const SchemaNode& getSchemaRoot();

/// Validates the keys, types and ranges of a full or partial document. Error messages are prefixed with `source`.
void validateDocument(const Json& document, const std::string& source);

/// Lowercases the enum values of a validated document.
void normalizeChoices(Json& document);

/// Whether the value at `key` is a string, so that `--set camera=1` is parsed as a camera name.
bool expectsString(const KeyPath& key);

/// Returns the invalidation scope of the parameter at `key`, or `All` if `key` is not a parameter.
InvalidationScope getInvalidationScope(const KeyPath& key);

/// Calls `visit(key, path)` for each file path in a validated document.
void visitPaths(Json& document, const std::function<void(const KeyPath&, std::string&)>& visit);

/// Replaces each file path in a validated document with `transformPath(path)`.
void transformPaths(Json& document, const std::function<std::string(const std::string&)>& transformPath);

}  // namespace celview
