#pragma once

#include <set>

#include "export/png_file.h"

namespace celview {

/// The inputs of a shot, normalized for comparison with another shot.
struct ComparableShot {
    Json settings;
    /// The content hashes by path. A base name may have several hashes.
    std::map<std::string, std::set<std::string>> fileHashes;
};

/// `useBaseNames` reduces every path to its base name, which is required if only one of two shots omits directories.
ComparableShot makeComparableShot(ShotMetadata metadata, bool useBaseNames);

/// The differences in pixels, settings and source files between two PNGs.
struct ImageDiff {
    /// A pixel counts as changed if any 8-bit channel differs by more than `tolerance`.
    ImageDiff(const PngFile& a, const PngFile& b, int tolerance);

    /// `settingDifferences` and `changedFiles` are empty unless both PNGs have shot metadata.
    std::vector<JsonDifference> settingDifferences;
    StringList changedFiles;
    size_t changedPixelCount = 0;
    /// `changedFraction` is 1 if the image sizes differ.
    double changedFraction = 1;
};

/// Returns `a` in dark grayscale, with changed pixels colored by their delta, from blue through red to white.
Image makeHeatMap(const Image& a, const Image& b, int tolerance);

}  // namespace celview
