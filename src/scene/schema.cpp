#include "scene/schema.h"

#include "core/error_context.h"
#include "core/text.h"
#include "scene/scene.h"

namespace celview {
namespace {

template <class Owner>
std::vector<const ParamInfo*> listParams(const ParamTable<Owner>& table) {
    std::vector<const ParamInfo*> params;
    for (const Param<Owner>& param : table) params.push_back(&param);
    return params;
}

SchemaNode& makeNode(SchemaNode& root, const KeyPath& path) {
    SchemaNode* node = &root;
    for (const std::string& segment : path) {
        if (segment.empty()) continue;
        node = &node->children[segment == toLowercase(segment) ? segment.substr(0, segment.find('[')) : kWildcardKey];
        if (segment.ends_with("[]")) node->listMode = SchemaNode::ListMode::Always;
        if (segment.ends_with("[?]")) node->listMode = SchemaNode::ListMode::Optional;
    }
    return *node;
}

/// Calls `visit(param, value)` for each non-null value. `path` tracks the current key.
template <class Value, class Visitor>
void walkDocument(const SchemaNode& node, Value& value, KeyPath& path, const Visitor& visit,
                  bool isListElement = false) {
    if (value.is_null() && !isListElement) return;
    if (node.param != nullptr) return visit(*node.param, value);
    const bool isList = !isListElement && node.listMode != SchemaNode::ListMode::Never && value.is_array();
    if (!isList && !isListElement && node.listMode == SchemaNode::ListMode::Always) {
        throw Error("expected a list, found {}", formatExcerpt(value));
    }
    if (!isList && !value.is_object()) throw Error("expected an object, found {}", formatExcerpt(value));
    for (auto&& item : value.items()) {
        if (path.empty() && item.key() == "$schema") continue;
        path.push_back(item.key());
        const SchemaNode* child = isList ? &node : node.findChild(item.key());
        const bool isIndex = item.key().find_first_not_of("0123456789") == std::string::npos;
        if (child == nullptr && isIndex)
            throw Error("cannot set list index {}; expected a value for the entire list", item.key());
        if (child == nullptr) throw Error("unknown key{}", formatSuggestion(item.key(), collectKeys(node.children)));
        walkDocument(*child, item.value(), path, visit, isList);
        path.pop_back();
    }
}

}  // namespace

const std::vector<SchemaSection>& getSchemaSections() {
    constexpr const char* kTile = "tiles.SYMBOL[?]";
    constexpr const char* kVariant = "tiles.SYMBOL[?].variants[]";
    constexpr const char* kShape = "tiles.SYMBOL[?].connect.SHAPE";
    constexpr const char* kShapeVariant = "tiles.SYMBOL[?].connect.SHAPE.variants[]";
    static const std::vector<SchemaSection> sections{
        {"Document", {""}, listParams(getSceneTable())},
        {"Render settings", {""}, listParams(getSettingsTable())},
        {"Material", {"materials.NAME"}, listParams(getMaterialTable())},
        {"Piece", {"objects.NAME", kTile, kVariant, kShape, kShapeVariant}, listParams(getPieceTable())},
        {"Connected tile", {kTile}, listParams(getConnectionTable())},
        {"Shape", {kShape}, listParams(getShapeTable())},
        {"Variant", {kTile, kVariant, kShape, kShapeVariant}, listParams(getVariantTable())},
        {"Object", {"objects.NAME"}, listParams(getObjectTable())},
        {"Map", {"map"}, listParams(getMapTable())},
        {"Map layer", {"map.layers[]"}, listParams(getTileLayerTable())},
        {"Camera", {"cameras.NAME"}, listParams(getCameraTable())},
    };
    return sections;
}

const SchemaNode& getSchemaRoot() {
    static const SchemaNode root = [] {
        SchemaNode tree;
        for (const SchemaSection& section : getSchemaSections()) {
            for (const std::string_view keyPattern : section.keyPatterns) {
                SchemaNode& owner = makeNode(tree, parseKeyPath(keyPattern));
                for (const ParamInfo* param : section.params) makeNode(owner, param->key).param = param;
            }
        }
        return tree;
    }();
    return root;
}

void validateDocument(const Json& document, const std::string& source) {
    // Check the version first, because a newer format may have unknown keys.
    if (const Json* version = findValue(document, {"version"});
        version != nullptr && version->is_number() && *version > kFormatVersion) {
        throw Error("{}: version: {} is newer than the supported format version; expected at most {}", source,
                    formatExcerpt(*version), kFormatVersion);
    }
    KeyPath path;
    try {
        walkDocument(getSchemaRoot(), document, path, std::mem_fn(&ParamInfo::validateValue), /*isListElement=*/true);
    } catch (Error& error) {
        addErrorContext(error, "{}{}", source, path.empty() ? "" : ": " + formatKeyPath(path));
        throw;
    }
}

void normalizeChoices(Json& document) {
    KeyPath path;
    walkDocument(getSchemaRoot(), document, path, [](const ParamInfo& param, Json& value) {
        if (param.type == ValueType::Choice) value = param.rules.choices[param.findChoiceIndex(value)];
    });
}

bool expectsString(const KeyPath& key) {
    const SchemaNode* node = &getSchemaRoot();
    for (const std::string& segment : key) {
        if (node->param != nullptr) return node->param->type == ValueType::StringMap;
        node = node->findChild(segment);
        if (node == nullptr) return false;
    }
    return node->param != nullptr && node->param->type == ValueType::String;
}

InvalidationScope getInvalidationScope(const KeyPath& key) {
    const SchemaNode* node = &getSchemaRoot();
    for (auto segment = key.begin(); segment != key.end() && node != nullptr; ++segment)
        node = node->findChild(*segment);
    return node != nullptr && node->param != nullptr ? node->param->rules.invalidates : InvalidationScope::All;
}

void visitPaths(Json& document, const std::function<void(const KeyPath&, std::string&)>& visit) {
    KeyPath path;
    walkDocument(getSchemaRoot(), document, path, [&](const ParamInfo& param, Json& value) {
        if ((param.type == ValueType::Path || param.type == ValueType::Ramp) && value.is_string())
            visit(path, value.get_ref<std::string&>());
    });
}

void transformPaths(Json& document, const std::function<std::string(const std::string&)>& transformPath) {
    visitPaths(document, [&](const KeyPath& /*key*/, std::string& path) { path = transformPath(path); });
}

}  // namespace celview
