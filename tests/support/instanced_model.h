#pragma once

#include "assets/builtin_shapes.h"
#include "support/gltf_file.h"

namespace celview::test {

/// A glTF with `nodesPerRow` squared nodes, named from "n0", that each use the built-in sphere, 3 units apart in XY.
/// Unless `shared`, each node's primitive differs in `extras`, so the model stores a copy for each.
inline GltfFile makeSphereGrid(int nodesPerRow, bool shared = true) {
    const Model sphere = makeBuiltinShape("builtin:sphere");
    std::vector<float> positions;
    std::vector<float> normals;
    for (const Vertex& vertex : sphere.vertices) {
        // Offset the vertices, so that mirroring and rotation move the sphere.
        positions.insert(positions.end(), {vertex.position.x + 0.25F, vertex.position.y, vertex.position.z});
        normals.insert(normals.end(), {vertex.normal.x, vertex.normal.y, vertex.normal.z});
    }
    GltfFile file;
    Json primitive{{"indices", file.addAccessor("SCALAR", 5125, sphere.parts[0].indices)}};
    primitive["attributes"] = {{"POSITION", file.addFloatAccessor("VEC3", positions)},
                               {"NORMAL", file.addFloatAccessor("VEC3", normals)}};
    for (int i = 0; i < nodesPerRow * nodesPerRow; ++i) {
        const int row = i / nodesPerRow;
        if (!shared) primitive["extras"] = i;
        file.json["meshes"][shared ? 0 : i]["primitives"][0] = primitive;
        file.json["scenes"][0]["nodes"][i] = i;
        file.json["nodes"][i] = {{"name", fmt::format("n{}", i)},
                                 {"mesh", shared ? 0 : i},
                                 {"translation", {3 * (i % nodesPerRow), 3 * row, 0}}};
    }
    return file;
}

/// Mirrors, stretches and rotates some of the nodes.
inline void varyNodeTransforms(GltfFile& file) {
    for (int i = 0; Json & node : file.json["nodes"]) {
        node["scale"] = {i % 2 == 0 ? 1 : -1.5, i % 3 == 0 ? 2.2 : 1, 1};
        if (i++ % 5 == 1) node["rotation"] = {0, 0.36, 0.48, 0.8};
    }
}

}  // namespace celview::test
