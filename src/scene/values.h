#pragma once

// Parameter value types and their JSON serialization.

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/json.h"
#include "core/math.h"
#include "io/files.h"

namespace celview {

/// sRGB-encoded components from 0 to 1, and alpha.
using Color = vec4;

/// Returns the opaque color 0xRRGGBB.
Color makeRgbColor(uint32_t hex);

/// Rounds `value` to four significant digits, so that 0.3 is not saved as 0.30000001192.
double roundToFourDigits(double value);

/// A nonzero vector whose magnitude is ignored.
struct Direction {
    dvec3 vector;
    dvec3 toUnitVector() const { return glm::normalize(vector / getMaxComponent(glm::abs(vector))); }
    bool operator==(const Direction&) const = default;
};

/// Euler angles in degrees around X, Y and Z, applied in the order Z, X, Y.
struct Rotation {
    dvec3 degrees{0};
    dmat3 toMatrix() const {
        return makeAxisRotation(1, degrees.y) * makeAxisRotation(0, degrees.x) * makeAxisRotation(2, degrees.z);
    }
    bool operator==(const Rotation&) const = default;
};

struct Scale {
    dvec3 factors{1};
    bool operator==(const Scale&) const = default;
};

struct Background {
    Color top;
    Color bottom;
    bool operator==(const Background&) const = default;
};

struct RampStop {
    float position;
    Color color;
    bool operator==(const RampStop&) const = default;
};

/// A color ramp: an image, or else stops in ascending position order.
struct Ramp {
    /// Stops are vec4 uniforms, and OpenGL 3.3 guarantees only 256 vec4 uniforms in total.
    static constexpr size_t kMaxStops = 128;
    fs::path image;
    std::vector<RampStop> stops;

    /// Evaluates `stops` at `position`, for previews and export.
    Color sampleColor(float position, bool smooth) const;
    bool operator==(const Ramp&) const = default;
};

using StringList = std::vector<std::string>;
using StringMap = std::map<std::string, std::string>;

/// The type tag of a parameter, for widgets and generated documentation.
enum class ValueType {
    Boolean,
    Integer,
    Number,
    Vector2,
    Vector3,
    Direction,
    Rotation,
    Scale,
    Color,
    Background,
    Ramp,
    Choice,
    String,
    Path,
    StringList,
    StringMap,
    PointList
};

template <class T>
inline constexpr ValueType kValueTypeOf = ValueType::Choice;
template <class T>
inline constexpr ValueType kValueTypeOf<std::optional<T>> = kValueTypeOf<T>;
template <>
inline constexpr ValueType kValueTypeOf<bool> = ValueType::Boolean;
template <>
inline constexpr ValueType kValueTypeOf<int> = ValueType::Integer;
template <>
inline constexpr ValueType kValueTypeOf<double> = ValueType::Number;
template <>
inline constexpr ValueType kValueTypeOf<dvec2> = ValueType::Vector2;
template <>
inline constexpr ValueType kValueTypeOf<dvec3> = ValueType::Vector3;
template <>
inline constexpr ValueType kValueTypeOf<Direction> = ValueType::Direction;
template <>
inline constexpr ValueType kValueTypeOf<Rotation> = ValueType::Rotation;
template <>
inline constexpr ValueType kValueTypeOf<Scale> = ValueType::Scale;
template <>
inline constexpr ValueType kValueTypeOf<Color> = ValueType::Color;
template <>
inline constexpr ValueType kValueTypeOf<Background> = ValueType::Background;
template <>
inline constexpr ValueType kValueTypeOf<Ramp> = ValueType::Ramp;
template <>
inline constexpr ValueType kValueTypeOf<std::string> = ValueType::String;
template <>
inline constexpr ValueType kValueTypeOf<fs::path> = ValueType::Path;
template <>
inline constexpr ValueType kValueTypeOf<StringList> = ValueType::StringList;
template <>
inline constexpr ValueType kValueTypeOf<StringMap> = ValueType::StringMap;
template <>
inline constexpr ValueType kValueTypeOf<std::vector<dvec3>> = ValueType::PointList;

// Each `decodeValue` throws an Error with the expected type and the actual value.
void decodeValue(const Json& json, bool& value);
void decodeValue(const Json& json, int& value);
void decodeValue(const Json& json, double& value);
void decodeValue(const Json& json, dvec2& value);
void decodeValue(const Json& json, dvec3& value);
void decodeValue(const Json& json, Direction& value);
void decodeValue(const Json& json, Rotation& value);
void decodeValue(const Json& json, Scale& value);
void decodeValue(const Json& json, Color& value);
void decodeValue(const Json& json, Background& value);
void decodeValue(const Json& json, Ramp& value);
void decodeValue(const Json& json, std::string& value);
void decodeValue(const Json& json, fs::path& value);
void decodeValue(const Json& json, StringList& value);
void decodeValue(const Json& json, StringMap& value);
void decodeValue(const Json& json, std::vector<dvec3>& value);

template <class T>
void decodeValue(const Json& json, std::optional<T>& value) {
    decodeValue(json, value.emplace());
}

template <class T>
T decodeAs(const Json& json) {
    T value{};
    decodeValue(json, value);
    return value;
}

Json encodeValue(const dvec2& value);
Json encodeValue(const dvec3& value);
Json encodeValue(const Direction& value);
Json encodeValue(const Rotation& value);
Json encodeValue(const Scale& value);
Json encodeValue(const Color& value);
Json encodeValue(const Background& value);
Json encodeValue(const Ramp& value);
Json encodeValue(const fs::path& value);
Json encodeValue(const std::vector<dvec3>& value);

/// The overload for native JSON types.
template <class T>
Json encodeValue(const T& value) {
    return value;
}

template <class T>
Json encodeValue(const std::optional<T>& value) {
    return value ? encodeValue(*value) : Json();
}

/// Returns `json` as text, truncated for use in a message.
std::string formatExcerpt(const Json& json);

}  // namespace celview
