#include "world/light_tree.h"

#include <algorithm>
#include <numeric>
#include <optional>

namespace celview {
namespace {

constexpr size_t kMinLightsToSplit = 12;
constexpr int kMaxDepth = 64;
/// A light that straddles a split plane is listed in both children. These constants limit the resulting growth in list
/// entries, for one split and for all splits from the root to a leaf.
constexpr double kMaxSplitGrowth = 1.5;
constexpr double kMaxTotalGrowth = 32;

struct Split {
    int axis;
    float position;

    bool overlapsLowerChild(const vec4& sphere) const { return sphere[axis] - position <= sphere.w; }
    bool overlapsUpperChild(const vec4& sphere) const { return position - sphere[axis] <= sphere.w; }
};

class LightTreeBuilder {
public:
    explicit LightTreeBuilder(std::span<const vec4> spheres) : spheres_(spheres) {}

    LightTree buildTree() {
        std::vector<uint32_t> lights(spheres_.size());
        std::iota(lights.begin(), lights.end(), 0);
        tree_.nodes.emplace_back();
        buildNode(0, std::move(lights), {dvec3(-kInfinity), dvec3(kInfinity)}, 0, 1);
        return std::move(tree_);
    }

private:
    /// Evaluates a split at the mean light position on each axis, and returns the one with the shortest child lists.
    std::optional<Split> findSplit(const std::vector<uint32_t>& lights, const Box& bounds) const {
        const auto count = static_cast<double>(lights.size());
        dvec3 sum(0);
        for (const uint32_t light : lights) sum += glm::clamp(dvec3(spheres_[light]), bounds.min, bounds.max);
        std::optional<Split> bestSplit;
        double minCost = kInfinity;
        for (int axis = 0; axis < 3; ++axis) {
            const Split split{axis, static_cast<float>(sum[axis] / count)};
            ivec2 childCounts(0);
            for (const uint32_t light : lights)
                childCounts +=
                    ivec2(split.overlapsLowerChild(spheres_[light]), split.overlapsUpperChild(spheres_[light]));
            const double cost = glm::length(dvec2(childCounts));
            if (childCounts.x + childCounts.y > kMaxSplitGrowth * count || cost >= minCost) continue;
            minCost = cost;
            bestSplit = split;
        }
        return bestSplit;
    }

    void buildNode(uint32_t index, std::vector<uint32_t> lights, const Box& bounds, int depth, double growth) {
        const bool canSplit = lights.size() >= kMinLightsToSplit && depth < kMaxDepth && growth < kMaxTotalGrowth;
        const std::optional<Split> split = canSplit ? findSplit(lights, bounds) : std::nullopt;
        if (!split) {
            tree_.nodes[index].begin = static_cast<uint32_t>(tree_.lightIndices.size());
            tree_.lightIndices.insert(tree_.lightIndices.end(), lights.begin(), lights.end());
            tree_.nodes[index].end = static_cast<uint32_t>(tree_.lightIndices.size());
            return;
        }
        std::vector<uint32_t> lowerLights;
        std::ranges::copy_if(lights, std::back_inserter(lowerLights),
                             [&](uint32_t light) { return split->overlapsLowerChild(spheres_[light]); });
        const auto parentCount = static_cast<double>(lights.size());
        std::erase_if(lights, [&](uint32_t light) { return !split->overlapsUpperChild(spheres_[light]); });
        growth *= static_cast<double>(lowerLights.size() + lights.size()) / parentCount;

        const auto firstChild = static_cast<uint32_t>(tree_.nodes.size());
        tree_.nodes[index] = {static_cast<uint32_t>(split->axis), split->position, firstChild};
        tree_.nodes.resize(firstChild + 2);
        Box lowerBounds = bounds;
        Box upperBounds = bounds;
        lowerBounds.max[split->axis] = upperBounds.min[split->axis] = split->position;
        buildNode(firstChild, std::move(lowerLights), lowerBounds, depth + 1, growth);
        buildNode(firstChild + 1, std::move(lights), upperBounds, depth + 1, growth);
    }

    std::span<const vec4> spheres_;
    LightTree tree_;
};

}  // namespace

LightTree buildLightTree(std::span<const vec4> spheres) {
    return LightTreeBuilder(spheres).buildTree();
}

}  // namespace celview
