#include "world/instance_set.h"

namespace celview {

InstanceSet makeTileInstanceSet(const std::vector<TileInstance>& tiles, const Box& meshBounds, size_t maxLeafSize) {
    std::vector<Box> bounds;
    bounds.reserve(tiles.size());
    for (const TileInstance& tile : tiles) bounds.push_back(meshBounds.translateBy(tile.getOffset()));
    std::vector<uint32_t> order;
    InstanceSet instances{.tree = BoundingTree(bounds, maxLeafSize, order)};
    instances.tiles = makeSharedArray(permuteItems(tiles, order));
    return instances;
}

}  // namespace celview
