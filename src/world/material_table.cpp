#include "world/material_table.h"

#include "scene/look.h"

namespace celview {
namespace {

/// Low-resolution images are usually palettes or pixel art, which linear filtering would blur.
bool isLowResolution(const Image& image) {
    return image.pixels.size() <= size_t{128} * 128;
}

void replaceImage(TextureBinding& binding, const fs::path& file, ImportContext& importContext) {
    if (file.empty()) return;
    binding = {};
    binding.image = importContext.loadImage(file);
}

}  // namespace

void MaterialTable::resolveEntry(Entry& entry, const Scene& scene, ImportContext& importContext) {
    ResolvedMaterial resolved{resolveMaterial(scene, entry.toon, entry.overrideNames), entry.textures, nullptr};
    Material& material = resolved.material;

    replaceImage(resolved.textures[kBaseTexture], material.texture, importContext);
    replaceImage(resolved.textures[kShadeTexture], material.shadeTexture, importContext);
    replaceImage(resolved.textures[kEmissionTexture], material.emissionTexture, importContext);
    replaceImage(resolved.textures[kMatcapTexture], material.matcapTexture, importContext);
    const mat3 uvTransform(
        dmat3(material.uvScale.x, 0, 0, 0, material.uvScale.y, 0, material.uvOffset.x, material.uvOffset.y, 1));
    for (TextureBinding& binding : resolved.textures) {
        if (!binding.image) continue;
        binding.transform = uvTransform * binding.transform;
        binding.nearest = material.filter == Filter::Auto ? binding.nearest.value_or(isLowResolution(*binding.image))
                                                          : material.filter == Filter::Nearest;
    }
    if (TextureBinding& matcap = resolved.textures[kMatcapTexture]; matcap.image) {
        matcap.wrap = {Wrap::Clamp, Wrap::Clamp};
        matcap.nearest = false;
    }
    if (material.shading == Shading::Ramp && !material.ramp.image.empty()) {
        resolved.ramp = importContext.loadImage(material.ramp.image);
        if (!resolved.ramp) material.ramp = Material().ramp;
    }
    entry.resolved = std::move(resolved);
}

void MaterialTable::updateMaterials(const Scene& scene, ImportContext& importContext, EditPhase phase) {
    useOrderAtUpdate_ = lastUseOrder_;
    for (Entry& entry : entries_) {
        const bool wasDragging = entry.resolved.uvTransformDragging;
        const mat3 previousTransform = entry.resolved.textures[kBaseTexture].transform;
        resolveEntry(entry, scene, importContext);
        entry.resolved.uvTransformDragging =
            phase == EditPhase::Interactive &&
            (wasDragging || entry.resolved.textures[kBaseTexture].transform != previousTransform);
    }
}

MaterialId MaterialTable::findOrAddMaterial(const Scene& scene, const Piece& piece, const ModelMaterial& sourceMaterial,
                                            ImportContext& importContext) {
    StringList overrideNames = listMaterialOverrides(scene, piece, sourceMaterial.name);
    // Material borders require separate ids for source materials, even if they differ only in base color.
    const std::string borderName = scene.settings.edgeBorders == EdgeBorders::Material ? sourceMaterial.name : "";
    const std::tuple key{borderName, overrideNames, sourceMaterial.toon,
                         sourceMaterial.textures[kBaseTexture].image.get()};
    for (auto [match, end] = index_.equal_range(key); match != end; ++match) {
        if (entries_[match->second].textures == sourceMaterial.textures) return markUsed(match->second);
    }
    Entry entry{std::move(overrideNames), sourceMaterial.toon, sourceMaterial.textures, {}};
    resolveEntry(entry, scene, importContext);
    entries_.push_back(std::move(entry));
    return markUsed(index_.emplace(key, static_cast<MaterialId>(entries_.size() - 1))->second);
}

MaterialId MaterialTable::markUsed(MaterialId id) {
    if (entries_[id].useOrder <= useOrderAtUpdate_) entries_[id].useOrder = ++lastUseOrder_;
    return id;
}

double MaterialTable::findMaxHullWidth(HullSpace space) const {
    double maxWidth = 0;
    for (const Entry& entry : entries_) {
        const Material& material = entry.resolved.material;
        if (material.hullSpace == space) maxWidth = std::max(maxWidth, material.hullWidth);
    }
    return maxWidth;
}

}  // namespace celview
