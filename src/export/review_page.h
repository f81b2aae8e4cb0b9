#pragma once

#include <functional>
#include <vector>

#include "io/files.h"

namespace celview {

/// Returns one HTML file that embeds `pngPaths`, for review with no celview and no network. `reportProgress` receives
/// the count of finished shots.
std::string buildReviewPage(const std::vector<fs::path>& pngPaths, const fs::path& outputPath,
                            const std::function<void(int)>& reportProgress);

}  // namespace celview
