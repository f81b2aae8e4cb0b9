#pragma once

#include <span>

#include "core/math.h"

namespace celview {

/// A bounding volume hierarchy whose nodes are contiguous ranges of items, so that any node is one instanced draw.
class BoundingTree {
public:
    struct Node {
        Box bounds;
        uint32_t firstItem = 0;
        uint32_t itemCount = 0;
        /// The index of the first node after this one's subtree.
        uint32_t nextIndex = 0;
    };

    BoundingTree() = default;
    /// `order` receives the index into `itemBounds` of each item of the tree.
    BoundingTree(std::span<const Box> itemBounds, size_t maxLeafSize, std::vector<uint32_t>& order);

    /// In depth-first order.
    const std::vector<Node>& nodes() const { return nodes_; }
    Box bounds() const { return nodes_.empty() ? Box{} : nodes_[0].bounds; }

private:
    void addNode(std::span<const Box> itemBounds, size_t maxLeafSize, std::span<uint32_t> items, uint32_t firstItem);

    std::vector<Node> nodes_;
};

/// The leaf size at which culling an instance range costs about as much as drawing it.
size_t computeLeafSize(size_t trianglesPerInstance);

/// Returns `items` in `order`.
template <class T>
std::vector<T> permuteItems(const std::vector<T>& items, std::span<const uint32_t> order) {
    std::vector<T> result;
    result.reserve(order.size());
    for (const uint32_t index : order) result.push_back(items[index]);
    return result;
}

}  // namespace celview
