#include "geometry/bounding_tree.h"

#include <algorithm>
#include <cassert>
#include <numeric>

namespace celview {

BoundingTree::BoundingTree(std::span<const Box> itemBounds, size_t maxLeafSize, std::vector<uint32_t>& order) {
    assert(maxLeafSize > 0);
    order.resize(itemBounds.size());
    std::iota(order.begin(), order.end(), 0);
    if (!order.empty()) addNode(itemBounds, maxLeafSize, order, 0);
}

void BoundingTree::addNode(std::span<const Box> itemBounds, size_t maxLeafSize, std::span<uint32_t> items,
                           uint32_t firstItem) {
    const size_t nodeIndex = nodes_.size();
    Box bounds;
    for (const uint32_t item : items) bounds.add(itemBounds[item]);
    nodes_.push_back({bounds, firstItem, static_cast<uint32_t>(items.size())});
    if (items.size() > maxLeafSize) {
        const dvec3 size = bounds.size();
        const int axis = size.y > std::max(size.x, size.z) ? 1 : size.x > size.z ? 0 : 2;
        const auto halfCount = static_cast<uint32_t>(items.size() / 2);
        std::ranges::nth_element(items, items.begin() + halfCount, {},
                                 [&](uint32_t item) { return std::pair(itemBounds[item].min[axis], item); });
        addNode(itemBounds, maxLeafSize, items.first(halfCount), firstItem);
        addNode(itemBounds, maxLeafSize, items.subspan(halfCount), firstItem + halfCount);
    } else {
        // The order within a leaf must not depend on the standard library.
        std::ranges::sort(items);
    }
    nodes_[nodeIndex].nextIndex = static_cast<uint32_t>(nodes_.size());
}

size_t computeLeafSize(size_t trianglesPerInstance) {
    constexpr size_t kLeafTriangleCount = 2048;
    return std::max<size_t>(kLeafTriangleCount / std::max<size_t>(trianglesPerInstance, 1), 1);
}

}  // namespace celview
