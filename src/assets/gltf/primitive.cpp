#include "assets/gltf/primitive.h"

#include <algorithm>
#include <numeric>

#include "assets/gltf/draco.h"
#include "assets/vertex_normals.h"

namespace celview::gltf {
namespace {

int getPrimitiveMode(const Json& primitive) {
    return getFieldOr(primitive, "mode", TINYGLTF_MODE_TRIANGLES);
}

std::vector<uint32_t> convertToTriangleList(std::vector<uint32_t> indices, int mode) {
    if (mode == TINYGLTF_MODE_TRIANGLES) {
        if (indices.size() % 3 != 0)
            throw Error("triangle list has {} indices; expected a multiple of 3", indices.size());
        return indices;
    }
    std::vector<uint32_t> triangleIndices;
    for (size_t i = 0; i + 2 < indices.size(); ++i) {
        if (mode == TINYGLTF_MODE_TRIANGLE_FAN) {
            triangleIndices.insert(triangleIndices.end(), {indices[i + 1], indices[i + 2], indices[0]});
        } else {
            triangleIndices.insert(triangleIndices.end(), {indices[i], indices[i + 1 + i % 2], indices[i + 2 - i % 2]});
        }
    }
    return triangleIndices;
}

/// Reads attributes by name from `dracoPrimitive`, or else from the accessors in `accessorIndices`.
class AttributeReader {
public:
    AttributeReader(AccessorReader& accessors, const Json& accessorIndices, RawPrimitive& dracoPrimitive)
        : accessors_(accessors), accessorIndices_(accessorIndices), dracoPrimitive_(dracoPrimitive) {}

    /// Calls `visit(vertexIndex, value)` for each vertex; missing components are 1. Returns whether attribute `name`
    /// exists.
    template <class Visitor>
    bool readAttribute(const std::string& name, size_t minComponentCount, const Visitor& visit) {
        if (!accessorIndices_.contains(name)) return false;
        const AccessorData<float> elements = dracoPrimitive_.attributes.contains(name)
                                                 ? dracoPrimitive_.attributes[name]
                                                 : accessors_.readFloats(accessorIndices_[name]);
        if (!vertexCount) vertexCount = elements.count();
        if (elements.count() != *vertexCount || elements.componentCount < minComponentCount ||
            elements.componentCount > 4) {
            throw Error("attribute {} has {} elements of {} components; expected {} elements of {} to 4 components",
                        name, elements.count(), elements.componentCount, *vertexCount, minComponentCount);
        }
        for (size_t i = 0; i < *vertexCount; ++i) {
            vec4 value(1);
            std::copy_n(&elements.values[i * elements.componentCount], elements.componentCount, &value.x);
            visit(i, value);
        }
        return true;
    }

    std::optional<size_t> vertexCount;

private:
    AccessorReader& accessors_;
    const Json& accessorIndices_;
    RawPrimitive& dracoPrimitive_;
};

void readSkin(AttributeReader& attributes, Primitive& primitive) {
    const size_t vertexCount = primitive.vertices.size();
    std::vector<vec4> joints(vertexCount);
    for (int setIndex = 0; attributes.readAttribute(fmt::format("JOINTS_{}", setIndex), 4,
                                                    [&](size_t i, vec4 value) { joints[i] = value; });
         ++setIndex) {
        primitive.joints.resize(vertexCount, glm::uvec4(0));
        primitive.weights.resize(vertexCount, vec4(0));
        attributes.readAttribute(fmt::format("WEIGHTS_{}", setIndex), 4, [&](size_t i, vec4 weights) {
            for (int k = 0; k < 4; ++k) {
                uint32_t joint =
                    joints[i][k] >= 0 && joints[i][k] <= UINT16_MAX ? static_cast<uint32_t>(joints[i][k]) : UINT32_MAX;
                // Insertion sort by descending weight, which discards the smallest weight.
                for (int rank = 0; rank < 4; ++rank) {
                    if (!(weights[k] > primitive.weights[i][rank])) continue;
                    std::swap(weights[k], primitive.weights[i][rank]);
                    std::swap(joint, primitive.joints[i][rank]);
                }
            }
        });
    }
    for (vec4& weights : primitive.weights)
        weights = weights.x > 0 ? weights / glm::dot(weights, vec4(1)) : vec4(1, 0, 0, 0);
}

/// glTF requires flat normals if NORMAL is missing, so the vertices are de-indexed.
void generateFlatNormals(Primitive& primitive) {
    const auto deindex = [&](auto& items) {
        if (items.empty()) return;
        const auto indexedItems = std::exchange(items, {});
        for (const uint32_t index : primitive.indices) items.push_back(indexedItems[index]);
    };
    deindex(primitive.vertices);
    deindex(primitive.joints);
    deindex(primitive.weights);
    std::ranges::for_each(primitive.morphs, deindex);
    std::iota(primitive.indices.begin(), primitive.indices.end(), 0);
    for (size_t i = 0; i < primitive.vertices.size(); i += 3) {
        const auto computeFaceNormal = [&](const std::vector<PosedVertex>* morph) {
            const auto getPosition = [&](size_t k) {
                return dvec3(primitive.vertices[i + k].position +
                             (morph != nullptr ? (*morph)[i + k].position : vec3(0)));
            };
            return vec3(normalizeOr(glm::cross(getPosition(1) - getPosition(0), getPosition(2) - getPosition(0)),
                                    dvec3(0, 1, 0)));
        };
        const vec3 normal = computeFaceNormal(nullptr);
        for (size_t k = i; k < i + 3; ++k) {
            primitive.vertices[k].normal = normal;
            for (std::vector<PosedVertex>& morph : primitive.morphs)
                morph[k].normal = computeFaceNormal(&morph) - normal;
        }
    }
}

/// Accumulates area-weighted normals for the hull and shadows. Skinning normalizes the sums.
void addSmoothNormals(Primitive& primitive) {
    for (size_t i = 0; i < primitive.indices.size(); i += 3) {
        const auto getVertex = [&](size_t k) -> Vertex& { return primitive.vertices[primitive.indices[i + k]]; };
        const std::array triangle{getVertex(0).position, getVertex(1).position, getVertex(2).position};
        const vec3 areaVector = glm::cross(triangle[1] - triangle[0], triangle[2] - triangle[0]);
        accumulateFaceAtVertices(triangle, areaVector, VertexWeighting::Uniform,
                                 [&](size_t k) { return &getVertex(k).normal; });
    }
}

}  // namespace

size_t countTriangles(const GltfAsset& asset, const Json& primitive) {
    const int mode = getPrimitiveMode(primitive);
    const Json* positions = findValue(primitive, {"attributes", "POSITION"});
    if (positions == nullptr || mode < TINYGLTF_MODE_TRIANGLES || mode > TINYGLTF_MODE_TRIANGLE_FAN) return 0;
    const size_t indexCount =
        getCheckedItem(asset.model.accessors, getFieldOr(primitive, "indices", *positions), "accessor").count;
    return mode == TINYGLTF_MODE_TRIANGLES ? indexCount / 3 : std::max<size_t>(indexCount, 2) - 2;
}

bool exceedsFlatNormalLimit(const GltfAsset& asset, const Json& primitive) {
    return !primitive.at("attributes").contains("NORMAL") && countTriangles(asset, primitive) > kMaxFlatNormalFaces;
}

Primitive readPrimitive(const GltfAsset& asset, AccessorReader& accessors, const Json& json,
                        const MaterialInfo& material) {
    const Json* draco = findExtension(json, "KHR_draco_mesh_compression");
    RawPrimitive rawPrimitive = draco != nullptr ? decodeDraco(asset, accessors, json, *draco) : RawPrimitive();
    AttributeReader attributes(accessors, json.at("attributes"), rawPrimitive);

    Primitive primitive;
    std::vector<Vertex>& vertices = primitive.vertices;
    attributes.readAttribute("POSITION", 3, [&](size_t i, vec4 value) {
        vertices.resize(*attributes.vertexCount);
        vertices[i].position = value;
    });
    const bool hasNormals =
        attributes.readAttribute("NORMAL", 3, [&](size_t i, vec4 value) { vertices[i].normal = value; });
    for (size_t setIndex = 0; setIndex < material.uvSets.size(); ++setIndex) {
        attributes.readAttribute(fmt::format("TEXCOORD_{}", material.uvSets[setIndex]), 2, [&](size_t i, vec4 value) {
            vertices[i].uv[setIndex] = {value.x, 1 - value.y};
        });
    }
    if (material.usesVertexColors)
        attributes.readAttribute(
            "COLOR_0", 3, [&](size_t i, vec4 value) { vertices[i].color = packUnorm8(convertLinearToSrgb(value)); });
    readSkin(attributes, primitive);
    for (const Json& target : getFieldOr(json, "targets", Json::array())) {
        std::vector<PosedVertex>& offsets = primitive.morphs.emplace_back(vertices.size());
        RawPrimitive emptyPrimitive;
        AttributeReader morph(accessors, target, emptyPrimitive);
        morph.vertexCount = vertices.size();
        morph.readAttribute("POSITION", 3, [&](size_t i, vec4 value) { offsets[i].position = value; });
        morph.readAttribute("NORMAL", 3, [&](size_t i, vec4 value) { offsets[i].normal = value; });
    }

    if (!rawPrimitive.indices && json.contains("indices"))
        rawPrimitive.indices = accessors.readIndices(json["indices"]);
    if (!rawPrimitive.indices) {
        rawPrimitive.indices.emplace(vertices.size());
        std::iota(rawPrimitive.indices->begin(), rawPrimitive.indices->end(), 0);
    }
    primitive.indices = convertToTriangleList(std::move(*rawPrimitive.indices),
                                              draco != nullptr ? TINYGLTF_MODE_TRIANGLES : getPrimitiveMode(json));
    for (const uint32_t index : primitive.indices) getCheckedItem(vertices, index, "vertex");
    if (!hasNormals) (exceedsFlatNormalLimit(asset, json) ? addSmoothNormals : generateFlatNormals)(primitive);
    return primitive;
}

}  // namespace celview::gltf
