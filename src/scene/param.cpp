#include "scene/param.h"

#include <algorithm>

#include "core/error.h"
#include "core/text.h"

namespace celview {

void ParamInfo::validateValue(const Json& value) const {
    if (type == ValueType::Choice) {
        findChoiceIndex(value);
        return;
    }
    checkType(value);
    // Iterating over a scalar JSON value visits the value itself.
    for (const Json& item : value) {
        if (item.is_number() && (item < rules.min || item > rules.max || (rules.positive && item <= 0))) {
            throw Error("{} is out of range; expected {}", formatExcerpt(item), formatRange());
        }
    }
}

std::string ParamInfo::formatRange() const {
    if (rules.positive) return "greater than 0";
    if (!std::isfinite(rules.min)) return "";
    if (rules.min == rules.max) return fmt::format("{}", rules.min);
    return std::isfinite(rules.max) ? fmt::format("{} to {}", rules.min, rules.max)
                                    : fmt::format("at least {}", rules.min);
}

size_t ParamInfo::findChoiceIndex(const Json& value) const {
    const std::string name = value.is_string() ? value.get<std::string>() : formatExcerpt(value);
    const auto matchingChoice = std::ranges::find(rules.choices, toLowercase(name));
    if (matchingChoice == rules.choices.end()) {
        throw Error("expected one of {}, found {}{}", fmt::join(rules.choices, ", "), formatExcerpt(value),
                    formatSuggestion(name, rules.choices));
    }
    return matchingChoice - rules.choices.begin();
}

}  // namespace celview
