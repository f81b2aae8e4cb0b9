#include "world/draw_sorting.h"

#include <algorithm>

namespace celview {
namespace {

struct TransparentItem {
    double depth;
    const DrawCommand* draw;
    uint32_t instanceIndex;
    uint32_t nodeIndex;
};

dvec3 computeLocalCenter(const RenderScene& renderScene, const DrawCommand& draw, uint32_t instanceIndex,
                         uint32_t nodeIndex) {
    if (draw.nodes.group != nullptr)
        return draw.nodes.group->transforms[nodeIndex].localFromMesh * vec4(draw.submesh->bounds.center(), 1);
    if (draw.skin == nullptr) return draw.submesh->bounds.center();
    const PosedMesh& posedMesh =
        *renderScene.instances()[(*draw.instances->objects)[instanceIndex].objectIndex].posedMesh;
    return posedMesh.submeshBounds()[draw.submesh - posedMesh.mesh()->submeshes().data()].center();
}

}  // namespace

void sortByState(const MaterialTable& materials, std::vector<DrawCommand>& draws) {
    struct SortKey {
        uint64_t state;
        float depth;
        uint32_t index;
        bool operator<(const SortKey& other) const {
            return state != other.state   ? state < other.state
                   : depth != other.depth ? depth < other.depth
                                          : index < other.index;
        }
    };
    std::vector<SortKey> keys;
    keys.reserve(draws.size());
    for (const DrawCommand& draw : draws) {
        const MaterialKey& key = draw.materialKey();
        uint64_t state = uint64_t{draw.isGround} << 33 | uint64_t{draw.instances->tiles != nullptr} << 32 |
                         materials.getUseOrder(key.materialId);
        for (const bool flag : {key.textured, key.flatShaded, key.instanced, draw.skin != nullptr, draw.mirrored})
            state = state << 1 | uint64_t{flag};
        keys.push_back({state, std::isnan(draw.depth) ? 0 : draw.depth, static_cast<uint32_t>(keys.size())});
    }
    std::sort(keys.begin(), keys.end());
    std::vector<DrawCommand> sortedDraws;
    sortedDraws.reserve(draws.size());
    for (const SortKey& key : keys) sortedDraws.push_back(draws[key.index]);
    draws = std::move(sortedDraws);
}

void sortTransparentDraws(const RenderScene& renderScene, const View& view, DrawList& drawList) {
    if (drawList.transparentDraws.empty()) return;
    std::vector<TransparentItem> items;
    for (const DrawCommand& draw : drawList.transparentDraws) {
        for (uint32_t i = draw.firstInstance; i < draw.firstInstance + draw.instanceCount; ++i) {
            const dmat4 worldFromLocal = renderScene.computeInstanceTransform(*draw.instances, i);
            for (uint32_t node = draw.nodes.first; node < draw.nodes.first + draw.nodes.count; ++node)
                items.push_back(
                    {view.computeDepth(worldFromLocal * dvec4(computeLocalCenter(renderScene, draw, i, node), 1)),
                     &draw, i, node});
        }
    }
    std::ranges::stable_sort(items, std::greater(), &TransparentItem::depth);

    drawList.transparentInstances = std::make_unique<std::array<InstanceSet, 2>>();
    auto& [tileSet, objectSet] = *drawList.transparentInstances;
    std::vector<TileInstance> tiles;
    std::vector<ObjectInstance> objects;
    std::vector<DrawCommand> draws;
    for (const TransparentItem& item : items) {
        DrawCommand draw = *item.draw;
        const bool isTile = draw.instances->tiles != nullptr;
        draw.firstInstance = static_cast<uint32_t>(isTile ? tiles.size() : objects.size());
        if (isTile) {
            tiles.push_back((*draw.instances->tiles)[item.instanceIndex]);
        } else {
            objects.push_back((*draw.instances->objects)[item.instanceIndex]);
        }
        draw.instances = isTile ? &tileSet : &objectSet;
        draw.instanceCount = 1;
        draw.nodes = {draw.nodes.group, item.nodeIndex, 1};
        // A double-sided draw blends all of its back faces first, which is wrong for objects that overlap.
        const bool canMerge = isTile || !renderScene.materials()[draw.materialKey().materialId].material.doubleSided;
        if (canMerge && !draws.empty() && draws.back().submesh == draw.submesh && draws.back().nodes == draw.nodes &&
            draws.back().mirrored == draw.mirrored) {
            ++draws.back().instanceCount;
        } else {
            draws.push_back(draw);
        }
    }
    tileSet = {.tiles = makeSharedArray(std::move(tiles)), .isTransient = true};
    objectSet = {.objects = makeSharedArray(std::move(objects)), .isTransient = true};
    drawList.transparentDraws = std::move(draws);
}

}  // namespace celview
