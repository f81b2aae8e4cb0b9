#pragma once

#include "support/gltf_file.h"

namespace celview::test {

/// The default triangle, with the clip "move". At 2 seconds its second joint has moved by 2 along y, which moves vertex
/// 1 by half and vertex 2 by all of that. A constant morph weight of 0.5 moves vertex 0 to x = -0.5.
inline GltfFile makeSkinnedTriangle() {
    GltfFile file;
    file.json = patchJson(file.json, R"({"scenes": [{"nodes": [0, 1, 2]}], "skins": [{"joints": [1, 2]}],
        "nodes": [{"mesh": 0, "skin": 0, "weights": [0.5]}, {}, {}]})");
    Json& attributes = file.primitive()["attributes"];
    attributes["JOINTS_0"] = file.addAccessor<uint8_t>("VEC4", 5121, {0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0});
    attributes["WEIGHTS_0"] = file.addFloatAccessor("VEC4", {1, 0, 0, 0, 0.5, 0.5, 0, 0, 1, 0, 0, 0});
    file.primitive()["targets"][0]["POSITION"] = file.addFloatAccessor("VEC3", {-1, 0, 0, 0, 0, 0, 0, 0, 0});
    file.setAnimation(2, "translation", "LINEAR", file.addFloatAccessor("VEC3", {0, 0, 0, 0, 2, 0, 0, 0, 0}));
    return file;
}

}  // namespace celview::test
