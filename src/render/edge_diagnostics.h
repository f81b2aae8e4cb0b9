#pragma once

#include <span>

#include "scene/settings.h"
#include "world/view.h"

namespace celview {

/// Explains why a pixel is, or is not, drawn as an edge.
struct EdgeDiagnostics {
    std::string summary;

    /// The result of one edge detector.
    struct Detector {
        std::string name;
        /// The measured value and its threshold, as text.
        std::string measurement;
        KeyPath parameter;
        bool triggered;
    };
    std::vector<Detector> detectors;

    /// The key of the setting or material parameter that has the largest effect. Empty if there is no edge.
    KeyPath parameter;
    bool isMaterialParameter = false;
};

/// Diagnoses the edge nearest to the center of `samples`, a `windowSize` x `windowSize` readback of
/// shaders/passes/edge_debug.frag. `view` covers the full image.
EdgeDiagnostics diagnoseEdge(std::span<const vec4> samples, int windowSize, const Settings& settings, const View& view);

}  // namespace celview
