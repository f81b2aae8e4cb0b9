#pragma once

// The error bounds of levels of detail, in pixels of the view that a level is selected for.

namespace celview {

/// A tile or an object is *distant* if it is at most this many pixels wide.
inline constexpr double kMaxDistantPixels = 4;
/// The maximum displacement of a face of a proxy.
inline constexpr double kProxyErrorPixels = 0.75;

/// How the levels of a mesh are built. While a level exceeds its triangle budget, its error grows by `kErrorStep`.
struct LodPolicy {
    static constexpr double kErrorStep = 1.4;

    double initialErrorPixels;
    int maxStepCount;
    /// The triangle budget, for each pixel of a square as wide as the tile or the object.
    double trianglesPerPixel;
};

inline constexpr LodPolicy kNearLodPolicy{0.25, 3, 1};
inline constexpr LodPolicy kDistantLodPolicy{0.5, 6, 4};

/// How a frame handles a level of detail that has not been built.
enum class LodWait {
    /// Builds the level, so that the image does not depend on earlier frames.
    Block,
    /// Starts building the level in the background, and draws another level meanwhile.
    Substitute,
};

}  // namespace celview
