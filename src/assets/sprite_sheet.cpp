#include "assets/sprite_sheet.h"

#include <bit>
#include <cassert>

#include "assets/builtin_shapes.h"
#include "assets/imported_parameters.h"

namespace celview {

SpriteSheet::SpriteSheet(const Sprite& sprite, ImportContext& context) : tilesetName_(sprite.tilesetName) {
    const std::shared_ptr<const Image> sourceImage =
        sprite.image.empty() ? nullptr : context.loadReferencedImage(sprite.tilesetFile, sprite.image);
    if (!sourceImage) return;
    tileSize_ = sprite.size == ivec2(0) ? sourceImage->size : sprite.size;
    gridSize_ = glm::max((sourceImage->size - sprite.margin + sprite.spacing) / (tileSize_ + sprite.spacing), 0);
    cellSize_ = ivec2(std::bit_ceil<unsigned>(tileSize_.x), std::bit_ceil<unsigned>(tileSize_.y));
    if (gridSize_.x == 0 || gridSize_.y == 0) return;

    Image atlas(gridSize_ * cellSize_);
    for (int y = 0; y < atlas.size.y; ++y) {
        for (int x = 0; x < atlas.size.x; ++x) {
            const ivec2 sourceTexel = sprite.margin + ivec2(x, y) / cellSize_ * (tileSize_ + sprite.spacing) +
                                      glm::min(ivec2(x, y) % cellSize_, tileSize_ - 1);
            u8vec4& texel = atlas.at(x, y) = sourceImage->at(sourceTexel.x, sourceTexel.y);
            if (sprite.colorKey == static_cast<uint32_t>(texel.r << 16 | texel.g << 8 | texel.b)) texel.a = 0;
        }
    }
    atlas_ = std::make_shared<const Image>(std::move(atlas));
}

Model SpriteSheet::makeModel(int tileIndex) const {
    assert(tileIndex >= 0);
    Model quad = makeBuiltinShape("builtin:plane");
    ModelMaterial& material = quad.materials[0];
    material.name = tilesetName_;
    setImportedParameter(material, ImportedParameter::ShadowsCast, false);
    if (!atlas_ || tileIndex >= gridSize_.x * gridSize_.y) {
        // Vary the placeholder color with `tileIndex`, so that tiles are distinguishable when the image is missing.
        material.color = vec4(vec3(0.62F, 0.6F, 0.68F) + 0.05F * static_cast<float>(tileIndex * 3 % 7 - 3), 1);
        return quad;
    }
    const ivec2 cellOrigin = ivec2(tileIndex % gridSize_.x, tileIndex / gridSize_.x) * cellSize_;
    for (Vertex& vertex : quad.vertices) {
        // Inset the UVs, so that rounding errors do not sample the adjacent tile.
        constexpr float kInset = 1.0F / 64;
        const vec2 texel =
            vec2(cellOrigin) + kInset + vec2(vertex.uv[0].x, 1 - vertex.uv[0].y) * (vec2(tileSize_) - 2 * kInset);
        vertex.uv.fill(vec2(texel.x, static_cast<float>(atlas_->size.y) - texel.y) / vec2(atlas_->size));
    }
    material.textures[kBaseTexture] = {.image = atlas_, .wrap = {Wrap::Clamp, Wrap::Clamp}, .nearest = true};
    for (int i = 0; i < tileSize_.x * tileSize_.y; ++i) {
        if (atlas_->at(cellOrigin.x + i % tileSize_.x, cellOrigin.y + i / tileSize_.x).a >= 128) continue;
        setImportedParameter(material, ImportedParameter::Alpha, "mask");
        break;
    }
    return quad;
}

}  // namespace celview
