#include "assets/gltf/gltf_asset.h"

#include <algorithm>
#include <charconv>
#include <cstring>
#include <set>

#include "core/text.h"
#include "io/asset_path_search.h"

namespace celview::gltf {
namespace {

struct GlbChunks {
    std::string_view text;
    std::string_view binary;
};

GlbChunks splitGlbChunks(std::string_view bytes) {
    if (!bytes.starts_with("glTF")) return {bytes, {}};
    const auto readUint32 = [&](size_t offset) {
        uint32_t value = 0;
        if (offset + sizeof value > bytes.size())
            throw Error("truncated GLB file: the file size is {} bytes; expected at least {}", bytes.size(),
                        offset + sizeof value);
        std::memcpy(&value, &bytes[offset], sizeof value);
        return size_t{value};
    };
    if (readUint32(4) != 2) throw Error("GLB header: unsupported version {}; expected glTF 2.0", readUint32(4));
    if (readUint32(8) > bytes.size())
        throw Error("truncated GLB file: the file size is {} bytes; expected {} (the length in the header)",
                    bytes.size(), readUint32(8));
    bytes = bytes.substr(0, readUint32(8));
    GlbChunks chunks;
    for (size_t offset = 12; offset < bytes.size(); offset += 8 + readUint32(offset)) {
        if (offset + 8 + readUint32(offset) > bytes.size())
            throw Error("GLB chunk of {} bytes at offset {} exceeds the file length {}", readUint32(offset), offset,
                        bytes.size());
        const std::string_view type = bytes.substr(offset + 4, 3);
        if (type == "JSO" && offset == 12) chunks.text = bytes.substr(offset + 8, readUint32(offset));
        if (type == "BIN" && chunks.binary.empty()) chunks.binary = bytes.substr(offset + 8, readUint32(offset));
    }
    return chunks;
}

/// glTF allows an integer to be written as 1.0, but tinygltf would ignore that key. Large floats are converted too,
/// because casting such a float to an index would be undefined behavior.
void convertIntegralFloats(Json& json) {
    if (json.is_structured()) {
        for (Json& item : json) convertIntegralFloats(item);
    } else if (json.is_number_float()) {
        const double value = std::clamp(json.get<double>(), -4e18, 4e18);
        if (std::trunc(value) == value || std::abs(value) > INT32_MAX)
            json = value < 0 ? Json(static_cast<int64_t>(value)) : Json(static_cast<uint64_t>(value));
    }
}

void checkVersionAndExtensions(const Json& json) {
    const Json* version = findValue(json, {"asset", "version"});
    if (version == nullptr || !version->is_string())
        throw Error("not valid glTF: asset.version is missing; expected \"2.0\"");
    if (!version->get<std::string>().starts_with("2."))
        throw Error("asset.version: unsupported version {}; expected glTF 2.0", version->get<std::string>());
    static const std::set<std::string> supportedExtensions{"EXT_mesh_gpu_instancing",
                                                           "EXT_meshopt_compression",
                                                           "KHR_draco_mesh_compression",
                                                           "KHR_lights_punctual",
                                                           "KHR_materials_emissive_strength",
                                                           "KHR_materials_pbrSpecularGlossiness",
                                                           "KHR_materials_unlit",
                                                           "KHR_mesh_quantization",
                                                           "KHR_texture_transform",
                                                           "VRM",
                                                           "VRMC_materials_mtoon",
                                                           "VRMC_vrm"};
    for (const std::string& name : getFieldOr(json, "extensionsRequired", std::vector<std::string>())) {
        if (!supportedExtensions.contains(name))
            throw Error("extensionsRequired: unsupported extension {}; export the model without this extension", name);
    }
}

/// Throws unless `buffer`, with symbolic links resolved, is a .bin file or is under the directory of `model`. Any bytes
/// are a valid buffer, so an untrusted model could otherwise copy any file into a shot's pixels.
void checkBufferPath(const fs::path& model, const fs::path& buffer, const std::string& uri) {
    const fs::path canonicalPath = fs::canonical(buffer);
    if (celview::getLowercaseExtension(canonicalPath) != ".bin" &&
        !isInDirectory(canonicalPath, fs::canonical(fs::absolute(model).parent_path()))) {
        throw Error("buffer \"{}\" resolves to {}; a buffer outside the model's directory must be a .bin file", uri,
                    canonicalPath.string());
    }
}

/// A virtual file system that gives tinygltf only the buffers that celview has loaded. tinygltf's own loader decodes
/// "+" in a URI as a space, and rejects a buffer that is longer than its byteLength or is an empty meshopt fallback.
class VirtualBufferFiles {
public:
    explicit VirtualBufferFiles(const DependencyRecorder& recorder) : recorder_(recorder) {}

    /// Loads `buffer` and rewrites its URI to a virtual file. Must be called in buffer index order.
    void registerBuffer(Json& buffer, const fs::path& file, std::string_view binaryChunk) {
        const size_t index = bufferContents_.size();
        std::vector<unsigned char>& bytes = bufferContents_.emplace_back();
        const std::string uri = getFieldOr(buffer, "uri", "");
        if (uri.starts_with("data:")) {
            // tinygltf accepts only a few media types, and a buffer's media type is irrelevant.
            buffer["uri"] = "data:application/octet-stream;base64," + uri.substr(uri.find(',') + 1);
            return;
        }
        const Json* meshopt = findExtension(buffer, "EXT_meshopt_compression");
        if (meshopt != nullptr && getFieldOr(*meshopt, "fallback", false)) {
            bytes.resize(1);
        } else {
            const std::string externalBytes = uri.empty() ? "" : readExternalBuffer(file, uri);
            const std::string_view sourceBytes = uri.empty() && index == 0 ? binaryChunk : externalBytes;
            const auto length = getField<size_t>(buffer, "byteLength");
            if (sourceBytes.size() < length)
                throw Error("buffer {} is truncated: the data size is {} bytes; expected {} (byteLength)",
                            uri.empty() ? std::to_string(index) : uri, sourceBytes.size(), length);
            bytes.assign(sourceBytes.begin(), sourceBytes.begin() + length);
        }
        buffer = {{"uri", std::to_string(index)}, {"byteLength", bytes.size()}};
    }

    void installCallbacks(tinygltf::TinyGLTF& loader) {
        tinygltf::FsCallbacks callbacks{};
        callbacks.user_data = this;
        callbacks.ExpandFilePath = [](const std::string& path, void* /*self*/) { return path; };
        callbacks.FileExists = [](const std::string& path, void* self) {
            return static_cast<VirtualBufferFiles*>(self)->findBuffer(path) != nullptr;
        };
        callbacks.ReadWholeFile = [](std::vector<unsigned char>* output, std::string* /*error*/,
                                     const std::string& path, void* self) {
            *output = std::move(*static_cast<VirtualBufferFiles*>(self)->findBuffer(path));
            return true;
        };
        loader.SetFsCallbacks(callbacks);
    }

private:
    std::string readExternalBuffer(const fs::path& file, const std::string& uri) const {
        // No substitute is searched for: another buffer of the same name is another model's geometry.
        const fs::path path = resolvePath(file.parent_path(), decodePercentEncoding(uri));
        if (!recorder_.isFile(path)) {
            throw Error("{}; expected it at that path relative to the model",
                        FileReference{file, uri}.describeMissing("buffer"));
        }
        if (!isBuiltin(path)) checkBufferPath(file, path, uri);
        return recorder_.readFile(path);
    }

    std::vector<unsigned char>* findBuffer(const std::string& path) {
        size_t index = bufferContents_.size();
        std::from_chars(path.data(), path.data() + path.size(), index);
        return index < bufferContents_.size() ? &bufferContents_[index] : nullptr;
    }

    const DependencyRecorder& recorder_;
    std::vector<std::vector<unsigned char>> bufferContents_;
};

/// Serializes `json` without the parts that tinygltf mishandles, which are read directly from the JSON instead.
/// tinygltf does not bounds-check a primitive's accessor indices, and fails on Draco primitives.
std::string serializeForTinygltf(Json& json, const fs::path& file, std::string_view binaryChunk,
                                 VirtualBufferFiles& buffers) {
    Json replacements = {{"buffers", getFieldOr(json, "buffers", Json::array())},
                         {"images", getFieldOr(json, "images", Json::array())},
                         {"meshes", Json::array()}};
    for (Json& buffer : replacements["buffers"]) buffers.registerBuffer(buffer, file, binaryChunk);
    for (Json& image : replacements["images"]) {
        const std::string uri = getFieldOr(image, "uri", "");
        image = {
            {"uri", uri.starts_with("data:") ? "data:image/png;base64," + uri.substr(uri.find(',') + 1) : "external"}};
    }
    const auto swapReplacements = [&] {
        for (auto&& [key, value] : replacements.items()) std::swap(json[key], value);
    };
    swapReplacements();
    std::string text = serializeJson(json);
    swapReplacements();
    return text;
}

}  // namespace

std::string decodePercentEncoding(std::string_view uri) {
    std::string name;
    for (size_t i = 0; i < uri.size(); ++i) {
        uint8_t byte = 0;
        const bool isEscaped = uri[i] == '%' && i + 2 < uri.size() &&
                               std::from_chars(&uri[i + 1], &uri[i + 2] + 1, byte, 16).ptr == &uri[i + 2] + 1;
        name += isEscaped ? static_cast<char>(byte) : uri[i];
        if (isEscaped) i += 2;
    }
    return name;
}

const Json* findExtension(const Json& object, const char* name) {
    return findValue(object, {"extensions", name});
}

GltfAsset parseGltfAsset(const fs::path& file, std::string_view bytes, const DependencyRecorder& recorder) {
    const GlbChunks chunks = splitGlbChunks(bytes);
    GltfAsset asset{file, parseJson(chunks.text, "glTF JSON", DuplicateKeyPolicy::KeepLast), {}, {}};
    checkVersionAndExtensions(asset.json);
    convertIntegralFloats(asset.json);
    VirtualBufferFiles buffers(recorder);
    const std::string text = serializeForTinygltf(asset.json, file, chunks.binary, buffers);

    tinygltf::TinyGLTF loader;
    buffers.installCallbacks(loader);
    const auto storeEncodedImage = [](tinygltf::Image* /*image*/, int index, std::string* /*error*/,
                                      std::string* /*warning*/, int /*width*/, int /*height*/,
                                      const unsigned char* data, int size, void* images) {
        (*static_cast<std::map<int, std::string>*>(images))[index].assign(data, data + size);
        return true;
    };
    loader.SetImageLoader(storeEncodedImage, &asset.inlineImages);
    std::string error;
    std::string warnings;
    if (!loader.LoadASCIIFromString(&asset.model, &error, &warnings, text.data(), static_cast<unsigned>(text.size()),
                                    "")) {
        // tinygltf reports a missing inverseBindMatrices, which is optional, but continues parsing.
        std::vector<std::string> lines = splitString(trimWhitespace(error), '\n');
        std::erase_if(lines, [](const std::string& line) { return line.starts_with("'inverseBindMatrices'"); });
        throw Error("{:.160}", lines.empty() ? error : lines[0]);
    }
    return asset;
}

}  // namespace celview::gltf
