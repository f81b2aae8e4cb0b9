#include "geometry/lod_chain.h"

#include <algorithm>
#include <cassert>

#include "geometry/lod_policy.h"

namespace celview {

LodChain::LodChain(MeshLod source, const SimplificationOptions& options)
    : source_(std::move(source)), options_(options), triangleCount_(countTriangles(source_.submeshes)) {
    Box bounds;
    for (const Submesh& submesh : source_.submeshes) bounds.add(submesh.bounds);
    // A box cannot be simplified.
    constexpr size_t kMinTriangleCount = 13;
    if (triangleCount_ < kMinTriangleCount) return;
    const double extent = getMaxComponent(bounds.size() * dvec3(options.unit));
    // Products of four lengths must not overflow or underflow a float.
    if (!(extent > 1e-6 && extent < 1e8)) return;
    size_ = options.contactRule == ContactRule::Tile ? std::max(options.unit.x, options.unit.z) : extent;
    // Simplification removes little while the mean triangle is more than a few pixels wide.
    constexpr double kMaxTrianglePixels = 4;
    sourceExponent_ = std::ilogb(extent / std::sqrt(static_cast<double>(triangleCount_)) / kMaxTrianglePixels);
    distantExponent_ = static_cast<int>(std::ceil(std::log2(size_ / kMaxDistantPixels)));
    levels_ = std::vector<LazyValue<MeshLod>>(std::ilogb(std::max(extent, size_)) + 3 - sourceExponent_);
}

ivec2 LodChain::getExponentRange(bool includesFineLevels) const {
    const int maxExponent = sourceExponent_ + static_cast<int>(levels_.size());
    if (includesFineLevels || levels_.empty()) return {sourceExponent_, maxExponent};
    constexpr double kMaxCoarsePixels = 16;
    return {std::clamp(std::ilogb(size_ / kMaxCoarsePixels) - 1, sourceExponent_, maxExponent), maxExponent};
}

MeshLod LodChain::buildLevel(int pixelExponent) const {
    const double pixelSize = std::ldexp(1.0, pixelExponent);
    SimplificationOptions options = options_;
    options.isDistant = pixelExponent >= distantExponent_;
    const LodPolicy& policy = options.isDistant ? kDistantLodPolicy : kNearLodPolicy;
    constexpr double kTetrahedronFaceCount = 4;
    const double triangleBudget =
        std::max(policy.trianglesPerPixel * std::pow(size_ / pixelSize, 2), kTetrahedronFaceCount);
    for (int step = 0;; ++step) {
        options.maxError =
            static_cast<float>(pixelSize * policy.initialErrorPixels * std::pow(LodPolicy::kErrorStep, step));
        MeshLod lod = simplifyMesh(source_, options);
        if (step == policy.maxStepCount || static_cast<double>(countTriangles(lod.submeshes)) <= triangleBudget)
            return lod;
    }
}

const MeshLod& LodChain::getLevel(int pixelExponent) const {
    if (pixelExponent <= sourceExponent_) return source_;
    return levels_.at(pixelExponent - sourceExponent_ - 1).getOrCompute([&] { return buildLevel(pixelExponent); });
}

const MeshLod* LodChain::findLevel(int pixelExponent) const {
    return pixelExponent <= sourceExponent_ ? &source_ : levels_.at(pixelExponent - sourceExponent_ - 1).find();
}

const MeshLod& LodChain::requestLevel(int pixelExponent) const {
    assert(pixelExponent > sourceExponent_);
    levels_.at(pixelExponent - sourceExponent_ - 1).findOrRequest([this, pixelExponent] {
        return buildLevel(pixelExponent);
    });
    while (findLevel(pixelExponent) == nullptr) --pixelExponent;
    return *findLevel(pixelExponent);
}

}  // namespace celview
