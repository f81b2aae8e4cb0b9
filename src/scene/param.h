#pragma once

// Parameter table rows. Each table is defined next to its owner struct.

#include <algorithm>
#include <functional>
#include <type_traits>

#include "scene/values.h"

namespace celview {

/// The cached render results that a change to a parameter invalidates. Each scope includes the preceding scopes.
enum class InvalidationScope {
    /// The edge pass and later passes. The G-buffer stays valid.
    Edges,
    /// Also invalidates the G-buffer. The shadow maps stay valid, unless their cascades move.
    GBuffer,
    /// Also invalidates the shadow maps, if the material is not opaque.
    Opacity,
    All,
};

struct ParamRules {
    double min = -kInfinity;
    double max = kInfinity;
    bool positive = false;         ///< The value must be greater than 0.
    double sliderMax = kInfinity;  ///< The slider's upper bound, if less than `max`.
    bool logarithmic = false;
    std::string_view unit{};
    StringList choices{};  ///< The enumerator names, in enum order.
    /// `key=value` or `key!=value`: the condition under which the parameter has an effect.
    std::string_view condition{};
    /// `All` is always correct; a narrower scope only avoids redundant passes.
    InvalidationScope invalidates = InvalidationScope::All;
};

/// Type-erased parameter metadata for validation, widgets and generated documentation.
struct ParamInfo {
    KeyPath key;
    ValueType type;
    std::string_view help;
    ParamRules rules;
    Json defaultValue;
    std::function<void(const Json&)> checkType;

    /// Throws an Error if `value` has the wrong type or is out of range.
    void validateValue(const Json& value) const;
    /// Returns the valid range as text, or an empty string if `rules` sets no lower bound.
    std::string formatRange() const;
    size_t findChoiceIndex(const Json& value) const;
};

template <class Owner>
struct Param : ParamInfo {
    std::function<void(Owner&, const Json&)> readValue;
    std::function<Json(const Owner&)> writeValue;
    /// Whether this parameter has the same value in both owners.
    std::function<bool(const Owner&, const Owner&)> isEqual;
    /// Set only for types that convert to a shader uniform.
    std::function<vec4(const Owner&)> getUniformValue;

    template <class T>
    Param(std::string_view dottedKey, T Owner::*member, std::string_view helpText, const ParamRules& paramRules = {})
        : ParamInfo{parseKeyPath(dottedKey), kValueTypeOf<T>, helpText, paramRules, {}, {}} {
        if constexpr (std::is_enum_v<T>) {
            readValue = [member, info = ParamInfo(*this)](Owner& owner, const Json& json) {
                owner.*member = static_cast<T>(info.findChoiceIndex(json));
            };
            writeValue = [member, names = rules.choices](const Owner& owner) {
                return Json(names.at(static_cast<size_t>(owner.*member)));
            };
        } else {
            readValue = [member](Owner& owner, const Json& json) { decodeValue(json, owner.*member); };
            writeValue = [member](const Owner& owner) { return encodeValue(owner.*member); };
            checkType = decodeAs<T>;
        }
        if constexpr (std::is_arithmetic_v<T> || std::is_same_v<T, Color>) {
            getUniformValue = [member](const Owner& owner) { return vec4(owner.*member); };
        } else if constexpr (std::is_same_v<T, Direction>) {
            getUniformValue = [member](const Owner& owner) { return vec4((owner.*member).toUnitVector(), 0); };
        }
        isEqual = [member](const Owner& a, const Owner& b) { return a.*member == b.*member; };
        defaultValue = writeValue(Owner{});
    }
};

template <class Owner>
using ParamTable = std::vector<Param<Owner>>;

/// Sets each member of `owner` that has a non-null value in `json`, which must be validated.
template <class Owner>
void readParams(const ParamTable<Owner>& table, const Json& json, Owner& owner) {
    for (const Param<Owner>& param : table) {
        const Json* value = findValue(json, param.key);
        if (value != nullptr && !value->is_null()) param.readValue(owner, *value);
    }
}

template <class Owner>
Json writeParams(const ParamTable<Owner>& table, const Owner& owner) {
    Json json = Json::object();
    for (const Param<Owner>& param : table) {
        if (Json value = param.writeValue(owner); !value.is_null())
            getOrCreateValue(json, param.key) = std::move(value);
    }
    return json;
}

/// Whether `a` and `b` are equal in each parameter whose invalidation scope is at least `minScope`.
template <class Owner>
bool areParamsEqual(const ParamTable<Owner>& table, const Owner& a, const Owner& b, InvalidationScope minScope) {
    return std::all_of(table.begin(), table.end(), [&](const Param<Owner>& param) {
        return param.rules.invalidates < minScope || param.isEqual(a, b);
    });
}

}  // namespace celview
