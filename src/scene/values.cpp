#include "scene/values.h"

#include <algorithm>
#include <charconv>

#include "core/error.h"
#include "core/text.h"

namespace celview {
namespace {

/// Above this magnitude, the product of two lengths can overflow single precision on the GPU.
constexpr double kMaxMagnitude = 1e15;

void requireValue(bool isValid, std::string_view expected, const Json& json) {
    if (!isValid) throw Error("expected {}, found {}", expected, formatExcerpt(json));
}

bool isNumberArray(const Json& json, size_t count) {
    return json.is_array() && json.size() == count &&
           std::all_of(json.begin(), json.end(), std::mem_fn(&Json::is_number));
}

std::optional<Color> parseHexColor(std::string_view text) {
    if (!text.starts_with('#') || (text.size() != 4 && text.size() != 7 && text.size() != 9)) return std::nullopt;
    const size_t digitsPerChannel = text.size() == 4 ? 1 : 2;
    Color color(1);
    for (int channel = 0; 1 + channel * digitsPerChannel < text.size(); ++channel) {
        const char* firstDigit = &text[1 + channel * digitsPerChannel];
        unsigned value = 0;
        if (std::from_chars(firstDigit, firstDigit + digitsPerChannel, value, 16).ptr != firstDigit + digitsPerChannel)
            return std::nullopt;
        color[channel] = static_cast<float>(value) / (digitsPerChannel == 1 ? 15.0F : 255.0F);
    }
    return color;
}

/// Returns the shortest decimal that round-trips to `value`, so that 0.3F is saved as 0.3.
double toShortestDecimal(float value) {
    return Json::parse(fmt::format("{}", value)).get<double>();
}

}  // namespace

double roundToFourDigits(double value) {
    return Json::parse(fmt::format("{:.4g}", value)).get<double>();
}

Color makeRgbColor(uint32_t hex) {
    return unpackUnorm8({hex >> 16, (hex >> 8) & 0xFF, hex & 0xFF, 0xFF});
}

Color Ramp::sampleColor(float position, bool smooth) const {
    const auto nextStop = std::ranges::upper_bound(stops, position, {}, &RampStop::position);
    if (nextStop == stops.begin()) return nextStop->color;
    const RampStop& previousStop = *(nextStop - 1);
    if (!smooth || nextStop == stops.end()) return previousStop.color;
    return glm::mix(previousStop.color, nextStop->color,
                    (position - previousStop.position) / (nextStop->position - previousStop.position));
}

std::string formatExcerpt(const Json& json) {
    constexpr size_t kMaxLength = 60;
    const std::string text = serializeJson(json);
    std::string_view remainder = text;
    for (size_t count = 0; count < kMaxLength && !remainder.empty(); ++count) consumeCodePoint(remainder);
    return remainder.empty() ? text : text.substr(0, text.size() - remainder.size()) + "...";
}

void decodeValue(const Json& json, bool& value) {
    requireValue(json.is_boolean(), "true or false", json);
    value = json.get<bool>();
}

void decodeValue(const Json& json, int& value) {
    const bool isInteger = json.is_number() && std::trunc(json.get<double>()) == json.get<double>();
    requireValue(isInteger && std::abs(json.get<double>()) <= std::numeric_limits<int>::max(), "a 32-bit integer",
                 json);
    value = json.get<int>();
}

void decodeValue(const Json& json, double& value) {
    requireValue(json.is_number(), "a number", json);
    value = json.get<double>();
    requireValue(std::abs(value) <= kMaxMagnitude, "a number between -1e15 and 1e15", json);
}

void decodeValue(const Json& json, dvec2& value) {
    requireValue(isNumberArray(json, 2), "2 numbers", json);
    value = {decodeAs<double>(json[0]), decodeAs<double>(json[1])};
}

void decodeValue(const Json& json, dvec3& value) {
    requireValue(isNumberArray(json, 3), "3 numbers", json);
    value = {decodeAs<double>(json[0]), decodeAs<double>(json[1]), decodeAs<double>(json[2])};
}

void decodeValue(const Json& json, Direction& value) {
    decodeValue(json, value.vector);
    requireValue(value.vector != dvec3(0), "a nonzero direction vector", json);
}

void decodeValue(const Json& json, Rotation& value) {
    requireValue(json.is_number() || isNumberArray(json, 3), "a number or 3 numbers", json);
    value.degrees = json.is_number() ? dvec3(0, decodeAs<double>(json), 0) : decodeAs<dvec3>(json);
}

void decodeValue(const Json& json, Scale& value) {
    requireValue(json.is_number() || isNumberArray(json, 3), "a number or 3 numbers", json);
    value.factors = json.is_number() ? dvec3(decodeAs<double>(json)) : decodeAs<dvec3>(json);
}

void decodeValue(const Json& json, Color& value) {
    std::optional<Color> color;
    if (json.is_string()) color = parseHexColor(json.get<std::string>());
    if (isNumberArray(json, 3) || isNumberArray(json, 4)) {
        color = Color(json[0].get<double>(), json[1].get<double>(), json[2].get<double>(),
                      json.size() == 4 ? json[3].get<double>() : 1);
    }
    requireValue(color && *color == glm::clamp(*color, 0.0F, 1.0F),
                 "a color (#rgb, #rrggbb, #rrggbbaa, or 3 or 4 numbers from 0 to 1)", json);
    value = *color;
}

void decodeValue(const Json& json, Background& value) {
    const bool isGradient = json.is_array() && json.size() == 2;
    value = {decodeAs<Color>(isGradient ? json[0] : json), decodeAs<Color>(isGradient ? json[1] : json)};
}

void decodeValue(const Json& json, Ramp& value) {
    value = {};
    if (json.is_string()) return decodeValue(json, value.image);
    requireValue(json.is_array() && !json.empty(), "an image path, or stops as [[position, color], ...]", json);
    if (json.size() > Ramp::kMaxStops)
        throw Error("stop count {} exceeds the limit of {} stops; use a ramp image", json.size(), Ramp::kMaxStops);
    for (const Json& stop : json) {
        requireValue(stop.is_array() && stop.size() == 2 && stop[0].is_number(), "a stop as [position, color]", stop);
        requireValue(stop[0] >= 0 && stop[0] <= 1, "a stop position from 0 to 1", stop[0]);
        value.stops.push_back({stop[0].get<float>(), decodeAs<Color>(stop[1])});
    }
    std::ranges::stable_sort(value.stops, {}, &RampStop::position);
}

void decodeValue(const Json& json, std::string& value) {
    requireValue(json.is_string(), "a string", json);
    value = json.get<std::string>();
}

void decodeValue(const Json& json, fs::path& value) {
    requireValue(json.is_string() && !json.get_ref<const std::string&>().empty(), "a file path", json);
    value = json.get<std::string>();
}

void decodeValue(const Json& json, StringList& value) {
    requireValue(json.is_array(), "a list of strings", json);
    value.clear();
    for (const Json& item : json) value.push_back(decodeAs<std::string>(item));
}

void decodeValue(const Json& json, StringMap& value) {
    requireValue(json.is_object(), "an object with string values", json);
    value.clear();
    for (const auto& [key, item] : json.items()) {
        if (!item.is_null()) decodeValue(item, value[key]);
    }
}

void decodeValue(const Json& json, std::vector<dvec3>& value) {
    requireValue(json.is_array(), "a list of points", json);
    value.clear();
    for (const Json& item : json) value.push_back(decodeAs<dvec3>(item));
}

Json encodeValue(const dvec2& value) {
    return {value.x, value.y};
}

Json encodeValue(const dvec3& value) {
    return {value.x, value.y, value.z};
}

Json encodeValue(const Direction& value) {
    return encodeValue(value.vector);
}

Json encodeValue(const Rotation& value) {
    return value.degrees.x == 0 && value.degrees.z == 0 ? Json(value.degrees.y) : encodeValue(value.degrees);
}

Json encodeValue(const Scale& value) {
    return value.factors == dvec3(value.factors.x) ? Json(value.factors.x) : encodeValue(value.factors);
}

Json encodeValue(const Color& value) {
    const u8vec4 bytes = packUnorm8(value);
    if (unpackUnorm8(bytes) != value)
        return {toShortestDecimal(value.r), toShortestDecimal(value.g), toShortestDecimal(value.b),
                toShortestDecimal(value.a)};
    const std::string text = fmt::format("#{:02x}{:02x}{:02x}{:02x}", bytes.r, bytes.g, bytes.b, bytes.a);
    return value.a == 1 ? text.substr(0, 7) : text;
}

Json encodeValue(const Background& value) {
    return value.top == value.bottom ? encodeValue(value.top)
                                     : Json::array({encodeValue(value.top), encodeValue(value.bottom)});
}

Json encodeValue(const Ramp& value) {
    Json stops = Json::array();
    for (const RampStop& stop : value.stops)
        stops.push_back(Json::array({toShortestDecimal(stop.position), encodeValue(stop.color)}));
    return value.image.empty() ? stops : encodeValue(value.image);
}

Json encodeValue(const fs::path& value) {
    return value.empty() ? Json() : Json(value.generic_string());
}

Json encodeValue(const std::vector<dvec3>& value) {
    Json points = Json::array();
    for (const dvec3& point : value) points.push_back(encodeValue(point));
    return points;
}

}  // namespace celview
