#include "scene/tiled/tiled_file.h"

#include <charconv>

#include <pugixml.hpp>

#include "core/error_context.h"
#include "core/partial_json.h"
#include "core/size_limits.h"
#include "core/text.h"
#include "scene/schema.h"

namespace celview::tiled {
namespace {

constexpr std::string_view kCellDataKey = "data";

using DataCallback = std::function<size_t(const pugi::xml_node&)>;

Json convertXmlToJson(const pugi::xml_node& element, const DataCallback& storeCellData, size_t depth) {
    if (depth > kMaxJsonDepth)
        throw Error("element <{}>: XML nesting depth {} exceeds the limit of {} levels", element.name(), depth,
                    kMaxJsonDepth);
    Json json = Json::object();
    for (const pugi::xml_attribute attribute : element.attributes()) json[attribute.name()] = attribute.value();
    const auto appendItem = [&](const char* arrayKey, Json item) {
        if (!json[arrayKey].is_array()) json[arrayKey] = Json::array();
        json[arrayKey].push_back(std::move(item));
    };
    for (const pugi::xml_node child : element.children()) {
        const std::string name = child.name();
        if (name == "data") {
            json["encoding"] = child.attribute("encoding").value();
            json["compression"] = child.attribute("compression").value();
            for (const pugi::xml_node chunk : child.children("chunk")) {
                Json chunkJson = Json::object();
                for (const char* key : {"x", "y", "width", "height"}) chunkJson[key] = chunk.attribute(key).value();
                chunkJson["data"] = storeCellData(chunk);
                appendItem("chunks", std::move(chunkJson));
            }
            if (!json.contains("chunks")) json["data"] = storeCellData(child);
        } else if (name == "properties") {
            for (const pugi::xml_node property : child.children("property"))
                appendItem("properties", {{"name", property.attribute("name").value()},
                                          {"type", property.attribute("type").value()},
                                          {"value", property.attribute("value").as_string(property.child_value())}});
        } else if (name == "image") {
            json.update({{"image", child.attribute("source").value()},
                         {"transparentcolor", child.attribute("trans").value()},
                         {"imagewidth", child.attribute("width").as_int()},
                         {"imageheight", child.attribute("height").as_int()}});
        } else if (name == "layer" || name == "objectgroup" || name == "imagelayer" || name == "group") {
            Json layer = convertXmlToJson(child, storeCellData, depth + 1);
            layer["type"] = name == "layer" ? "tilelayer" : name;
            appendItem("layers", std::move(layer));
        } else if (name == "tileset" || name == "tile" || name == "object") {
            if (element.name() == std::string_view("template"))
                json[name] = convertXmlToJson(child, storeCellData, depth + 1);
            else
                appendItem((name + "s").c_str(), convertXmlToJson(child, storeCellData, depth + 1));
        }
    }
    return json;
}

}  // namespace

TiledFile::TiledFile(fs::path file, const DependencyRecorder& recorder)
    : path_(std::move(file)), text_(recorder.readTextFile(path_)) {
    if (trimWhitespace(text_).empty())
        throw Error("{}: the file is empty; expected a Tiled map, tileset or template", path_.string());
    trimWhitespace(text_).starts_with('<') ? readXml() : readJson();
    if (!root_.is_object())
        throw Error("{}: not a Tiled file: expected a JSON object, found {}", path_.string(), formatExcerpt(root_));
}

void TiledFile::readXml() {
    pugi::xml_document document;
    if (const pugi::xml_parse_result result = document.load_buffer(
            text_.data(), text_.size(), pugi::parse_default & ~pugi::parse_eol, pugi::encoding_utf8);
        !result) {
        const auto line = 1 + std::ranges::count(std::string_view(text_).substr(0, result.offset), '\n');
        throw Error("{}: line {}: invalid XML: {}", path_.string(), line, result.description());
    }
    const auto storeCellData = [&](const pugi::xml_node& data) {
        std::string& text = xmlCellData_.emplace_back(data.child_value());
        for (const pugi::xml_node tile : data.children("tile"))
            text.append(tile.attribute("gid").as_string("0")).append(",");
        cellDataTexts_.emplace_back(text);
        return cellDataTexts_.size() - 1;
    };
    try {
        root_ = convertXmlToJson(document.document_element(), storeCellData, 0);
    } catch (Error& error) {
        addErrorContext(error, "{}", path_.string());
        throw;
    }
}

void TiledFile::readJson() {
    PartialJson partialJson = parsePartialJson(text_, path_.string(), {kCellDataKey});
    root_ = std::move(partialJson.root);
    cellDataTexts_ = std::move(partialJson.rawArrays);
}

std::string_view TiledFile::getDataText(const Json& data) const {
    if (data.is_string()) return data.get_ref<const std::string&>();
    if (!data.is_number_unsigned() || data >= cellDataTexts_.size())
        throw Error("\"data\": expected a list of tile ids, found {}", formatExcerpt(data));
    return cellDataTexts_[data.get<size_t>()];
}

bool isMapJson(std::string_view text, const std::string& source) {
    // Stop at the first key that only a scene has, so that a scene is not parsed twice.
    const auto isSceneKey = [](const std::string& key) {
        return key != "version" && getSchemaRoot().findChild(key) != nullptr;
    };
    const Json root = parsePartialJson(text, source, {kCellDataKey, isSceneKey}).root;
    return root.contains("tilewidth") && root.contains("orientation") && root.contains("tilesets");
}

double getNumber(const Json& element, const char* key, double fallback) {
    const Json* value = findValue(element, {key});
    if (value == nullptr) return fallback;
    Json number = *value;
    if (value->is_string()) {
        const std::string_view text = trimWhitespace(value->get_ref<const std::string&>());
        double parsedNumber = 0;
        if (const auto [end, errorCode] = std::from_chars(text.data(), text.data() + text.size(), parsedNumber);
            errorCode == std::errc() && end == text.data() + text.size())
            number = parsedNumber;
    }
    if (!number.is_number() || !(std::abs(number.get<double>()) < 1e10))
        throw Error("{}: expected a number, found {}", key, formatExcerpt(*value));
    return number.get<double>();
}

int getInteger(const Json& element, const char* key, int fallback) {
    const double number = getNumber(element, key, fallback);
    if (std::abs(number) > 1 << 28)
        throw Error("{}: {} is out of range; expected a magnitude of at most {}", key, number, 1 << 28);
    return static_cast<int>(number);
}

std::string getString(const Json& element, const char* key) {
    const Json* value = findValue(element, {key});
    return value != nullptr && value->is_string() ? value->get<std::string>() : "";
}

bool isVisible(const Json& element) {
    const Json visible = getValueOrNull(element, {"visible"});
    return visible != false && visible != "0";
}

const Json& getArray(const Json& element, const char* key) {
    static const Json emptyArray = Json::array();
    const Json* array = findValue(element, {key});
    return array != nullptr && array->is_array() ? *array : emptyArray;
}

Json readProperties(const Json& element) {
    Json properties = Json::object();
    for (const Json& property : getArray(element, "properties")) {
        if (const Json value = getValueOrNull(property, {"value"}); !value.is_null() && value != Json(""))
            properties[toLowercase(getString(property, "name"))] = value;
    }
    return properties;
}

Json parseNumberProperty(const Json& properties, const char* name) {
    Json value = getValueOrNull(properties, {name});
    if (!value.is_string()) return value;
    std::string text = value.get<std::string>();
    std::ranges::replace_if(
        text, [](char c) { return c == ',' || c == '[' || c == ']'; }, ' ');
    Json numbers = Json::array();
    for (std::string_view tokens = trimWhitespace(text); !tokens.empty();)
        numbers.push_back(getNumber({{name, consumeToken(tokens)}}, name));
    return numbers.size() == 1 ? numbers[0] : numbers;
}

}  // namespace celview::tiled
