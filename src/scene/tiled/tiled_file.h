#pragma once

#include <deque>

#include "io/file_dependencies.h"
#include "scene/values.h"

namespace celview::tiled {

/// A Tiled map, tileset or template in XML or JSON format, normalized to the JSON format's keys. All values from XML
/// are strings. The `data` of a layer or chunk is an index: see `getDataText`.
class TiledFile {
public:
    TiledFile(fs::path file, const DependencyRecorder& recorder);
    TiledFile(const TiledFile&) = delete;
    TiledFile& operator=(const TiledFile&) = delete;

    const fs::path& path() const { return path_; }
    const Json& root() const { return root_; }

    /// Returns comma-separated tile ids or base64 text.
    std::string_view getDataText(const Json& data) const;

private:
    void readXml();
    void readJson();

    fs::path path_;
    std::string text_;
    Json root_;
    /// The cell data stays unparsed text, because one JSON value per cell would use too much memory.
    std::vector<std::string_view> cellDataTexts_;
    std::deque<std::string> xmlCellData_;
};

/// Whether the JSON `text` is a Tiled map instead of a scene. Parse errors are prefixed with `source`.
bool isMapJson(std::string_view text, const std::string& source);

// The getters accept an `element` from XML or JSON. `getNumber` and `getInteger` throw if the value is not a number.
double getNumber(const Json& element, const char* key, double fallback = 0);
int getInteger(const Json& element, const char* key, int fallback = 0);
std::string getString(const Json& element, const char* key);
bool isVisible(const Json& element);
const Json& getArray(const Json& element, const char* key);

/// Returns the custom properties of `element`, keyed by lowercase name.
Json readProperties(const Json& element);
/// Parses a property with one or more numbers, in any of these forms: `4`, `4,2,4`, `4 2 4` or `[4, 2, 4]`.
Json parseNumberProperty(const Json& properties, const char* name);

}  // namespace celview::tiled
