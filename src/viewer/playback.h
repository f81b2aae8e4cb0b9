#pragma once

#include <cmath>

namespace celview {

/// The viewer's animation clock.
struct Playback {
    double time = 0;
    bool playing = false;
    /// Whether bullet time is active. `slowMotion` also advances a paused scene.
    bool slowMotion = false;
    /// `speedFactor` eases exponentially between 1 and `kSlowMotionFactor`.
    double speedFactor = 1;

    bool isRunning() const { return playing || slowMotion; }

    void advanceTime(double elapsedSeconds, double timeScale) {
        constexpr double kSlowMotionFactor = 0.1;
        constexpr double kEaseSeconds = 0.2;
        const double targetFactor = slowMotion ? kSlowMotionFactor : 1;
        speedFactor =
            isRunning() ? targetFactor + (speedFactor - targetFactor) * std::exp(-elapsedSeconds / kEaseSeconds) : 1;
        if (isRunning()) time += elapsedSeconds * timeScale * speedFactor;
    }
};

}  // namespace celview
