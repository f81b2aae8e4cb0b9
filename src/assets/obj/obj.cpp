#include "assets/obj/obj.h"

#include <algorithm>
#include <unordered_map>

#include "assets/imported_parameters.h"
#include "assets/obj/line_tokenizer.h"
#include "assets/obj/mtl.h"
#include "assets/obj/obj_parser.h"
#include "assets/obj/triangulate.h"
#include "assets/vertex_normals.h"
#include "assets/vertex_remap.h"
#include "core/text.h"

namespace celview {
namespace {

std::span<ObjData::FaceVertex> getFaceVertices(ObjData& obj, const ObjData::Face& face) {
    return std::span(obj.faceVertices).subspan(face.firstVertex, face.vertexCount);
}

void gatherPolygon(ObjData& obj, const ObjData::Face& face, std::vector<vec3>& polygon) {
    polygon.clear();
    for (const ObjData::FaceVertex& faceVertex : getFaceVertices(obj, face))
        polygon.push_back(obj.positions[faceVertex.position]);
}

/// Generates each missing vertex normal: the face normal, or the angle-weighted average over the smoothing group.
void addMissingNormals(ObjData& obj) {
    // Nearly every position is in only one smoothing group, so its first group is stored in an array to avoid a hash
    // lookup.
    std::vector<std::pair<uint64_t, uint32_t>> firstNormalByPosition(obj.positions.size(), {0, ObjData::kNoIndex});
    std::unordered_map<uint64_t, uint32_t> otherNormals;
    const auto getSharedNormalIndex = [&](uint64_t smoothingGroup, uint32_t position) -> uint32_t& {
        if (firstNormalByPosition[position].first == 0) firstNormalByPosition[position].first = smoothingGroup;
        if (firstNormalByPosition[position].first == smoothingGroup) return firstNormalByPosition[position].second;
        return otherNormals.try_emplace(smoothingGroup << 32 | position, ObjData::kNoIndex).first->second;
    };
    std::vector<vec3> polygon;
    for (const ObjData::Face& face : obj.faces) {
        const std::span<ObjData::FaceVertex> faceVertices = getFaceVertices(obj, face);
        const uint64_t smoothingGroup = obj.groups[face.group].smoothingGroup;
        const auto hasNormal = [&](const ObjData::FaceVertex& faceVertex) {
            return faceVertex.normal != ObjData::kNoIndex && obj.normals[faceVertex.normal] != vec3(0);
        };
        if (std::ranges::all_of(faceVertices, hasNormal)) continue;
        gatherPolygon(obj, face, polygon);
        const vec3 faceNormal = normalizeOr(computeAreaVector(polygon), dvec3(0));
        uint32_t flatNormalIndex = ObjData::kNoIndex;
        accumulateFaceAtVertices(polygon, faceNormal, VertexWeighting::Angle, [&](size_t i) -> vec3* {
            ObjData::FaceVertex& faceVertex = faceVertices[i];
            if (hasNormal(faceVertex)) return nullptr;
            uint32_t& normalIndex =
                smoothingGroup == 0 ? flatNormalIndex : getSharedNormalIndex(smoothingGroup, faceVertex.position);
            if (normalIndex == ObjData::kNoIndex) {
                normalIndex = static_cast<uint32_t>(obj.normals.size());
                obj.normals.emplace_back(0);
            }
            faceVertex.normal = normalIndex;
            return &obj.normals[normalIndex];
        });
    }
}

void addPart(Model& model, ModelPart part, ObjData& obj, const std::vector<uint32_t>& faces) {
    std::vector<ObjData::FaceVertex> faceVertices;
    std::vector<vec3> polygon;
    std::vector<uint32_t> triangles;
    for (const uint32_t index : faces) {
        const ObjData::Face& face = obj.faces[index];
        gatherPolygon(obj, face, polygon);
        triangulatePolygon(polygon, triangles);
        for (const uint32_t faceVertex : triangles)
            faceVertices.push_back(obj.faceVertices[face.firstVertex + faceVertex]);
    }
    part.indices = deduplicateWithRemap(faceVertices);
    std::vector<Vertex> vertices;
    vertices.reserve(faceVertices.size());
    for (const auto& [position, uv, normal] : faceVertices) {
        Vertex& vertex = vertices.emplace_back();
        vertex.position = obj.positions[position];
        vertex.normal = normalizeOr(obj.normals[normal], vec3(0, 1, 0));
        if (uv != ObjData::kNoIndex) vertex.uv.fill(obj.uvs[uv]);
        if (position < obj.colors.size()) vertex.color = packUnorm8(vec4(obj.colors[position], 1));
    }
    model.addPart(std::move(part), vertices);
}

/// Returns whether every `mtllib` statement resolved to a file.
bool loadMaterialLibraries(MaterialLibrary& library, const ObjData& obj, const fs::path& file, ImportContext& context) {
    constexpr std::string_view kAssetType = "material library";
    const auto loadLibrary = [&](const std::string& name) {
        FileReference reference = context.findFile(file, name, kAssetType);
        if (reference.resolvedPath) library.addFile(*reference.resolvedPath);
        return reference;
    };
    const auto warnMissing = [&](const FileReference& reference, const std::optional<fs::path>& substitute) {
        context.addWarning(fmt::format("{}: {}; {}", file.string(), reference.describeMissing(kAssetType),
                                       substitute ? "using " + substitute->string() : "drawing without this library"));
    };
    bool allResolved = true;
    for (const std::string& mtllibArguments : obj.materialLibraries) {
        if (mtllibArguments.empty()) continue;
        // `mtllibArguments` is one name that may contain spaces, or else a list of names.
        const FileReference fullLineReference = loadLibrary(stripQuotes(mtllibArguments));
        if (fullLineReference.resolvedPath) continue;
        bool anyResolved = false;
        std::vector<FileReference> missingReferences;
        for (std::string_view names = mtllibArguments; !names.empty();) {
            const FileReference reference = loadLibrary(stripQuotes(consumeToken(names)));
            anyResolved = anyResolved || reference.resolvedPath;
            if (!reference.resolvedPath) missingReferences.push_back(reference);
        }
        if (anyResolved) {
            for (const FileReference& reference : missingReferences) warnMissing(reference, std::nullopt);
            continue;
        }
        // The OBJ and MTL files are often renamed together after export, which leaves a stale name in `mtllib`.
        const FileReference siblingReference = loadLibrary(file.stem().string() + ".mtl");
        warnMissing(fullLineReference, siblingReference.resolvedPath);
        allResolved = allResolved && siblingReference.resolvedPath;
    }
    return allResolved;
}

}  // namespace

Model readObj(const fs::path& file, ImportContext& context) {
    MaterialLibrary library(context);
    ObjData obj;
    {
        const std::string text = context.recorder.readTextFile(file);
        obj = parseObj(text, file, [&](double fraction) { context.reportProgress(file, 0.8 * fraction); });
        if (obj.hasInlineMaterials) library.addText(text, file);
    }
    if (obj.faces.empty()) {
        throw Error("{}: {}", file.string(),
                    obj.positions.empty() ? "no OBJ geometry; expected \"v\" and \"f\" statements"
                                          : "no faces, only points or lines; expected \"f\" statements");
    }
    if (obj.hasInvalidAttributeIndices) {
        context.addWarning(
            fmt::format("{}: a face has an out-of-range normal or texture coordinate index (the file has {} normals "
                        "and {} texture coordinates); ignoring those indices",
                        file.string(), obj.normals.size(), obj.uvs.size()));
    }
    const bool librariesFound = loadMaterialLibraries(library, obj, file, context) && !obj.materialLibraries.empty();
    const bool faceted =
        obj.faces.size() > kMaxFlatNormalFaces && obj.normals.empty() &&
        std::ranges::all_of(obj.groups, [](const ObjData::Group& group) { return group.smoothingGroup == 0; });
    for (ObjData::Group& group : obj.groups) group.smoothingGroup = faceted ? 1 : group.smoothingGroup;
    addMissingNormals(obj);

    std::map<std::array<std::string, 3>, std::vector<uint32_t>> facesByPart;
    std::vector<std::vector<uint32_t>*> facesByGroup;
    for (const ObjData::Group& group : obj.groups)
        facesByGroup.push_back(&facesByPart[{group.material, group.object, group.name}]);
    for (uint32_t i = 0; i < obj.faces.size(); ++i) facesByGroup[obj.faces[i].group]->push_back(i);

    Model model;
    for (const auto& [names, faces] : facesByPart) {
        if (faces.empty()) continue;
        const auto& [material, object, group] = names;
        if (model.materials.empty() || model.materials.back().name != material) {
            model.materials.push_back(library.loadMaterial(material));
            if (faceted) setImportedParameter(model.materials.back(), ImportedParameter::Faceted, true);
            if (librariesFound && !material.empty() && !library.hasMaterial(material)) {
                context.addWarning(fmt::format(
                    "{}: the material \"{}\" is not defined by a \"newmtl\" statement; using a white material",
                    file.string(), material));
            }
        }
        ModelPart part;
        part.material = model.materials.size() - 1;
        model.nodes.push_back({object});
        part.node = static_cast<uint32_t>(model.nodes.size());
        model.nodes.push_back({group, static_cast<int>(part.node) - 1});
        addPart(model, std::move(part), obj, faces);
    }
    return model;
}

}  // namespace celview
