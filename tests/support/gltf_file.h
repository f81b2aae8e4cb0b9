#pragma once

#include "support/temp_directory.h"

namespace celview::test {

/// Builds a small glTF: by default one node with one triangle, (0,0,0) (1,0,0) (0,1,0), which is accessor 0.
struct GltfFile {
    Json json = test::makeJson(
        R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0, "name": "root"}],
                               "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}]})");
    std::string data;

    GltfFile() { addFloatAccessor("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0}); }

    Json& primitive() { return json["meshes"][0]["primitives"][0]; }

    template <class T>
    size_t addBufferView(const std::vector<T>& values) {
        json["bufferViews"].push_back(
            {{"buffer", 0}, {"byteOffset", data.size()}, {"byteLength", values.size() * sizeof(T)}});
        data.append(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T));
        data.resize((data.size() + 3) / 4 * 4);
        return json["bufferViews"].size() - 1;
    }

    template <class T>
    size_t addAccessor(const std::string& type, int componentType, const std::vector<T>& values) {
        const size_t componentCount =
            std::map<std::string, size_t>{{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}}.at(type);
        const size_t bufferViewIndex = addBufferView(values);
        json["accessors"].push_back({{"bufferView", bufferViewIndex},
                                     {"type", type},
                                     {"componentType", componentType},
                                     {"count", values.size() / componentCount}});
        return json["accessors"].size() - 1;
    }
    size_t addFloatAccessor(const std::string& type, const std::vector<float>& values) {
        return addAccessor(type, 5126, values);
    }

    /// Sets an animation named "move", with keyframes at 0, 2 and 4 seconds.
    void setAnimation(int node, const char* path, const char* interpolation, size_t outputAccessor) {
        const Json sampler{{"input", addFloatAccessor("SCALAR", {0, 2, 4})},
                           {"output", outputAccessor},
                           {"interpolation", interpolation}};
        const Json channel{{"sampler", 0}, {"target", {{"node", node}, {"path", path}}}};
        json["animations"][0] = {
            {"name", "move"}, {"samplers", Json::array({sampler})}, {"channels", Json::array({channel})}};
    }

    std::string encodeGlb() const {
        Json document = json;
        document["buffers"][0]["byteLength"] = data.size();
        std::string text = serializeJson(document);
        text.resize((text.size() + 3) / 4 * 4, ' ');
        const auto encodeUint32 = [](size_t value) { return std::string(reinterpret_cast<const char*>(&value), 4); };
        return "glTF" + encodeUint32(2) + encodeUint32(28 + text.size() + data.size()) + encodeUint32(text.size()) +
               "JSON" + text + encodeUint32(data.size()) + "BIN" + '\0' + data;
    }
};

}  // namespace celview::test
