#pragma once

#include <span>

#include <tiny_gltf.h>

#include "core/error.h"
#include "core/json.h"
#include "io/file_dependencies.h"
#include "io/files.h"

namespace celview::gltf {

/// A .gltf, .glb or .vrm file parsed by tinygltf. `json` is retained for reading extensions.
struct GltfAsset {
    fs::path file;
    Json json;
    tinygltf::Model model;
    /// The encoded images from data URIs, keyed by image index.
    std::map<int, std::string> inlineImages;
};

/// Errors thrown in namespace gltf omit the file name, which the caller adds.
GltfAsset parseGltfAsset(const fs::path& file, std::string_view bytes, const DependencyRecorder& recorder);

/// Converts the percent-encoded relative `uri` to a file path.
std::string decodePercentEncoding(std::string_view uri);

/// Returns `items[index]`, or throws an Error that names `itemType` if the untrusted `index` is out of range.
template <class Items>
const auto& getCheckedItem(const Items& items, int64_t index, std::string_view itemType) {
    if (index < 0 || index >= std::ssize(items))
        throw Error("{} index {} is out of range; expected an index below {}", itemType, index, items.size());
    return items[index];
}

/// Returns the extension `name` of `object`, or nullptr.
const Json* findExtension(const Json& object, const char* name);

/// Returns the value of the required `key`. Error messages name `key`.
template <class T>
T getField(const Json& object, const char* key) try {
    return object.at(key).get<T>();
} catch (const Json::exception& error) {
    throw Error("not valid glTF: {}: {}", key, formatJsonError(error));
}

template <class T>
auto getFieldOr(const Json& object, const char* key, const T& fallback) {
    using Value = std::conditional_t<std::is_array_v<T>, std::string, T>;
    return object.is_object() && !object.contains(key) ? Value(fallback) : getField<Value>(object, key);
}

}  // namespace celview::gltf
