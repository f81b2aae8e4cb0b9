#pragma once

#include <functional>

#include "core/math.h"
#include "io/files.h"

namespace celview {

/// The parsed contents of an OBJ file, with validated indices.
struct ObjData {
    static constexpr uint32_t kNoIndex = UINT32_MAX;

    struct FaceVertex {
        uint32_t position;
        uint32_t uv;
        uint32_t normal;
    };
    /// The state that the `usemtl`, `o`, `g` and `s` statements set for subsequent faces.
    struct Group {
        std::string material;
        std::string object;
        std::string name;
        uint32_t smoothingGroup = 0;
    };
    struct Face {
        uint32_t firstVertex;
        uint32_t vertexCount;
        uint32_t group;
    };

    std::vector<vec3> positions;
    /// Vertex colors, parallel to `positions`. The array ends at the last position that has a color.
    std::vector<vec3> colors;
    std::vector<vec2> uvs;
    std::vector<vec3> normals;
    std::vector<FaceVertex> faceVertices;
    std::vector<Face> faces;
    std::vector<Group> groups{1};
    /// The arguments of each `mtllib` statement.
    std::vector<std::string> materialLibraries;
    /// Whether the OBJ file contains `newmtl` statements.
    bool hasInlineMaterials = false;
    /// Whether any face has an out-of-range normal or texture coordinate index.
    bool hasInvalidAttributeIndices = false;
};

ObjData parseObj(std::string_view text, const fs::path& file, const std::function<void(double)>& reportProgress);

}  // namespace celview
