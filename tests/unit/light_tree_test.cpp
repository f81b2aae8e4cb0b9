#include "world/light_tree.h"

#include <random>

#include <gtest/gtest.h>

namespace celview::test {
namespace {

std::span<const uint32_t> findLights(const LightTree& tree, const vec3& point) {
    LightTree::Node node = tree.nodes[0];
    while (node.axis != LightTree::kLeafAxis)
        node = tree.nodes[node.begin + (point[static_cast<int>(node.axis)] < node.splitCoordinate ? 0 : 1)];
    return std::span(tree.lightIndices).subspan(node.begin, node.end - node.begin);
}

TEST(LightTreeTest, LeafListsEveryLightInRangeInIndexOrder) {
    std::mt19937 random(1);
    std::uniform_real_distribution<float> coordinate(-20, 20);
    const auto makePoint = [&] { return vec3{coordinate(random), coordinate(random) / 4, coordinate(random)}; };
    std::vector<vec4> spheres(3000);
    for (vec4& sphere : spheres) sphere = vec4(makePoint(), std::exp2(coordinate(random) / 8 - 1));
    spheres.insert(spheres.end(), 200, vec4(1, 2, 3, 4));
    const LightTree tree = buildLightTree(spheres);
    for (int i = 0; i < 500; ++i) {
        const vec3 point = makePoint();
        std::vector<uint32_t> expected;
        for (uint32_t light = 0; light < spheres.size(); ++light) {
            if (glm::distance(point, vec3(spheres[light])) < spheres[light].w) expected.push_back(light);
        }
        ASSERT_TRUE(std::ranges::is_sorted(findLights(tree, point)));
        ASSERT_TRUE(std::ranges::includes(findLights(tree, point), expected));
    }
}

TEST(LightTreeTest, ListLengthDoesNotGrowWithTheLightCount) {
    for (const int lightsPerRow : {40, 160}) {
        std::vector<vec4> spheres{vec4(1e6, 0, 0, 1), vec4(0, 0, 0, 1e4)};
        for (int x = 0; x < lightsPerRow; ++x) {
            for (int z = 0; z < lightsPerRow; ++z) spheres.emplace_back(3 * x, 1, 3 * z, 4);
        }
        const LightTree tree = buildLightTree(spheres);
        for (const LightTree::Node& node : tree.nodes)
            ASSERT_TRUE(node.axis != LightTree::kLeafAxis || node.end - node.begin < 50) << lightsPerRow;
        EXPECT_LT(tree.lightIndices.size(), 12 * spheres.size());
    }
}

}  // namespace
}  // namespace celview::test
