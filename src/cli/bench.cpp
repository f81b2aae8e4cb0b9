#include <algorithm>

#include "cli/headless_session.h"
#include "gl/frame_timer.h"
#include "render/quality_policy.h"

namespace celview {
namespace {

constexpr int kWarmUpFrameCount = 4;

struct FrameSample {
    double totalMilliseconds;
    double cpuMilliseconds;
    double gpuMilliseconds;
    double triangleCount;
    double drawCallCount;
    double uploadedByteCount;
};

std::vector<double> collectSortedValues(const std::vector<FrameSample>& samples, double FrameSample::*member) {
    std::vector<double> values(samples.size());
    std::ranges::transform(samples, values.begin(), member);
    std::ranges::sort(values);
    return values;
}

double computeMedian(const std::vector<double>& sortedValues) {
    return (sortedValues[(sortedValues.size() - 1) / 2] + sortedValues[sortedValues.size() / 2]) / 2;
}

double computePercentile99(const std::vector<double>& sortedValues) {
    return sortedValues[(sortedValues.size() * 99 + 99) / 100 - 1];
}

void buildOrbitLods(HeadlessSession& session, int frameCount) {
    const bool isSupersampled = QualityPolicy(session.renderScene().scene().settings.antialias).supersampleAlways;
    for (int i = 0; i < frameCount; ++i) {
        FrameParams frame = session.makeOrbitFrame(i, frameCount);
        if (isSupersampled) frame.sampleIndex = 0;
        session.renderScene().setTime(frame.time);
        buildFrameDrawList(session.renderScene(), frame);
    }
}

double roundToThousandths(double value) {
    return std::round(value * 1000) / 1000;
}

}  // namespace

int runBench(const Options& options) {
    const Stopwatch launchStopwatch;
    HeadlessSession session(options);
    gl::FrameTimer frameTimer;
    const auto renderFrame = [&](int index, int frameCount) {
        const FrameParams frame = session.makeOrbitFrame(index, frameCount);
        frameTimer.start();
        session.renderScene().setTime(frame.time);
        const FrameStats stats = session.renderer().renderAtQuality(session.renderScene(), frame, /*isIdle=*/false);
        frameTimer.stop();
        gl::finishCommands();
        return stats;
    };
    renderFrame(0, kWarmUpFrameCount);
    buildOrbitLods(session, options.frameCount);
    const double loadSeconds = launchStopwatch.getElapsedSeconds();
    for (int i = 1; i < kWarmUpFrameCount; ++i) renderFrame(i, kWarmUpFrameCount);

    std::vector<FrameSample> samples;
    for (int i = 0; i < options.frameCount; ++i) {
        frameTimer.readTimes();
        const Stopwatch frameStopwatch;
        const FrameStats stats = renderFrame(i, options.frameCount);
        const double totalMilliseconds = frameStopwatch.getElapsedSeconds() * 1000;
        const gl::FrameTimes times = frameTimer.readTimes();
        samples.push_back({totalMilliseconds, times.cpuMilliseconds, times.gpuMilliseconds,
                           static_cast<double>(stats.triangleCount), static_cast<double>(stats.drawCallCount),
                           static_cast<double>(stats.uploadedByteCount)});
    }
    const auto getMedian = [&](double FrameSample::*member) {
        return computeMedian(collectSortedValues(samples, member));
    };
    const Json report{
        {"renderer", gl::getDeviceCaps().rendererName},
        {"median_ms", roundToThousandths(getMedian(&FrameSample::totalMilliseconds))},
        {"p99_ms",
         roundToThousandths(computePercentile99(collectSortedValues(samples, &FrameSample::totalMilliseconds)))},
        {"cpu_ms", roundToThousandths(getMedian(&FrameSample::cpuMilliseconds))},
        {"gpu_ms", roundToThousandths(getMedian(&FrameSample::gpuMilliseconds))},
        {"load_s", roundToThousandths(loadSeconds)},
        {"triangles", std::llround(getMedian(&FrameSample::triangleCount))},
        {"draw_calls", std::llround(getMedian(&FrameSample::drawCallCount))},
        {"upload_bytes", std::llround(getMedian(&FrameSample::uploadedByteCount))}};
    if (options.printsJson) {
        printResult(serializeJson(report));
        return 0;
    }
    for (const auto& [key, value] : report.items())
        printResult(fmt::format("{:<14}{}", key, value.is_string() ? value.get<std::string>() : serializeJson(value)));
    return 0;
}

}  // namespace celview
