#include "geometry/mesh_simplification.h"

#include <random>
#include <set>

#include <gmock/gmock.h>

namespace celview::test {
namespace {

using PositionKey = std::array<float, 3>;

/// A grid of `size` x `size` flat-shaded quads over the unit square, with heights and colors from the given functions.
template <class HeightGetter, class ColorGetter>
MeshLod makeHeightField(int size, const HeightGetter& getHeight, const ColorGetter& getColor) {
    std::vector<DrawVertex> vertices;
    std::vector<uint32_t> indices;
    const auto addTriangle = [&](ivec2 quad, const std::array<ivec2, 3>& corners) {
        std::array<vec3, 3> positions{};
        for (size_t k = 0; k < 3; ++k) {
            const ivec2 point = quad + corners[k];
            const vec2 position = vec2(point) / static_cast<float>(size) - 0.5F;
            positions[k] = {position.x, getHeight(point), position.y};
        }
        for (const vec3& position : positions) {
            indices.push_back(static_cast<uint32_t>(vertices.size()));
            DrawVertex& vertex = vertices.emplace_back();
            vertex.position = position;
            vertex.normal = glm::normalize(glm::cross(positions[1] - positions[0], positions[2] - positions[0]));
            vertex.color = getColor(quad);
        }
    };
    for (int i = 0; i < size * size; ++i) {
        addTriangle({i % size, i / size}, {ivec2(0, 0), ivec2(0, 1), ivec2(1, 1)});
        addTriangle({i % size, i / size}, {ivec2(0, 0), ivec2(1, 1), ivec2(1, 0)});
    }
    return makeMeshLod(std::move(vertices), {{MaterialKey(), std::move(indices)}});
}

/// The summed area, seen from above, of the triangles whose first vertex satisfies `predicate`.
template <class Predicate>
float sumProjectedArea(const MeshLod& mesh, const Predicate& predicate) {
    const std::vector<uint32_t>& indices = *mesh.submeshes[0].indices;
    float area = 0;
    for (size_t i = 0; i < indices.size(); i += 3) {
        const auto getPosition = [&](size_t k) { return (*mesh.vertices)[indices[i + k]].position; };
        if (predicate((*mesh.vertices)[indices[i]]))
            area += std::abs(glm::cross(getPosition(1) - getPosition(0), getPosition(2) - getPosition(0)).y) / 2;
    }
    return area;
}

std::set<PositionKey> collectBorderPositions(const MeshLod& mesh) {
    std::set<PositionKey> positions;
    for (const DrawVertex& vertex : *mesh.vertices) {
        if (std::max(std::abs(vertex.position.x), std::abs(vertex.position.z)) == 0.5F)
            positions.insert({vertex.position.x, vertex.position.y, vertex.position.z});
    }
    return positions;
}

u8vec4 getWhite(ivec2 /*quad*/) {
    return u8vec4(255);
}

TEST(MeshSimplificationTest, KeepsColorBorderOnPlane) {
    const MeshLod source = makeHeightField(
        16, [](ivec2 /*point*/) { return 0.0F; },
        [](ivec2 quad) { return u8vec4(quad.x < 5 && quad.y < 7 ? 0 : 255); });
    const MeshLod lod = simplifyMesh(source, {.maxError = 0.001F});
    EXPECT_LT(countTriangles(lod.submeshes), 128U);
    EXPECT_FLOAT_EQ(sumProjectedArea(lod, [](const DrawVertex& vertex) { return vertex.color.r == 0; }), 35.0F / 256);
}

TEST(MeshSimplificationTest, KeepsCreaseAndItsNormals) {
    const MeshLod source = makeHeightField(
        16, [](ivec2 point) { return static_cast<float>(std::max(point.x - 4, 0)) / 16; }, getWhite);
    const MeshLod lod = simplifyMesh(source, {.maxError = 0.001F});
    EXPECT_LT(countTriangles(lod.submeshes), 128U);
    EXPECT_FLOAT_EQ(sumProjectedArea(lod, [](const DrawVertex& vertex) { return vertex.normal.y == 1; }), 0.25F);
    EXPECT_FLOAT_EQ(
        sumProjectedArea(lod,
                         [](const DrawVertex& vertex) { return std::abs(vertex.normal.y - std::sqrt(0.5F)) < 1e-5F; }),
        0.75F);
}

TEST(MeshSimplificationTest, LeavesNoCrackOnSeededTerrain) {
    for (uint32_t seed = 1; seed <= 4; ++seed) {
        std::mt19937 random(seed);
        std::vector<float> heights(size_t{13} * 13);
        for (float& height : heights) height = static_cast<float>(random() % 16) / 2048;
        const MeshLod source = makeHeightField(
            12, [&](ivec2 point) { return heights[point.y * 13 + point.x]; }, getWhite);
        for (const ContactRule rule : {ContactRule::Object, ContactRule::Tile, ContactRule::Merged}) {
            const MeshLod lod = simplifyMesh(source, {.contactRule = rule, .maxError = 0.02F});
            EXPECT_LT(countTriangles(lod.submeshes), countTriangles(source.submeshes) / 2) << seed;
            EXPECT_EQ(collectBorderPositions(lod), collectBorderPositions(source)) << seed;
            EXPECT_NEAR(sumProjectedArea(lod, [](const DrawVertex& /*vertex*/) { return true; }), 1, 1e-5) << seed;
        }
    }
}

TEST(MeshSimplificationTest, RemovesOnlySpikeBelowMaxError) {
    const MeshLod source = makeHeightField(
        8, [](ivec2 point) { return point == ivec2(4) ? 0.01F : 0.0F; }, getWhite);
    const auto hasSpike = [&](float maxError) {
        const MeshLod lod = simplifyMesh(source, {.maxError = maxError});
        return std::ranges::any_of(*lod.vertices, [](const DrawVertex& vertex) { return vertex.position.y > 0; });
    };
    EXPECT_TRUE(hasSpike(0.005F));
    EXPECT_FALSE(hasSpike(0.1F));
}

}  // namespace
}  // namespace celview::test
