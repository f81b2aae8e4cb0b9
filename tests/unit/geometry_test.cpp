#include <random>

#include "geometry/quad_merging.h"
#include "geometry/vertex_color_baking.h"
#include "support/temp_directory.h"

namespace celview::test {
namespace {

TEST(QuadMergingTest, CoversCellsWithoutTJunctions) {
    std::mt19937 random(1);
    for (int iteration = 0; iteration < 60; ++iteration) {
        CellMask cells;
        cells.fill(~0U);
        for (int hole = 0; hole < iteration * iteration / 8; ++hole)
            cells[random() % kChunkSize] &= ~(1U << random() % kChunkSize);
        // Each half-edge counts +1 and its opposite -1. Interior edges cancel only if there is no T-junction.
        std::map<std::array<int, 4>, int> halfEdgeCounts;
        const auto addHalfEdge = [&](ivec2 a, ivec2 b, int sign) {
            halfEdgeCounts[{a.x, a.y, b.x, b.y}] += sign;
            halfEdgeCounts[{b.x, b.y, a.x, a.y}] -= sign;
        };
        const std::vector<ivec2> points = mergeQuads(cells);
        for (size_t i = 0; i < points.size(); i += 3) {
            const ivec2 u = points[i + 1] - points[i];
            const ivec2 v = points[i + 2] - points[i];
            ASSERT_GT(u.y * v.x - u.x * v.y, 0);
            for (size_t k = 0; k < 3; ++k) addHalfEdge(points[i + k], points[i + (k + 1) % 3], 1);
        }
        const std::array corners{ivec2(0, 0), ivec2(0, 1), ivec2(1, 1), ivec2(1, 0)};
        for (int i = 0; i < kChunkSize * kChunkSize; ++i) {
            const ivec2 cell(i % kChunkSize, i / kChunkSize);
            for (size_t k = 0; k < 4 && (cells[cell.y] >> cell.x & 1) != 0; ++k)
                addHalfEdge(cell + corners[k], cell + corners[(k + 1) % 4], -1);
        }
        for (const auto& [halfEdge, count] : halfEdgeCounts) ASSERT_EQ(count, 0);
    }
}

TEST(QuadMergingTest, MergesFullChunkIntoOneFan) {
    CellMask cells;
    cells.fill(~0U);
    EXPECT_EQ(mergeQuads(cells).size(), size_t{3} * 4 * kChunkSize);
}

TEST(VertexColorBakingTest, BakesOnlyLinearGradients) {
    Image image({32, 32});
    for (int i = 0; i < 32 * 32; ++i)
        image.pixels[i] = i % 32 < 16 ? u8vec4(i / 32 * 8, 0, 0, 255) : u8vec4(0, i % 2 * 255, 0, 255);
    TextureBinding texture;
    texture.image = std::make_shared<Image>(image);
    std::vector<Vertex> vertices(6);
    for (size_t i = 0; i < 6; ++i)
        vertices[i].uv[0] = (vec2(i % 3 == 1 ? 12.5 : 2.5, i % 3 == 2 ? 21.5 : 1.5) + vec2(i < 3 ? 0 : 16, 0)) / 32.0F;
    const BakedMesh mesh = bakeVertexColors(vertices, std::vector<uint32_t>{0, 1, 2, 3, 4, 5}, texture).value();
    ASSERT_EQ(mesh.bakedIndices.size(), 3U);
    EXPECT_EQ(mesh.vertices[mesh.bakedIndices[0]].color, u8vec4(240, 0, 0, 255));
    EXPECT_EQ(mesh.vertices[mesh.bakedIndices[2]].color, u8vec4(80, 0, 0, 255));
    EXPECT_EQ(mesh.vertices[mesh.texturedIndices.at(0)].color, u8vec4(255));
}

}  // namespace
}  // namespace celview::test
