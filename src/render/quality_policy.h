#pragma once

#include "scene/settings.h"

namespace celview {

/// The anti-aliasing techniques that `quality.antialias` selects.
struct QualityPolicy {
    /// Whether a frame that is not supersampled gets post-process anti-aliasing.
    bool postAntialias;
    /// Whether to supersample every frame, or only one that is idle: neither animated nor being edited.
    bool supersampleAlways;
    bool supersampleWhenIdle;

    explicit QualityPolicy(Antialias quality)
        : postAntialias(quality != Antialias::Off),
          supersampleAlways(quality == Antialias::Best),
          supersampleWhenIdle(quality == Antialias::Auto) {}

    bool shouldSupersample(bool isIdle) const { return supersampleAlways || (supersampleWhenIdle && isIdle); }
};

}  // namespace celview
