#pragma once

#include "core/stopwatch.h"
#include "gl/handle.h"

namespace celview::gl {

struct FrameTimes {
    /// The CPU time from `FrameTimer::start` until the last command was submitted.
    double cpuMilliseconds = 0;
    /// The GPU time from the first command to the last, measured by timestamp queries.
    double gpuMilliseconds = 0;
};

/// Measures the time to render a frame, without waiting for the device.
class FrameTimer {
public:
    void start();
    void stop();
    /// The CPU time of the last frame, and the GPU time of the last frame that the device has finished.
    const FrameTimes& readTimes();

private:
    Stopwatch stopwatch_;
    FrameTimes times_;
    Query startQuery_;
    Query stopQuery_;
    bool hasPendingQueries_ = false;
};

}  // namespace celview::gl
