#include "geometry/vertex_color_baking.h"

#include <cassert>
#include <cstring>

#include "assets/vertex_remap.h"

namespace celview {
namespace {

/// The maximum difference, in 8-bit levels, between a texel and the gradient that replaces it.
constexpr float kTolerance = 2.5F;

using TriangleColors = std::array<vec4, 3>;

class GradientFitter {
public:
    explicit GradientFitter(const TextureBinding& texture)
        : texture_(texture),
          image_(*texture.image),
          texelBudget_(64 * static_cast<int64_t>(image_.pixels.size()) + (1 << 22)) {}

    /// The texture's values (0 to 255) at the vertices of `triangle`, if `texture_` is a linear gradient over the whole
    /// triangle.
    std::optional<TriangleColors> computeVertexColors(const std::array<const Vertex*, 3>& triangle) {
        if (triangle[0]->color != triangle[1]->color || triangle[0]->color != triangle[2]->color) return std::nullopt;
        std::array<vec2, 3> texelCoords{};
        for (size_t i = 0; i < 3; ++i) {
            const vec2 uv = texture_.transform * vec3(triangle[i]->uv[texture_.uvSet], 1);
            texelCoords[i] = vec2(uv.x, 1 - uv.y);
        }
        const vec2 wrapOffset = glm::floor((texelCoords[0] + texelCoords[1] + texelCoords[2]) / 3.0F);
        for (int axis = 0; axis < 2; ++axis) {
            if (wrapOffset[axis] != 0 && texture_.wrap[axis] != Wrap::Repeat) return std::nullopt;
        }
        // Convert to texel coordinates, with texel centers at integers.
        for (vec2& texelCoord : texelCoords) texelCoord = (texelCoord - wrapOffset) * vec2(image_.size) - 0.5F;
        const vec2 minCoord = glm::min(texelCoords[0], glm::min(texelCoords[1], texelCoords[2]));
        const vec2 maxCoord = glm::max(texelCoords[0], glm::max(texelCoords[1], texelCoords[2]));
        const bool usesNearestFilter = texture_.nearest.value_or(false);
        constexpr float kEpsilon = 0.01F;
        // Inset a face that covers its whole atlas swatch, so that it is not filtered with the adjacent swatch.
        constexpr float kMinSwatchSize = 3.9F;
        const float inset =
            usesNearestFilter || glm::all(glm::greaterThan(maxCoord - minCoord, vec2(kMinSwatchSize))) ? 0.5F : 0;
        const vec2 regionMin = glm::floor(minCoord + kEpsilon + inset);
        const vec2 regionMax = glm::max(regionMin, glm::ceil(maxCoord - kEpsilon - inset));
        // The negated condition also rejects NaN.
        if (!(regionMin.x >= 0 && regionMin.y >= 0 && glm::all(glm::lessThan(regionMax, vec2(image_.size)))))
            return std::nullopt;

        const ivec2 firstTexel(regionMin);
        const ivec2 lastTexel(regionMax);
        const vec4 originColor(image_.at(firstTexel.x, firstTexel.y));
        glm::mat2x4 gradient(0);
        if (!usesNearestFilter) {
            gradient[0] =
                (vec4(image_.at(lastTexel.x, firstTexel.y)) - originColor) / std::max(regionMax.x - regionMin.x, 1.0F);
            gradient[1] =
                (vec4(image_.at(firstTexel.x, lastTexel.y)) - originColor) / std::max(regionMax.y - regionMin.y, 1.0F);
        }
        if (!matchesGradient(firstTexel, lastTexel, originColor, gradient, usesNearestFilter ? 0 : kTolerance))
            return std::nullopt;
        // Sample the texture instead of the gradient, so that adjacent triangles get equal colors and share vertices.
        TriangleColors colors{originColor, originColor, originColor};
        for (size_t i = 0; i < 3 && !usesNearestFilter; ++i)
            colors[i] = sampleBilinear(glm::clamp(texelCoords[i], regionMin, regionMax));
        return colors;
    }

private:
    bool matchesGradient(ivec2 firstTexel, ivec2 lastTexel, const vec4& originColor, const glm::mat2x4& gradient,
                         float tolerance) {
        const int width = lastTexel.x - firstTexel.x;
        for (int y = firstTexel.y; y <= lastTexel.y; ++y) {
            const u8vec4* row = &image_.at(firstTexel.x, y);
            const bool isUniformRow = std::memcmp(row, row + 1, width * sizeof(u8vec4)) == 0;
            // The budget bounds the cost of overlapping triangles on a large image, which is otherwise triangle count
            // times area.
            texelBudget_ -= isUniformRow ? 1 + width / 16 : width;
            if (texelBudget_ < 0) return false;
            for (int x = 0; x <= width; x += isUniformRow ? std::max(width, 1) : 1) {
                const vec4 expected = originColor + gradient * vec2(x, y - firstTexel.y);
                if (getMaxComponent(glm::abs(vec4(row[x]) - expected)) > tolerance) return false;
            }
        }
        return true;
    }

    vec4 sampleBilinear(const vec2& texelCoord) const {
        const ivec2 a(texelCoord);
        const ivec2 b = glm::min(a + 1, image_.size - 1);
        const vec2 t = texelCoord - vec2(a);
        const auto interpolateRow = [&](int y) {
            return glm::mix(vec4(image_.at(a.x, y)), vec4(image_.at(b.x, y)), t.x);
        };
        return glm::mix(interpolateRow(a.y), interpolateRow(b.y), t.y);
    }

    const TextureBinding& texture_;
    const Image& image_;
    int64_t texelBudget_;
};

}  // namespace

std::optional<BakedMesh> bakeVertexColors(std::span<const Vertex> vertices, std::span<const uint32_t> indices,
                                          const TextureBinding& texture) {
    assert(texture.image && indices.size() % 3 == 0);
    struct ColoredVertex {
        uint32_t sourceIndex;
        u8vec4 color;
    };
    GradientFitter fitter(texture);
    std::vector<ColoredVertex> bakedVertices;
    std::vector<ColoredVertex> texturedVertices;
    for (size_t i = 0; i < indices.size(); i += 3) {
        const std::array triangle{&vertices[indices[i]], &vertices[indices[i + 1]], &vertices[indices[i + 2]]};
        const std::optional<TriangleColors> colors = fitter.computeVertexColors(triangle);
        for (size_t k = 0; k < 3; ++k) {
            const u8vec4 vertexColor = triangle[k]->color;
            if (colors) {
                bakedVertices.push_back(
                    {indices[i + k], packUnorm8((*colors)[k] / 255.0F * unpackUnorm8(vertexColor))});
            } else {
                texturedVertices.push_back({indices[i + k], vertexColor});
            }
        }
    }
    if (bakedVertices.size() * 4 < indices.size()) return std::nullopt;

    const auto bakedCount = static_cast<ptrdiff_t>(bakedVertices.size());
    std::vector<ColoredVertex> coloredVertices = std::move(bakedVertices);
    coloredVertices.insert(coloredVertices.end(), texturedVertices.begin(), texturedVertices.end());
    const std::vector<uint32_t> remap = deduplicateWithRemap(coloredVertices);
    BakedMesh mesh{{}, {remap.begin(), remap.begin() + bakedCount}, {remap.begin() + bakedCount, remap.end()}, {}};
    for (const ColoredVertex& coloredVertex : coloredVertices) {
        mesh.vertices.push_back(vertices[coloredVertex.sourceIndex]);
        mesh.vertices.back().color = coloredVertex.color;
        mesh.sourceIndices.push_back(coloredVertex.sourceIndex);
    }
    return mesh;
}

}  // namespace celview
