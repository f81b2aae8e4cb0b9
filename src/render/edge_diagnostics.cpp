#include "render/edge_diagnostics.h"

#include <cassert>

#include "core/error.h"
#include "core/shader_constants.h"

namespace celview {
namespace {

vec4 findNearestEdgeSample(std::span<const vec4> samples, int windowSize) {
    const auto computeRank = [&](size_t i) {
        const int flags = static_cast<int>(samples[i].z);
        const ivec2 offset = ivec2(i % windowSize, i / windowSize) - windowSize / 2;
        const bool isEdge = samples[i].w > 0 || (flags & glsl::EDGE_FLAG_HULL) != 0;
        return std::tuple(!isEdge, (flags & (glsl::EDGE_FLAG_DEPTH_DISCONTINUITY | glsl::EDGE_FLAG_CREASE)) == 0,
                          offset.x * offset.x + offset.y * offset.y);
    };
    size_t nearestIndex = 0;
    for (size_t i = 1; i < samples.size(); ++i)
        nearestIndex = computeRank(i) < computeRank(nearestIndex) ? i : nearestIndex;
    return samples[nearestIndex];
}

std::string formatDepthMeasurement(double depthDelta, const Settings& settings, const View& view) {
    if (settings.edgeSensitivity == 0) return "disabled";
    const double threshold = glsl::DEPTH_EDGE_THRESHOLD / settings.edgeSensitivity;
    if (settings.edgeDepth == EdgeDepth::Raw)
        return fmt::format("{:.3g} of the depth buffer, against {:.3g}", depthDelta, threshold);
    if (view.orthographic) depthDelta *= (view.farPlane - view.nearPlane) / (view.windowMax.y - view.windowMin.y);
    return fmt::format("{:.2f}% of the {}, against {:.2f}%", 100 * depthDelta,
                       view.orthographic ? "view's height" : "distance", 100 * threshold);
}

}  // namespace

EdgeDiagnostics diagnoseEdge(std::span<const vec4> samples, int windowSize, const Settings& settings,
                             const View& view) {
    assert(windowSize > 0 && samples.size() == static_cast<size_t>(windowSize) * windowSize);
    const vec4 sample = findNearestEdgeSample(samples, windowSize);
    const auto hasFlag = [&](int flag) { return (static_cast<int>(sample.z) & flag) != 0; };
    const double angle = glm::degrees(2 * std::asin(std::min(std::sqrt(sample.y) / 2.0, 1.0)));
    const double creaseAngle = settings.computeCreaseAngle();

    EdgeDiagnostics diagnostics;
    if (hasFlag(glsl::EDGE_FLAG_SILHOUETTE)) {
        diagnostics.detectors.push_back({"Silhouette", "the background lies behind it", {"edge", "sensitivity"}, true});
    } else {
        diagnostics.detectors.push_back({"Depth discontinuity",
                                         formatDepthMeasurement(sample.x, settings, view),
                                         {"edge", "sensitivity"},
                                         hasFlag(glsl::EDGE_FLAG_DEPTH_DISCONTINUITY) && sample.x > 0});
        diagnostics.detectors.push_back(
            {"Crease",
             creaseAngle < 180 ? fmt::format("{:.0f}\u00b0, against {:.0f}\u00b0", angle, creaseAngle) : "disabled",
             {"edge", "normal_sensitivity"},
             hasFlag(glsl::EDGE_FLAG_CREASE) && angle > creaseAngle});
    }
    if (settings.edgeBorders != EdgeBorders::None)
        diagnostics.detectors.push_back(
            {"Border",
             hasFlag(glsl::EDGE_FLAG_BORDER) ? "the two sides differ" : "the two sides are the same",
             {"edge", "borders"},
             hasFlag(glsl::EDGE_FLAG_BORDER)});

    const auto triggeredDetector =
        std::ranges::find(diagnostics.detectors, true, &EdgeDiagnostics::Detector::triggered);
    const auto makeDiagnostics = [&](std::string summary, KeyPath parameter, bool isMaterialParameter = false) {
        return EdgeDiagnostics{std::move(summary), diagnostics.detectors, std::move(parameter), isMaterialParameter};
    };
    if (hasFlag(glsl::EDGE_FLAG_HULL) && sample.w == 0)
        return makeDiagnostics("Outline: the material's hull", {"hull", "width"}, true);
    if (!settings.edgeEnabled) return makeDiagnostics("No edge: the edge pass is off", {"edge", "enabled"});
    if (triggeredDetector == diagnostics.detectors.end()) return makeDiagnostics("No edge: no detector fired", {});
    if (sample.w == 0 && hasFlag(glsl::EDGE_FLAG_DISABLED_BY_MATERIAL))
        return makeDiagnostics("No edge: the material has no edges", {"edge"}, true);
    if (sample.w < 0.5)
        return makeDiagnostics(fmt::format("Faded to {:.0f}% by declutter", 100 * sample.w), {"edge", "declutter"});
    return makeDiagnostics(
        fmt::format("Edge: {}{}", triggeredDetector->name,
                    sample.w < 0.99 ? fmt::format(", at {:.0f}% after declutter", 100 * sample.w) : ""),
        triggeredDetector->parameter);
}

}  // namespace celview
