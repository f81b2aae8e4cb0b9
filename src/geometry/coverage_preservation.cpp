#include "geometry/coverage_preservation.h"

#include <algorithm>
#include <bitset>
#include <map>

#include "geometry/disjoint_sets.h"

namespace celview {
namespace {

/// The area, and the first and second moments, of a set of triangles.
struct SurfaceMoments {
    double area = 0;
    dvec3 firstMoment{0};
    dmat3 secondMoment{0};

    void addTriangle(const CollapseMesh& mesh, const CollapseTriangle& triangle) {
        const auto [a, b, c] = triangle.positionIndices;
        const dmat3 corners(mesh.positions[a], mesh.positions[b], mesh.positions[c]);
        const double triangleArea = glm::length(glm::cross(corners[1] - corners[0], corners[2] - corners[0])) / 2;
        const dvec3 sum = corners * dvec3(1);
        area += triangleArea;
        firstMoment += triangleArea / 3 * sum;
        secondMoment += triangleArea / 12 * (corners * glm::transpose(corners) + glm::outerProduct(sum, sum));
    }

    dvec3 computeCentroid() const { return firstMoment / area; }

    /// The Cholesky factor of the covariance, which is regularized so that a flat surface has one.
    dmat3 computeShapeMatrix() const {
        constexpr double kRegularization = 0.002;
        dmat3 covariance = secondMoment / area - glm::outerProduct(computeCentroid(), computeCentroid());
        covariance += dmat3(kRegularization * (covariance[0].x + covariance[1].y + covariance[2].z));
        dmat3 factor(0);
        for (int i = 0; i < 3; ++i) {
            factor[i] = covariance[i] / std::sqrt(covariance[i][i]);
            covariance -= glm::outerProduct(factor[i], factor[i]);
        }
        return factor;
    }
};

struct CoverageComponent {
    SurfaceMoments original;
    SurfaceMoments simplified;
    bool isConstrained = false;
    /// Its original area plus that of the pruned components that it represents. 0 if it is pruned.
    double targetArea = 0;
};

/// Keeps one of each run of small components whose areas add up to `minArea`.
void pruneComponents(std::map<uint32_t, CoverageComponent>& components, float minArea) {
    std::vector<CoverageComponent*> componentsByArea;
    for (auto& [root, component] : components) {
        component.targetArea = component.original.area;
        componentsByArea.push_back(&component);
    }
    std::ranges::stable_sort(componentsByArea, std::greater(),
                             [](const CoverageComponent* component) { return component->original.area; });
    CoverageComponent* keptComponent = nullptr;
    double remainingArea = 0;
    for (const CoverageComponent* component : componentsByArea) remainingArea += component->original.area;
    for (CoverageComponent* component : componentsByArea) {
        if (keptComponent == nullptr || (keptComponent->targetArea >= minArea && remainingArea >= minArea)) {
            keptComponent = component;
        } else {
            keptComponent->targetArea += std::exchange(component->targetArea, 0.0);
        }
        remainingArea -= component->original.area;
    }
}

/// The number of samples that the silhouettes of `mesh` cover, on a grid that depends only on `bounds`.
float measureCoverage(const CollapseMesh& mesh, const Box& bounds) {
    constexpr int kGridSize = 96;
    constexpr int kViewCount = 5;
    constexpr double kElevationDegrees = 40;
    size_t sampleCount = 0;
    for (int view = 0; view < kViewCount; ++view) {
        const dmat3 viewFromMesh =
            makeAxisRotation(0, kElevationDegrees) * makeAxisRotation(1, 360.0 * view / kViewCount + 10);
        const auto projectPosition = [&](uint32_t index) {
            const dvec2 position(viewFromMesh * (dvec3(mesh.positions[index]) - bounds.center()));
            return glm::clamp(position / (4 * bounds.radius()) + 0.5, 0.0, 1.0) * (kGridSize - 1.0);
        };
        std::bitset<size_t{kGridSize} * kGridSize> isCovered;
        for (const CollapseTriangle& triangle : mesh.triangles) {
            const dvec2 a = projectPosition(triangle.positionIndices[0]);
            const dvec2 b = projectPosition(triangle.positionIndices[1]);
            const dvec2 c = projectPosition(triangle.positionIndices[2]);
            const ivec2 min(glm::ceil(glm::min(a, glm::min(b, c))));
            const ivec2 max(glm::max(a, glm::max(b, c)));
            for (ivec2 sample = min; sample.y <= max.y; ++sample.y) {
                for (sample.x = min.x; sample.x <= max.x; ++sample.x) {
                    const auto isLeftOfEdge = [point = dvec2(sample)](const dvec2& from, const dvec2& to) {
                        return glm::determinant(glm::dmat2(to - from, point - from)) > 0;
                    };
                    if (isLeftOfEdge(a, b) == isLeftOfEdge(b, c) && isLeftOfEdge(b, c) == isLeftOfEdge(c, a))
                        isCovered.set(sample.y * kGridSize + sample.x);
                }
            }
        }
        sampleCount += isCovered.count();
    }
    return static_cast<float>(sampleCount);
}

/// The area, in units of the squared error, below which a component is small.
constexpr float kMinComponentArea = 4;

/// The connected components of a mesh, with their `original` moments.
class ComponentMap {
public:
    explicit ComponentMap(const CollapseMesh& mesh) : sets_(mesh.positions.size()) {
        for (const CollapseTriangle& triangle : mesh.triangles) {
            for (const uint32_t index : triangle.positionIndices) sets_.mergeSets(index, triangle.positionIndices[0]);
        }
        for (const CollapseTriangle& triangle : mesh.triangles)
            getComponent(triangle.positionIndices[0]).original.addTriangle(mesh, triangle);
    }

    CoverageComponent& getComponent(uint32_t positionIndex) { return componentsByRoot[sets_.findRoot(positionIndex)]; }

    std::map<uint32_t, CoverageComponent> componentsByRoot;

private:
    DisjointSets sets_;
};

}  // namespace

void removeSmallComponents(CollapseMesh& mesh, float maxError) {
    ComponentMap components(mesh);
    for (uint32_t i = 0; i < mesh.positions.size(); ++i)
        components.getComponent(i).isConstrained |= mesh.constraints[i] != 0;
    std::erase_if(mesh.triangles, [&](const CollapseTriangle& triangle) {
        const CoverageComponent& component = components.getComponent(triangle.positionIndices[0]);
        return !component.isConstrained && component.original.area < kMinComponentArea * maxError * maxError;
    });
}

void preserveCoverage(CollapseMesh& mesh, const CollapseMesh& original, float maxError) {
    ComponentMap components(original);
    Box bounds;
    for (const vec3& position : mesh.positions) bounds.add(dvec3(position));
    for (const CollapseTriangle& triangle : mesh.triangles)
        components.getComponent(triangle.positionIndices[0]).simplified.addTriangle(mesh, triangle);
    pruneComponents(components.componentsByRoot, kMinComponentArea * maxError * maxError);
    std::erase_if(mesh.triangles, [&](const CollapseTriangle& triangle) {
        return components.getComponent(triangle.positionIndices[0]).targetArea == 0;
    });

    const auto scaleComponents = [&](float areaFactor) {
        for (uint32_t i = 0; i < mesh.positions.size(); ++i) {
            const CoverageComponent& component = components.getComponent(i);
            if (component.targetArea == 0) continue;
            const dvec3 offset = component.original.computeShapeMatrix() *
                                 glm::inverse(component.simplified.computeShapeMatrix()) *
                                 (dvec3(original.positions[i]) - component.simplified.computeCentroid());
            const vec3 position = component.original.computeCentroid() +
                                  offset * std::sqrt(areaFactor * component.targetArea / component.original.area);
            if (isFinite(position)) mesh.positions[i] = position;
        }
    };
    // Equal moments do not give equal silhouettes, so the scale is corrected by measurement.
    // A polyhedron with few faces has a longer outline than the shape that it replaces, and so more edge pixels.
    constexpr float kCoverageFraction = 0.9F;
    const float expectedCoverage = kCoverageFraction * measureCoverage(original, bounds);
    float areaFactor = 1;
    for (int i = 0; i < 2; ++i) {
        scaleComponents(areaFactor);
        areaFactor *= std::clamp((expectedCoverage + 1) / (measureCoverage(mesh, bounds) + 1), 0.25F, 2.0F);
    }
    scaleComponents(areaFactor);
}

}  // namespace celview
