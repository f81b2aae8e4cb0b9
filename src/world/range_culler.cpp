#include "world/range_culler.h"

namespace celview {

RangeCuller::RangeCuller(const View& view, const dmat4& worldFromLocal)
    : frustum_(view, worldFromLocal),
      depthPlane_(dvec4(view.axes[2], -glm::dot(view.axes[2], view.eye)) * worldFromLocal),
      pixelSize_(view.pixelSize().y),
      orthographic_(view.orthographic) {}

void RangeCuller::collectRanges(const BoundingTree& tree, double scale, ivec2 exponentRange,
                                std::vector<VisibleRange>& ranges) const {
    const auto computeExponent = [&](double depth) {
        return std::clamp(std::ilogb(getPixelSize(depth) / scale), exponentRange.x, exponentRange.y);
    };
    const size_t firstRange = ranges.size();
    // The nodes before `insideEnd` are descendants of a node that is inside the frustum.
    uint32_t insideEnd = 0;
    for (uint32_t index = 0; index < tree.nodes().size();) {
        const BoundingTree::Node& node = tree.nodes()[index];
        const Containment containment = index < insideEnd ? Containment::Inside : frustum_.classifyBox(node.bounds);
        if (containment == Containment::Outside) {
            index = node.nextIndex;
            continue;
        }
        if (containment == Containment::Inside) insideEnd = std::max(insideEnd, node.nextIndex);
        const dvec2 depths = computeDepthRange(node.bounds);
        const int exponent = computeExponent(depths.x);
        const bool isLeaf = node.nextIndex == ++index;
        if (!isLeaf && (containment != Containment::Inside || exponent != computeExponent(depths.y))) continue;
        index = node.nextIndex;
        VisibleRange* lastRange = ranges.size() > firstRange ? &ranges.back() : nullptr;
        if (lastRange != nullptr && lastRange->pixelExponent == exponent &&
            lastRange->first + lastRange->count == node.firstItem) {
            lastRange->count += node.itemCount;
            lastRange->minDepth = std::min(lastRange->minDepth, depths.x);
        } else {
            ranges.push_back({node.firstItem, node.itemCount, exponent, depths.x});
        }
    }
}

}  // namespace celview
