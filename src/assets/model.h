#pragma once

// The format-independent representation that every model importer produces.

#include <array>
#include <memory>
#include <optional>

#include "assets/rig.h"
#include "core/image.h"
#include "core/json.h"

namespace celview {

struct Vertex {
    vec3 position{0};
    vec3 normal{0};
    /// Two sets of texture coordinates; (0, 0) is an image's bottom left corner.
    std::array<vec2, 2> uv{};
    /// sRGB-encoded RGB, with linear alpha.
    u8vec4 color{255};
};

enum class Wrap { Repeat, Clamp, Mirror };

struct TextureBinding {
    std::shared_ptr<const Image> image;
    /// The UV transform, applied to (u, v, 1).
    mat3 transform{1};
    int uvSet = 0;
    std::array<Wrap, 2> wrap{};
    /// Unset if the model does not specify a texture filter.
    std::optional<bool> nearest;

    bool operator==(const TextureBinding&) const = default;
};

enum TextureSlot {
    kBaseTexture,
    kShadeTexture,
    kEmissionTexture,
    kMatcapTexture,
    kHullWidthTexture,
    kTextureSlotCount
};
using Textures = std::array<TextureBinding, kTextureSlotCount>;

/// Flat normals need six times as many vertices, so a larger mesh without normals uses a `faceted` material instead.
inline constexpr size_t kMaxFlatNormalFaces = 100'000;

struct ModelMaterial {
    std::string name;
    /// sRGB-encoded RGB, with linear alpha.
    vec4 color{1};
    Textures textures;
    /// The toon parameters from the model file, under the keys of a scene material.
    Json toon = Json::object();
};

/// The triangles of one material in one node. The vertex ranges of different parts are disjoint.
struct ModelPart {
    size_t material = 0;
    uint32_t node = 0;
    uint32_t firstVertex = 0;
    uint32_t vertexCount = 0;
    /// Relative to `firstVertex`. Front faces are counter-clockwise.
    std::vector<uint32_t> indices;
};

/// Geometry that is stored once and drawn by several `ModelInstance`s. The vertices are in mesh space.
struct ModelMesh {
    /// `ModelPart::node` is unused; `ModelInstance::node` applies instead.
    std::vector<ModelPart> parts;
};

/// One instance of a `ModelMesh`.
struct ModelInstance {
    /// Index into `Model::meshes`.
    uint32_t mesh = 0;
    uint32_t node = 0;
    /// Index into `Rig::bones` if the model has a rig: the bone whose matrix replaces `modelFromMesh` during a clip.
    uint32_t bone = 0;
    /// The rest-pose transform, which may mirror, shear or scale by zero.
    mat4 modelFromMesh{1};
};

struct ModelNode {
    std::string name;
    /// The index of the parent, which precedes this node; -1 for a root.
    int parent = -1;
};

struct ModelCamera {
    std::string name;
    dvec3 position{0};
    dvec3 forward{0, 0, -1};
    double fov = 45;
    /// The view height of an orthographic camera; 0 for a perspective camera.
    double height = 0;
};

struct Model {
    /// Rest-pose vertices. The node transform is applied to the vertices of `parts`, but not of `meshes`.
    std::vector<Vertex> vertices;
    /// The non-instanced geometry, in model space.
    std::vector<ModelPart> parts;
    std::vector<ModelMesh> meshes;
    std::vector<ModelInstance> instances;
    std::vector<ModelMaterial> materials;
    std::vector<ModelNode> nodes;
    std::vector<ModelCamera> cameras;
    /// Set only if the model has animation clips.
    std::optional<Rig> rig;

    /// Calls `visit(part, modelFromPart)` for each of `parts`, and for each part of each instance.
    template <class Visitor>
    void forEachDrawnPart(const Visitor& visit) const {
        for (const ModelPart& part : parts) visit(part, dmat4(1));
        for (const ModelInstance& instance : instances) {
            for (const ModelPart& part : meshes[instance.mesh].parts) visit(part, dmat4(instance.modelFromMesh));
        }
    }

    Box computeBounds() const {
        Box box;
        forEachDrawnPart([&](const ModelPart& part, const dmat4& modelFromPart) {
            for (uint32_t i = 0; i < part.vertexCount; ++i)
                box.add(dvec3(modelFromPart * dvec4(vertices[part.firstVertex + i].position, 1)));
        });
        return box;
    }

    /// Appends `part` with `partVertices` to `meshes[*mesh]`, or to `parts` if `mesh` is unset.
    void addPart(ModelPart part, const std::vector<Vertex>& partVertices, std::optional<uint32_t> mesh = std::nullopt) {
        part.firstVertex = static_cast<uint32_t>(vertices.size());
        part.vertexCount = static_cast<uint32_t>(partVertices.size());
        vertices.insert(vertices.end(), partVertices.begin(), partVertices.end());
        (mesh ? meshes[*mesh].parts : parts).push_back(std::move(part));
    }
};

}  // namespace celview
