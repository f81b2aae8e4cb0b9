#include "assets/builtin_shapes.h"

#include <map>

#include "core/error.h"
#include "core/text.h"

namespace celview {
namespace {

constexpr int kSegmentCount = 64;
constexpr int kHemisphereRingCount = 16;

struct ShapeMesh {
    std::vector<Vertex> vertices;
    std::vector<uint32_t> indices;

    /// Adds a triangle or a quad. `positions` are counter-clockwise, starting at UV (0, 0).
    void addFace(const std::vector<vec3>& positions) {
        const vec3 normal = glm::normalize(glm::cross(positions[1] - positions[0], positions[2] - positions[0]));
        const std::array<vec2, 4> uvs{vec2(0, 0), vec2(1, 0), vec2(1, 1), vec2(0, 1)};
        const auto firstVertex = static_cast<uint32_t>(vertices.size());
        for (uint32_t i = 0; i < positions.size(); ++i) {
            vertices.push_back({positions[i], normal, {uvs[i], uvs[i]}});
            if (i >= 2) indices.insert(indices.end(), {firstVertex, firstVertex + i - 1, firstVertex + i});
        }
    }

    void addSquare(const vec3& center, const vec3& right, const vec3& up) {
        addFace({center - (right + up) / 2.0F, center + (right - up) / 2.0F, center + (right + up) / 2.0F,
                 center - (right - up) / 2.0F});
    }
};

/// A point on the profile curve of a surface of revolution about +Y. `position.x` is the radius.
struct ProfilePoint {
    vec2 position;
    vec2 normal;
    float v;
};

/// `profile` is ordered from bottom to top. The UV seam is at -Z.
void addRevolvedSurface(ShapeMesh& mesh, const std::vector<ProfilePoint>& profile) {
    constexpr uint32_t kRingVertexCount = kSegmentCount + 1;
    for (size_t ring = 0; ring < profile.size(); ++ring) {
        const ProfilePoint& point = profile[ring];
        for (int segment = 0; segment <= kSegmentCount; ++segment) {
            const mat3 rotation(makeAxisRotation(1, 360.0 * segment / kSegmentCount));
            const vec2 uv(static_cast<float>(segment) / kSegmentCount, point.v);
            const auto vertexIndex = static_cast<uint32_t>(mesh.vertices.size());
            mesh.vertices.push_back({rotation * vec3(0, point.position.y, -point.position.x),
                                     rotation * vec3(0, point.normal.y, -point.normal.x),
                                     {uv, uv}});
            if (ring == 0 || segment == 0) continue;
            if (profile[ring - 1].position.x > 0)
                mesh.indices.insert(mesh.indices.end(),
                                    {vertexIndex - kRingVertexCount - 1, vertexIndex - kRingVertexCount, vertexIndex});
            if (point.position.x > 0)
                mesh.indices.insert(mesh.indices.end(),
                                    {vertexIndex - kRingVertexCount - 1, vertexIndex, vertexIndex - 1});
        }
    }
}

/// Two hemispheres separated by `cylinderHeight`; 0 gives a sphere.
ShapeMesh makeCapsule(float cylinderHeight) {
    std::vector<ProfilePoint> profile;
    for (const int hemisphere : {-1, 1}) {
        for (int ring = hemisphere == 1 && cylinderHeight == 0 ? 1 : 0; ring <= kHemisphereRingCount; ++ring) {
            const double latitude = 90.0 * ring / kHemisphereRingCount - (hemisphere == 1 ? 0 : 90);
            const vec2 normal(makeAxisRotation(2, latitude)[0]);
            const float offsetY = cylinderHeight * static_cast<float>(hemisphere) / 2;
            const float v = 0.5F + (static_cast<float>(latitude) / 180 + offsetY) / (1 + cylinderHeight);
            profile.push_back({normal / 2.0F + vec2(0, offsetY), normal, v});
        }
    }
    ShapeMesh mesh;
    addRevolvedSurface(mesh, profile);
    return mesh;
}

ShapeMesh makeCylinder() {
    ShapeMesh mesh;
    addRevolvedSurface(mesh, {{{0, -0.5}, {0, -1}, 0}, {{0.5, -0.5}, {0, -1}, 0}});
    addRevolvedSurface(mesh, {{{0.5, -0.5}, {1, 0}, 0}, {{0.5, 0.5}, {1, 0}, 1}});
    addRevolvedSurface(mesh, {{{0.5, 0.5}, {0, 1}, 1}, {{0, 0.5}, {0, 1}, 1}});
    return mesh;
}

ShapeMesh makePlane() {
    ShapeMesh mesh;
    mesh.addSquare({0, 0, 0}, {1, 0, 0}, {0, 0, -1});
    return mesh;
}

ShapeMesh makeCube() {
    ShapeMesh mesh;
    for (int side = 0; side < 4; ++side) {
        const mat3 faceBasis(makeAxisRotation(1, 90.0 * side));
        mesh.addSquare(faceBasis[2] / 2.0F, faceBasis[0], faceBasis[1]);
    }
    mesh.addSquare({0, 0.5, 0}, {1, 0, 0}, {0, 0, -1});
    mesh.addSquare({0, -0.5, 0}, {1, 0, 0}, {0, 0, 1});
    return mesh;
}

/// A cube halved diagonally: the slope rises from +Z to -Z.
ShapeMesh makeWedge() {
    ShapeMesh mesh;
    mesh.addSquare({0, 0, 0}, {1, 0, 0}, {0, 1, -1});
    mesh.addSquare({0, 0, -0.5}, {-1, 0, 0}, {0, 1, 0});
    mesh.addSquare({0, -0.5, 0}, {1, 0, 0}, {0, 0, 1});
    mesh.addFace({{0.5, -0.5, 0.5}, {0.5, -0.5, -0.5}, {0.5, 0.5, -0.5}});
    mesh.addFace({{-0.5, -0.5, -0.5}, {-0.5, -0.5, 0.5}, {-0.5, 0.5, -0.5}});
    return mesh;
}

}  // namespace

Model makeBuiltinShape(const std::string& name) {
    static const std::map<std::string, ShapeMesh (*)()> shapes{
        {"builtin:cube", makeCube},         {"builtin:sphere", [] { return makeCapsule(0); }},
        {"builtin:plane", makePlane},       {"builtin:capsule", [] { return makeCapsule(1); }},
        {"builtin:cylinder", makeCylinder}, {"builtin:wedge", makeWedge},
    };
    const auto shapeFactory = shapes.find(name);
    if (shapeFactory == shapes.end())
        throw Error("unknown built-in shape \"{}\"; expected one of {}{}", name, fmt::join(collectKeys(shapes), ", "),
                    formatSuggestion(name, collectKeys(shapes)));
    ShapeMesh mesh = shapeFactory->second();
    Model model;
    model.materials.emplace_back();
    model.nodes.emplace_back();
    ModelPart part;
    part.indices = std::move(mesh.indices);
    model.addPart(std::move(part), mesh.vertices);
    return model;
}

}  // namespace celview
