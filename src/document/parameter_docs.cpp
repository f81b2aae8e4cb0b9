#include "document/parameter_docs.h"

#include "core/error.h"
#include "scene/schema.h"

namespace celview {
namespace {

std::string formatValueType(const ParamInfo& param) {
    switch (param.type) {
        case ValueType::Boolean:
            return "boolean";
        case ValueType::Integer:
            return "integer";
        case ValueType::Number:
            return "number";
        case ValueType::Vector2:
            return "2 numbers";
        case ValueType::Vector3:
        case ValueType::Direction:
            return "3 numbers";
        case ValueType::Rotation:
        case ValueType::Scale:
            return "1 or 3 numbers";
        case ValueType::Color:
            return "color";
        case ValueType::Background:
            return "color, or `[top, bottom]`";
        case ValueType::Ramp:
            return "path, or `[[position, color], ...]`";
        case ValueType::Choice:
            return fmt::format("`{}`", fmt::join(param.rules.choices, "`, `"));
        case ValueType::String:
            return "string";
        case ValueType::Path:
            return "path";
        case ValueType::StringList:
            return "list of strings";
        case ValueType::StringMap:
            return "map of strings";
        case ValueType::PointList:
            return "list of points";
    }
    return "";
}

std::string formatParameterRow(const ParamInfo& param) {
    std::string type = formatValueType(param);
    if (const std::string range = param.formatRange(); !range.empty()) type += ", " + range;
    if (!param.rules.unit.empty()) type += fmt::format(" ({})", param.rules.unit);
    const bool hasNoDefault = param.defaultValue.empty() || param.defaultValue == Json("");
    return fmt::format("| `{}` | {} | {} | {}{} |\n", formatKeyPath(param.key), type,
                       hasNoDefault ? "" : "`" + serializeJson(param.defaultValue) + "`", param.help,
                       param.rules.condition.empty() ? "" : fmt::format(" With `{}`.", param.rules.condition));
}

}  // namespace

std::string generateParameterDocs() {
    std::string markdown =
        "# Parameters\n\nEvery key of a [scene or look](scene-format.md). `celview parameters` generates this page "
        "from "
        "the tables that also\nparse and validate documents. `[]` marks a list, and `[?]` one item or a list.\n";
    for (const SchemaSection& section : getSchemaSections()) {
        markdown += fmt::format("\n## {}\n\n", section.title);
        if (!section.keyPatterns[0].empty())
            markdown += fmt::format("In `{}`.\n\n", fmt::join(section.keyPatterns, "`, `"));
        markdown += "| Key | Value | Default | Meaning |\n|---|---|---|---|\n";
        for (const ParamInfo* param : section.params) markdown += formatParameterRow(*param);
    }
    return markdown;
}

}  // namespace celview
