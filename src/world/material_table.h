#pragma once

#include <algorithm>
#include <cassert>

#include "assets/asset_cache.h"
#include "geometry/submesh.h"
#include "scene/scene.h"

namespace celview {

/// `Interactive` while a slider is dragged. Until the edit is committed, the image may differ from the final one by
/// rounding.
enum class EditPhase { Committed, Interactive };

/// A part's material with all overrides applied, and its textures. Base colors are stored in the vertices instead, so
/// that parts which differ only in base color are batched.
struct ResolvedMaterial {
    Material material;
    /// The textures with `texture`, `uv_scale`, `uv_offset` and `filter` applied.
    Textures textures;
    std::shared_ptr<const Image> ramp;
    /// The UV transform of the base texture is being dragged, so the texture must not be baked into vertex colors.
    bool uvTransformDragging = false;

    /// Whether the material occludes all geometry behind it.
    bool isOpaque() const { return material.alpha == AlphaMode::Opaque; }
    /// Whether any texture other than the base texture is bound.
    bool hasOtherTextures() const {
        return std::any_of(textures.begin() + 1, textures.end(),
                           [](const TextureBinding& binding) { return binding.image != nullptr; });
    }
};

/// Assigns ids to the distinct resolved materials of a scene. Ids are stable across material edits.
class MaterialTable {
public:
    /// Resolves every entry again from the materials of `scene`.
    void updateMaterials(const Scene& scene, ImportContext& importContext, EditPhase phase);

    /// The id of the resolved material for the parts of `piece` that use `sourceMaterial`.
    MaterialId findOrAddMaterial(const Scene& scene, const Piece& piece, const ModelMaterial& sourceMaterial,
                                 ImportContext& importContext);

    const ResolvedMaterial& operator[](MaterialId id) const {
        assert(id < entries_.size());
        return entries_[id].resolved;
    }
    /// Orders materials by their first `findOrAddMaterial` since `updateMaterials`. Unlike ids, that order does not
    /// depend on earlier edits.
    uint32_t getUseOrder(MaterialId id) const { return entries_[id].useOrder; }
    size_t size() const { return entries_.size(); }
    bool isUvTransformDragging() const {
        return std::ranges::any_of(entries_, [](const Entry& entry) { return entry.resolved.uvTransformDragging; });
    }
    /// Whether no material has `edge: false`.
    bool hasEdgesOnAllMaterials() const {
        return std::ranges::all_of(entries_, [](const Entry& entry) { return entry.resolved.material.edge; });
    }
    /// The maximum `hull.width` of the materials whose hull is measured in `space`.
    double findMaxHullWidth(HullSpace space) const;

private:
    struct Entry {
        /// The names of the scene materials that override the source material, in order of application.
        StringList overrideNames;
        Json toon;
        Textures textures;
        ResolvedMaterial resolved;
        uint32_t useOrder = 0;
    };
    static void resolveEntry(Entry& entry, const Scene& scene, ImportContext& importContext);

    MaterialId markUsed(MaterialId id);

    std::vector<Entry> entries_;
    uint32_t lastUseOrder_ = 0;
    uint32_t useOrderAtUpdate_ = 0;
    std::multimap<std::tuple<std::string, StringList, Json, const Image*>, MaterialId> index_;
};

}  // namespace celview
