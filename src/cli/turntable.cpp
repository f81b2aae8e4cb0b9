#include <deque>
#include <future>
#include <thread>

#include "cli/headless_session.h"
#include "export/offscreen_render.h"
#include "export/shot_file.h"
#include "export/video_writer.h"

namespace celview {
namespace {

/// Returns the half-open range of frame indices to write.
ivec2 getFrameRange(const Options& options) {
    return options.frameRange.value_or(ivec2(0, options.frameCount));
}

/// Renders `frameCount` frames, evenly spaced over the frame range. Up to `maxWriterCount` threads run `writeFrame`
/// while the next frames are rendered.
void renderOrbit(HeadlessSession& session, const Options& options, int frameCount, size_t maxWriterCount,
                 const std::function<void(int, Image, const ShotDesc&)>& writeFrame) {
    std::deque<std::future<void>> pendingWrites;
    const ivec2 range = getFrameRange(options);
    const double step = static_cast<double>(range.y - range.x) / frameCount;
    const auto makeFrame = [&](int index) {
        return session.makeOrbitFrame(range.x + index * step, options.frameCount);
    };
    std::deque<PendingImage> pendingImages;
    pendingImages.emplace_back(session.renderer(), session.renderScene(), makeFrame(0));
    for (int index = 0; index < frameCount; ++index) {
        const FrameParams frame = makeFrame(index);
        if (index + 1 < frameCount)
            pendingImages.emplace_back(session.renderer(), session.renderScene(), makeFrame(index + 1));
        Image image = pendingImages.front().takeImage();
        pendingImages.pop_front();
        for (; pendingWrites.size() >= maxWriterCount; pendingWrites.pop_front()) pendingWrites.front().get();
        pendingWrites.push_back(std::async(std::launch::async, writeFrame, range.x + index, std::move(image), frame));
        printProgress("frame", index + 1, frameCount);
    }
    for (std::future<void>& frame : pendingWrites) frame.get();
}

}  // namespace

int runTurntable(const Options& options) {
    const StringList unsupportedExtensions{".png", ".apng", ".jpg", ".jpeg", ".webp", ".webm", ".mov", ".avi", ".mkv"};
    if (std::ranges::count(unsupportedExtensions, getLowercaseExtension(options.output)) > 0)
        throw Error("{}: unsupported --output extension {}; expected .gif, .mp4 or a directory for PNG frames",
                    options.output, getLowercaseExtension(options.output));
    HeadlessSession session(options);
    const ivec2 range = getFrameRange(options);
    const int frameCount = range.y - range.x;
    if (isVideoFile(options.output)) {
        if (session.frame().transparent && getLowercaseExtension(options.output) == ".mp4")
            throw Error(
                "{}: MP4 does not support transparency (--transparent); expected a .gif file or a directory for PNG "
                "frames",
                options.output);
        session.loadedScene().checkOutputPath(options.output);
        const VideoTiming timing = fitTimingToFormat(options.output, {frameCount, options.framesPerSecond});
        VideoWriter videoWriter(options.output, session.frame().size, timing);
        if (timing.frameCount != frameCount) {
            printWarnings({fmt::format(
                "GIF frame delays cannot represent --fps {:g}; writing {} frames instead of {}, for a duration of {:g} "
                "s",
                options.framesPerSecond, timing.frameCount, frameCount, timing.frameCount / timing.framesPerSecond)});
        }
        renderOrbit(session, options, timing.frameCount, 1,
                    [&](int /*index*/, const Image& image, const ShotDesc& /*shot*/) { videoWriter.addFrame(image); });
        printWarnings(videoWriter.finish());
        return 0;
    }

    const auto getFramePath = [&](int index) { return fs::path(options.output) / fmt::format("{:04}.png", index); };
    for (int index = 0; index < options.frameCount; ++index) session.loadedScene().checkOutputPath(getFramePath(index));
    createDirectories(options.output);
    for (int index = range.x; index < range.y; ++index) checkWritable(getFramePath(index));
    if (isFile(getFramePath(options.frameCount)))
        printWarnings({fmt::format("{} and any later frames are stale output of an orbit longer than --frames {}",
                                   getFramePath(options.frameCount).string(), options.frameCount)});
    Warnings warnings;
    const ShotMetadata metadata =
        buildShotMetadata(session.loadedScene(), session.loadedScene().document.json(), getFramePath(0), warnings);
    printWarnings(warnings);
    renderOrbit(session, options, frameCount, std::clamp(std::thread::hardware_concurrency(), 1U, 4U),
                [&](int index, const Image& image, const ShotDesc& shot) {
                    writeShot(getFramePath(index), image, metadata, shot);
                });
    return 0;
}

}  // namespace celview
