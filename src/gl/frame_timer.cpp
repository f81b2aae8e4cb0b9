#include "gl/frame_timer.h"

#include <algorithm>

namespace celview::gl {
namespace {

GLuint64 readQuery(const Query& query, GLenum parameter) {
    GLuint64 value = 0;
    glGetQueryObjectui64v(query.id(), parameter, &value);
    return value;
}

}  // namespace

void FrameTimer::start() {
    // Queries that are still pending are not restarted, or a device that lags by a frame would never report.
    readTimes();
    stopwatch_ = {};
    if (!hasPendingQueries_) glQueryCounter(startQuery_.id(), GL_TIMESTAMP);
}

void FrameTimer::stop() {
    if (!std::exchange(hasPendingQueries_, true)) glQueryCounter(stopQuery_.id(), GL_TIMESTAMP);
    times_.cpuMilliseconds = stopwatch_.getElapsedSeconds() * 1000;
}

const FrameTimes& FrameTimer::readTimes() {
    if (hasPendingQueries_ && readQuery(stopQuery_, GL_QUERY_RESULT_AVAILABLE) != 0) {
        hasPendingQueries_ = false;
        const auto nanoseconds =
            static_cast<int64_t>(readQuery(stopQuery_, GL_QUERY_RESULT) - readQuery(startQuery_, GL_QUERY_RESULT));
        times_.gpuMilliseconds = std::max(static_cast<double>(nanoseconds) / 1e6, 0.0);
    }
    return times_;
}

}  // namespace celview::gl
