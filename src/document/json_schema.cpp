#include "document/json_schema.h"

#include "scene/scene.h"
#include "scene/schema.h"

namespace celview {
namespace {

Json makeArraySchema(const Json& item, int minItems, int maxItems) {
    return {{"type", "array"}, {"items", item}, {"minItems", minItems}, {"maxItems", maxItems}};
}

Json makeUnionSchema(const Json& a, const Json& b) {
    return {{"anyOf", Json::array({a, b})}};
}

Json makeNumberSchema(const ParamInfo& param) {
    Json numberSchema{{"type", param.type == ValueType::Integer ? "integer" : "number"}};
    if (std::isfinite(param.rules.min)) numberSchema["minimum"] = param.rules.min;
    if (std::isfinite(param.rules.max)) numberSchema["maximum"] = param.rules.max;
    if (param.rules.positive) numberSchema["exclusiveMinimum"] = 0;
    return numberSchema;
}

Json makeValueSchema(const ParamInfo& param) {
    Json numberSchema = makeNumberSchema(param);
    Json stringSchema{{"type", "string"}};
    const Json unitInterval{{"type", "number"}, {"minimum", 0}, {"maximum", 1}};
    Json colorSchema = makeUnionSchema(
        {{"type", "string"}, {"format", "color-hex"}, {"pattern", "^#([0-9a-fA-F]{3}|[0-9a-fA-F]{6}|[0-9a-fA-F]{8})$"}},
        makeArraySchema(unitInterval, 3, 4));
    switch (param.type) {
        case ValueType::Boolean:
            return {{"type", "boolean"}};
        case ValueType::Integer:
        case ValueType::Number:
            return numberSchema;
        case ValueType::Vector2:
            return makeArraySchema(numberSchema, 2, 2);
        case ValueType::Vector3:
        case ValueType::Direction:
            return makeArraySchema(numberSchema, 3, 3);
        case ValueType::Rotation:
        case ValueType::Scale:
            return makeUnionSchema(numberSchema, makeArraySchema(numberSchema, 3, 3));
        case ValueType::Color:
            return colorSchema;
        case ValueType::Background:
            return makeUnionSchema(colorSchema, makeArraySchema(colorSchema, 2, 2));
        case ValueType::Ramp:
            return makeUnionSchema(
                stringSchema,
                makeArraySchema(makeArraySchema(Json::array({unitInterval, colorSchema}), 2, 2), 1, Ramp::kMaxStops));
        case ValueType::Choice:
            return {{"enum", param.rules.choices}};
        case ValueType::String:
        case ValueType::Path:
            return stringSchema;
        case ValueType::StringList:
            return {{"type", "array"}, {"items", stringSchema}};
        case ValueType::StringMap:
            return {{"type", "object"}, {"additionalProperties", {{"type", Json::array({"string", "null"})}}}};
        case ValueType::PointList:
            return {{"type", "array"}, {"items", makeArraySchema(numberSchema, 3, 3)}};
    }
    return true;
}

Json makeKeySchema(const SchemaNode& node);

Json makeObjectSchema(const SchemaNode& node) {
    Json objectSchema{{"type", "object"}, {"additionalProperties", false}};
    for (const auto& [key, child] : node.children)
        (key == kWildcardKey ? objectSchema["additionalProperties"] : objectSchema["properties"][key]) =
            makeKeySchema(child);
    return objectSchema;
}

Json makeKeySchema(const SchemaNode& node) {
    Json value = node.param != nullptr ? makeValueSchema(*node.param) : makeObjectSchema(node);
    if (const Json listSchema{{"type", "array"}, {"items", value}}; node.listMode != SchemaNode::ListMode::Never)
        value = node.listMode == SchemaNode::ListMode::Optional ? makeUnionSchema(value, listSchema) : listSchema;
    Json schema = makeUnionSchema(value, {{"type", "null"}});
    if (node.param == nullptr) return schema;
    schema["description"] = node.param->help;
    if (!node.param->defaultValue.is_null()) schema["default"] = node.param->defaultValue;
    return schema;
}

}  // namespace

Json generateJsonSchema() {
    Json schema = makeObjectSchema(getSchemaRoot());
    schema["properties"]["$schema"] = {{"type", "string"}};
    schema["properties"]["version"]["maximum"] = kFormatVersion;
    schema.update({{"$schema", "http://json-schema.org/draft-07/schema#"},
                   {"title", "A celview scene or look"},
                   {"allowComments", true},
                   {"allowTrailingCommas", true}});
    return schema;
}

}  // namespace celview
