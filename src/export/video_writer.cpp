#include "export/video_writer.h"

#include <cassert>

#include "core/json.h"
#include "core/text.h"

namespace celview {
namespace {

/// The range of a GIF frame delay, in centiseconds.
constexpr double kMinGifDelay = 2;
constexpr double kMaxGifDelay = 65535;

std::string makeGifOptions(const VideoTiming& timing) {
    // ffmpeg rounds each frame's start time. The final delay is the remainder of the duration.
    const auto getStartTime = [&](int index) { return std::round(100.0 * index / timing.framesPerSecond); };
    const double finalDelay = getStartTime(timing.frameCount) - getStartTime(timing.frameCount - 1);
    // Flat colors need no dithering.
    return fmt::format("-vf split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none -final_delay {} -f gif",
                       finalDelay);
}

std::string makeMp4Options(ivec2 size) {
    // H.264 needs even dimensions, so the last column or row is repeated. Players assume BT.709.
    const ivec2 padding = size % 2;
    const std::string paddingFilters =
        padding == ivec2(0)
            ? ""
            : fmt::format("pad=iw+{0}:ih+{1},fillborders=right={0}:bottom={1}:mode=smear,", padding.x, padding.y);
    return fmt::format(
        "-vf {}scale=out_color_matrix=bt709,format=yuv420p -c:v libx264 -preset veryfast -crf 16 -colorspace bt709 "
        "-color_primaries bt709 -color_trc iec61966-2-1 -movflags +faststart -f mp4",
        paddingFilters);
}

/// Returns the tail of ffmpeg's `log`, which contains the cause of a failure, as one line.
std::string summarizeLog(std::string_view log) {
    constexpr size_t kMaxLength = 1000;
    return joinLines(log.substr(log.size() - std::min(log.size(), kMaxLength)));
}

}  // namespace

bool isVideoFile(const fs::path& file) {
    return getLowercaseExtension(file) == ".gif" || getLowercaseExtension(file) == ".mp4";
}

VideoTiming fitTimingToFormat(const fs::path& file, const VideoTiming& requestedTiming) {
    assert(requestedTiming.frameCount > 0 && requestedTiming.framesPerSecond > 0);
    if (getLowercaseExtension(file) != ".gif") return requestedTiming;
    const double duration =
        std::max(kMinGifDelay, std::round(100.0 * requestedTiming.frameCount / requestedTiming.framesPerSecond));
    const double frameCount = std::clamp<double>(requestedTiming.frameCount, std::ceil(duration / kMaxGifDelay),
                                                 std::floor(duration / kMinGifDelay));
    return {static_cast<int>(frameCount), 100 * frameCount / duration};
}

VideoWriter::VideoWriter(fs::path file, ivec2 size, const VideoTiming& timing) : file_(std::move(file)) {
    assert(isVideoFile(file_));
    checkWritable(file_);
    const std::string options =
        fmt::format("ffmpeg -v error -xerror -y -f rawvideo -pixel_format rgba -video_size {}x{} -framerate {} -i - {}",
                    size.x, size.y, timing.framesPerSecond,
                    getLowercaseExtension(file_) == ".gif" ? makeGifOptions(timing) : makeMp4Options(size));
    try {
        ffmpeg_ = std::make_unique<ChildProcess>(
            concatenateLists(splitString(options, ' '), {"file:" + encodedFile_.getPath().string()}));
    } catch (const std::system_error& error) {
        throw Error(
            "{}: video output needs ffmpeg, which cannot be started ({}); install it, or pass a directory to -o for "
            "PNG frames",
            file_.string(), error.code().message());
    }
}

void VideoWriter::addFrame(const Image& frame) {
    if (!ffmpeg_->writeInput(
            {reinterpret_cast<const char*>(frame.pixels.data()), frame.pixels.size() * sizeof(u8vec4)}))
        throw makeFfmpegError(ffmpeg_->waitForExit());
}

Warnings VideoWriter::finish() {
    const ChildProcess::Result result = ffmpeg_->waitForExit();
    const std::string bytes = encodedFile_.readAll();
    if (!result.succeeded || bytes.empty()) throw makeFfmpegError(result);
    writeFile(file_, bytes);
    const std::string log = summarizeLog(result.output);
    return log.empty() ? Warnings() : Warnings{"ffmpeg: " + log};
}

Error VideoWriter::makeFfmpegError(const ChildProcess::Result& result) const {
    const std::string log = summarizeLog(result.output);
    return Error("{}: ffmpeg {} before the video was complete{}", file_.string(), result.exitDescription,
                 log.empty() ? "" : ": " + log);
}

}  // namespace celview
