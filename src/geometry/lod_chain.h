#pragma once

#include "core/lazy_value.h"
#include "geometry/mesh_simplification.h"

namespace celview {

/// A mesh and its levels of detail, each of which is built from the source on first use. A level is identified by its
/// *pixel exponent* e: the level applies to views in which a pixel spans at least 2^e of the mesh's world units.
class LodChain {
public:
    /// `options.maxError` and `options.isDistant` are set for each level.
    LodChain(MeshLod source, const SimplificationOptions& options);

    const MeshLod& source() const { return source_; }
    size_t triangleCount() const { return triangleCount_; }
    /// The pixel exponents of `source`, and of the coarsest level. The exponents are equal if the mesh is not
    /// simplified. Unless `includesFineLevels`, only levels for a small projected size are used.
    ivec2 getExponentRange(bool includesFineLevels) const;

    /// The first pixel exponent at which the mesh is distant. See `SimplificationOptions::isDistant`.
    int distantExponent() const { return distantExponent_; }

    /// Returns the level for `pixelExponent`, and builds it if necessary. Thread-safe.
    const MeshLod& getLevel(int pixelExponent) const;
    /// Returns null if the level for `pixelExponent` is not built.
    const MeshLod* findLevel(int pixelExponent) const;
    /// Queues the level for `pixelExponent` on the background thread, and returns the nearest finer level that exists.
    const MeshLod& requestLevel(int pixelExponent) const;

private:
    MeshLod buildLevel(int pixelExponent) const;

    MeshLod source_;
    SimplificationOptions options_;
    size_t triangleCount_ = 0;
    /// The larger horizontal side of a tile's cell, or the largest extent of an object, in world units.
    double size_ = 0;
    int sourceExponent_ = 0;
    int distantExponent_ = 0;
    /// Element i has the pixel exponent `sourceExponent_` + 1 + i. Declared last: its tasks read other members.
    std::vector<LazyValue<MeshLod>> levels_;
};

}  // namespace celview
