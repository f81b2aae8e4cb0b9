#include "render/software/bin_rasterizer.h"

namespace celview {
namespace {

/// Triangles are expanded by this many pixels, which exceeds the driver's sub-pixel snapping error. This prevents
/// cracks, also next to triangles that the driver rasterizes.
constexpr float kEdgeEpsilon = 0.004F;
constexpr Float8 kLaneIndices{0, 1, 2, 3, 4, 5, 6, 7};
constexpr float kGuardBand = 1e4F;

}  // namespace

void BinRasterizer::reset(ivec2 origin, ivec2 size, const DepthParams& depthParams) {
    size_ = size;
    origin_ = origin;
    depthParams_ = depthParams;
    cells_.assign(size_t{kCellsPerRow} * size.y, {Float8{} + depthParams.farPlaneInverseDepth, Int8{}});
    interpolants_.assign(1, {});
}

bool BinRasterizer::isOccluded(const ScreenBounds& screenBounds) const {
    const ivec2 minPixel = screenBounds.min - origin_;
    const ivec2 maxPixel = screenBounds.max - origin_;
    for (int y = minPixel.y; y <= maxPixel.y; ++y) {
        Int8 fartherMask{};
        for (int cell = minPixel.x / kLaneCount; cell <= maxPixel.x / kLaneCount; ++cell)
            fartherMask |= cells_[y * kCellsPerRow + cell].inverseDepth < screenBounds.inverseDepth;
        if (anyLane(fartherMask)) return false;
    }
    return true;
}

BinRasterizer::ProjectedVertex BinRasterizer::makeProjectedVertex(const vec4& projected) const {
    const vec4 position = projected - vec4(vec2(origin_) * projected.w, 0, 0);
    // A vertex behind the near plane does not bound its triangle, so use the full guard band.
    if (position.z > position.w) return {position, ceilLanes(Float4{} - kGuardBand)};
    const Float4 bounds = Float4{position.x, position.y, -position.x, -position.y} / position.w - kEdgeEpsilon;
    return {position, ceilLanes(minLanes(maxLanes(bounds, Float4{} - kGuardBand), Float4{} + kGuardBand))};
}

CELVIEW_SIMD_CLONES bool BinRasterizer::draw(const MeshletInstance& instance) {
    if (isOccluded(instance.screenBounds)) return false;
    const Meshlet& meshlet = *instance.meshlet;
    for (size_t i = 0; i < meshlet.positions.size(); ++i)
        projectedVertices_[i] =
            makeProjectedVertex(instance.rasterDraw->projector.projectPoint(meshlet.positions[i] + instance.offset));

    // Branchless compaction: whether a triangle's bounds contain a pixel center is hard to predict.
    struct Candidate {
        Int4 bounds;
        size_t firstIndex;
    };
    // Uninitialized: clearing it would take longer than drawing a distant tile.
    std::array<Candidate, Meshlet::kMaxTriangles> candidates;
    size_t count = 0;
    for (size_t i = 0; i < meshlet.localIndices.size(); i += 3) {
        const auto getVertexBounds = [&](size_t k) { return projectedVertices_[meshlet.localIndices[i + k]].bounds; };
        const Int4 bounds = maxLanes(minLanes(getVertexBounds(0), minLanes(getVertexBounds(1), getVertexBounds(2))),
                                     Int4{0, 0, 1 - size_.x, 1 - size_.y});
        candidates[count] = {bounds, i};
        count += static_cast<size_t>(std::max(bounds[0] + bounds[2], bounds[1] + bounds[3]) <= 0);
    }
    const size_t previousCount = interpolants_.size();
    for (size_t i = 0; i < count; ++i) drawTriangle(instance, candidates[i].firstIndex, candidates[i].bounds);
    return interpolants_.size() > previousCount;
}

/// Homogeneous rasterization (Olano and Greer): the inverse of the (x, y, w) vertex matrix holds the edge functions, so
/// no clipping is needed.
void BinRasterizer::drawTriangle(const MeshletInstance& instance, size_t firstIndex, Int4 bounds) {
    const RasterDraw& rasterDraw = *instance.rasterDraw;
    const auto getPosition = [&](size_t k) -> const vec4& {
        return projectedVertices_[instance.meshlet->localIndices[firstIndex + k]].position;
    };
    const vec4& a = getPosition(0);
    const vec4& b = getPosition(1);
    const vec4& c = getPosition(2);
    const auto computeEdgeFunction = [](const vec4& from, const vec4& to) {
        return glm::cross(dvec3(from.x, from.y, from.w), dvec3(to.x, to.y, to.w));
    };
    dvec3 u = computeEdgeFunction(b, c);
    const double determinant = glm::dot(u, dvec3(a.x, a.y, a.w));
    const bool backFacing = (determinant < 0) != rasterDraw.mirrored;
    if (determinant == 0 || (backFacing && !rasterDraw.doubleSided) || (a.z > a.w && b.z > b.w && c.z > c.w)) return;
    const double scale = 1 / determinant;
    u *= scale;
    const dvec3 v = computeEdgeFunction(c, a) * scale;
    const dvec3 w = computeEdgeFunction(a, b) * scale;
    const auto gatherCoefficients = [&](int i) { return toFloat4(vec4(u[i], v[i], w[i], u[i])); };
    const PlaneEquations<Float4> weights{gatherCoefficients(0), gatherCoefficients(1), gatherCoefficients(2)};

    vec3 inverseDepth(u * double{a.z} + v * double{b.z} + w * double{c.z});
    const uint32_t* indices = &(*rasterDraw.draw->submesh->indices)[instance.meshlet->firstIndex + firstIndex];
    const std::vector<DrawVertex>& vertices = **rasterDraw.draw->vertices;
    const auto biasSteps = static_cast<float>(vertices[indices[0]].depthBias);
    const float depthBias = biasSteps * (depthParams_.depthBiasStep.x * a.z / std::max(a.w, std::max(b.w, c.w)) +
                                         depthParams_.depthBiasStep.y);
    // Bias by the slope over `kEdgeEpsilon`, or the expanded margin of a steep face would occlude its neighbor.
    inverseDepth.z -= depthBias + kEdgeEpsilon * (std::abs(inverseDepth.x) + std::abs(inverseDepth.y)) +
                      depthParams_.slopeBias * getMaxComponent(glm::abs(vec2(inverseDepth)));
    if (fillTriangle(weights, inverseDepth, {bounds[0], bounds[1]}, {-bounds[2], -bounds[3]}) && rasterDraw.slot != 0)
        interpolants_.emplace_back(rasterDraw,
                                   std::array{&vertices[indices[0]], &vertices[indices[1]], &vertices[indices[2]]},
                                   weights, backFacing, depthBias);
}

/// Depth-tests the triangle's pixels, assigns those that pass to the next triangle id, and returns whether any passed.
bool BinRasterizer::fillTriangle(const PlaneEquations<Float4>& edges, const vec3& inverseDepth, ivec2 minPixel,
                                 ivec2 maxPixel) {
    // Each edge bounds the scanlines on the left or the right. A horizontal edge is perturbed slightly so that it also
    // gives a bound.
    const Float4 gradientMagnitude = absLanes(edges.perColumn) + absLanes(edges.perRow);
    const Int4 isLeft = edges.perColumn >= 0;
    const Float4 inverseGradient = -1 / (edges.perColumn + (isLeft ? gradientMagnitude : -gradientMagnitude) * 1e-7F);
    const Float4 start = (edges.atOrigin + gradientMagnitude * kEdgeEpsilon) * inverseGradient;
    const Float4 slope = edges.perRow * inverseGradient;
    const Float4 unbounded = Float4{} + std::numeric_limits<float>::infinity();
    const Float4 leftStart = isLeft ? start : -unbounded;
    const Float4 rightStart = isLeft ? unbounded : start;
    const Int8 triangleId = Int8{} + static_cast<int32_t>(interpolants_.size());
    const Float8 firstColumn = Float8{} + static_cast<float>(minPixel.x);
    const Float8 lastColumn = Float8{} + static_cast<float>(maxPixel.x);
    Cell* rowCells = &cells_[static_cast<size_t>(minPixel.y) * kCellsPerRow];

    Int8 anyWritten{};
    for (int y = minPixel.y; y <= maxPixel.y; y += kLaneCount) {
        const Float8 rows = kLaneIndices + static_cast<float>(y);
        Float8 left = firstColumn;
        Float8 right = lastColumn;
        for (int i = 0; i < 3; ++i) {
            left = maxLanes(leftStart[i] + rows * slope[i], left);
            right = minLanes(rightStart[i] + rows * slope[i], right);
        }
        const Int8 firstCells = __builtin_convertvector(minLanes(left, lastColumn), Int8) >> 3;
        const Int8 lastCells = __builtin_convertvector(maxLanes(right, firstColumn), Int8) >> 3;
        const Float8 cellColumns = __builtin_convertvector(firstCells << 3, Float8);
        const Float8 rowInverseDepth = inverseDepth.z + rows * inverseDepth.y;
        for (int row = 0; row < std::min(kLaneCount, maxPixel.y - y + 1); ++row, rowCells += kCellsPerRow) {
            Float8 columns = kLaneIndices + cellColumns[row];
            int cellIndex = firstCells[row];
            do {
                Cell& cell = rowCells[cellIndex];
                const Float8 laneInverseDepth = rowInverseDepth[row] + columns * inverseDepth.x;
                const Int8 passMask = (columns >= left[row]) & (columns <= right[row]) &
                                      (laneInverseDepth > cell.inverseDepth) & (laneInverseDepth <= 1);
                cell.inverseDepth = passMask < 0 ? laneInverseDepth : cell.inverseDepth;
                cell.triangleIds = passMask < 0 ? triangleId : cell.triangleIds;
                anyWritten |= passMask;
                columns += kLaneCount;
            } while (++cellIndex <= lastCells[row]);
        }
    }
    return anyLane(anyWritten);
}

CELVIEW_SIMD_CLONES void BinRasterizer::resolve(ivec2 origin, std::span<SurfaceSample> samples) const {
    const Cell* cell = &cells_[static_cast<size_t>(origin.y) * kCellsPerRow + origin.x / kLaneCount];
    const TriangleInterpolants* interpolants = interpolants_.data();
    const auto y = static_cast<float>(origin.y);
    for (int offset = 0; offset < std::ssize(samples); offset += kLaneCount, ++cell) {
        const int count = std::min(kLaneCount, static_cast<int>(samples.size()) - offset);
        const TriangleInterpolants& firstTriangle = interpolants[cell->triangleIds[0]];
        if (count == kLaneCount && firstTriangle.isConstant() && !anyLane(cell->triangleIds != cell->triangleIds[0])) {
            const SurfaceSample sample = firstTriangle.evaluateSample(0, 0);
            for (int lane = 0; lane < kLaneCount; ++lane)
                samples[offset + lane] = firstTriangle.packInverseDepth(sample, cell->inverseDepth[lane]);
            continue;
        }
        const Float8 columns = kLaneIndices + static_cast<float>(origin.x + offset);
        for (int lane = 0; lane < count; ++lane) {
            const TriangleInterpolants& triangle = interpolants[cell->triangleIds[lane]];
            samples[offset + lane] =
                triangle.packInverseDepth(triangle.evaluateSample(columns[lane], y), cell->inverseDepth[lane]);
        }
    }
}

void BinRasterizer::resolve(ivec2 origin, std::span<float> inverseDepth) const {
    const Cell* cells = &cells_[static_cast<size_t>(origin.y) * kCellsPerRow + origin.x / kLaneCount];
    for (size_t i = 0; i < inverseDepth.size(); ++i)
        inverseDepth[i] = cells[i / kLaneCount].inverseDepth[i % kLaneCount];
}

}  // namespace celview
